#include <brood/schedule.hpp>

#include <algorithm>
#include <array>

namespace brood {
namespace {

/// Keeps the task at the edge of what the population can do.
class Adaptive final : public Schedule {
public:
    static constexpr Table set{
        .name = "set", .fields = nullptr, .help = "Dotted keys of numbers in the config, each with an expression."};
    static constexpr Choice judge{
        .name = "judge", .fallback = "best", .options = "best mean", .help = "Which fitness of a generation counts."};
    static constexpr Real raise_above{
        .name = "raise_above", .fallback = 0.8, .help = "At this fitness the task gets harder."};
    static constexpr Real lower_below{.name = "lower_below", .help = "Below this it gets easier. Unset: never."};
    static constexpr Integer levels{.name = "levels",
                                    .fallback = 20,
                                    .range = {1, 1e9},
                                    .help = "The steps from the easiest task to the config itself."};
    static constexpr Signal difficulty{.name = "difficulty", .help = "For its expressions: from 0 to 1."};

    explicit Adaptive(Setup& setup)
        : formulas_(setup, set, std::array{difficulty}),
          by_mean_(setup[judge] == "mean"),
          raise_above_(setup[raise_above]),
          lower_below_(setup.has(lower_below) ? setup[lower_below] : -HUGE_VAL),
          top_(static_cast<double>(setup[levels])) {}

    [[nodiscard]] Phase phase() const override { return phase_at(level_); }
    [[nodiscard]] std::vector<Phase> samples() const override { return {phase_at(0), phase_at(top_ - 1)}; }

    void observe(const Standing& standing) override {
        const double fitness = by_mean_ ? standing.mean : standing.best;
        level_ = std::clamp(level_ + (fitness >= raise_above_ ? 1 : 0) - (fitness < lower_below_ ? 1 : 0), 0.0, top_);
    }

    void checkpoint(Archive& archive) override { archive.keep("level", level_); }

private:
    [[nodiscard]] Phase phase_at(double level) const {
        return level < top_ ? Phase{.changes = formulas_.at(std::array{level / top_}), .level = level / top_}
                            : Phase{.level = 1};
    }

    Formulas formulas_;
    bool by_mean_;
    double raise_above_;
    double lower_below_;
    double top_;
    double level_ = 0;
};

}  // namespace

BROOD_REGISTER(Adaptive, "adaptive", "The difficulty follows the population's success.", Adaptive::set, Adaptive::judge,
               Adaptive::raise_above, Adaptive::lower_below, Adaptive::levels, Adaptive::difficulty);

}  // namespace brood
