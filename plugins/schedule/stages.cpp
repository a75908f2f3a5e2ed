#include <brood/names.hpp>
#include <brood/schedule.hpp>

#include <fmt/core.h>

#include <cmath>

namespace brood {
namespace {

/// Incremental evolution (Gomez and Miikkulainen 1997). After the last stage comes the config as it is.
class Stages final : public Schedule {
public:
    static constexpr Table set{
        .name = "set", .fields = nullptr, .help = "Dotted keys of the config, with their values in this stage."};
    static constexpr Text train{
        .name = "train", .help = "A part of the controller that acts and evolves alone, and is frozen afterwards."};
    static constexpr Real target{.name = "target", .help = "It ends when the best of a generation reaches this."};
    static constexpr Integer hold{.name = "hold",
                                  .fallback = 1,
                                  .range = {1, 1e9},
                                  .help = "The generations in a row that must reach the target."};
    static constexpr Integer patience{
        .name = "patience", .range = {1, 1e9}, .help = "It ends after this many generations with no new record."};
    static constexpr Integer generations{
        .name = "generations", .range = {1, 1e12}, .help = "It ends after this many generations."};
    static constexpr Integer evaluations{
        .name = "evaluations", .range = {1, 1e15}, .help = "It ends after this many evaluations."};
    static constexpr Tables stages{
        .name = "stages",
        .fields = parameters<generations, set, train, target, hold, patience, evaluations>,
        .help = "By name, in their order. Each changes the config itself, not the stage before."};

    explicit Stages(Setup& setup) {
        for (const Setup& table : setup.children(stages)) {
            const auto limit = [&](const auto& key) {
                return table.has(key) ? static_cast<double>(table[key]) : HUGE_VAL;
            };
            if (!table.has(target) && !table.has(patience) && !table.has(generations) && !table.has(evaluations)) {
                throw InputError(fmt::format("the stage '{}' would never end", table.name()), table.origin(),
                                 "give it a target, patience, generations or evaluations");
            }
            phases_.push_back(
                {.changes = table.changes(set), .trains = table.has(train) ? canonical(table[train]) : ""});
            ends_.push_back({limit(target), limit(hold), limit(patience), limit(generations), limit(evaluations)});
        }
        phases_.emplace_back();
        for (std::size_t index = 0; index < phases_.size(); ++index) {
            phases_[index].stage = index;
            phases_[index].level = static_cast<double>(index);
        }
    }

    [[nodiscard]] Phase phase() const override { return phases_.at(stage_); }
    [[nodiscard]] std::vector<Phase> samples() const override { return phases_; }

    void observe(const Standing& standing) override {
        if (stage_ == ends_.size()) {
            return;
        }
        const Counts& end = ends_[stage_];
        now_.held = standing.best >= end.best ? now_.held + 1 : 0;
        now_.stalled = standing.best > now_.best ? 0 : now_.stalled + 1;
        now_.best = std::max(now_.best, standing.best);
        now_.generations += 1;
        now_.evaluations += static_cast<double>(standing.evaluations);
        if (now_.held >= end.held || now_.stalled >= end.stalled || now_.generations >= end.generations ||
            now_.evaluations >= end.evaluations) {
            ++stage_;
            now_ = {};
        }
    }

    void checkpoint(Archive& archive) override {
        archive.keep("stage", stage_);
        archive.keep("best", now_.best);
        archive.keep("held", now_.held);
        archive.keep("stalled", now_.stalled);
        archive.keep("generations", now_.generations);
        archive.keep("evaluations", now_.evaluations);
    }

private:
    struct Counts {
        double best = -HUGE_VAL;
        double held = 0;
        double stalled = 0;
        double generations = 0;
        double evaluations = 0;
    };

    std::vector<Phase> phases_;
    std::vector<Counts> ends_;
    std::size_t stage_ = 0;
    Counts now_;
};

}  // namespace

BROOD_REGISTER(Stages, "stages", "A sequence of easier tasks, each of which hands its population on.", Stages::stages);

}  // namespace brood
