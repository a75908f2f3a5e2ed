#pragma once

#include <brood/searcher.hpp>

#include <cstddef>
#include <memory>
#include <span>
#include <string>
#include <vector>

namespace brood {

/// What a generation runs: the config, which is the final task, with some keys changed.
struct Phase {
    std::vector<Change> changes{};
    std::string trains{};  ///< A part of the controller that evolves by itself, and is frozen afterwards.

    /// When this changes, a new search starts from the population of the old one. Otherwise only numbers may change.
    std::size_t stage = 0;

    double level = 0;  ///< For the column `stage` of progress.csv.
};

/// What a generation came to, in its own phase.
struct Standing {
    double best = 0;
    double mean = 0;
    std::size_t evaluations = 0;
};

/// Leads a search to its task by way of easier ones. The champion is always judged on the config itself.
class Schedule : public Component {
public:
    static constexpr Child also{.name = "also",
                                .kind = "schedule",
                                .fallback = "direct",
                                .optional = true,
                                .help = "A further schedule, whose changes apply after this one's."};
    static constexpr Kind kind{
        .name = "schedule", .summary = "Changes the task between generations.", .shared = parameters<also>};

    /// For the next generation.
    [[nodiscard]] virtual Phase phase() const = 0;

    /// Every stage, and the extremes of what changes gradually. They are checked before a run.
    [[nodiscard]] virtual std::vector<Phase> samples() const { return {phase()}; }

    /// May replace the fitness that the searcher is told of.
    virtual void reward(std::span<Result> /*results*/) const {}

    virtual void observe(const Standing& /*standing*/) {}
    virtual void checkpoint(Archive& /*archive*/) {}
};

/// Keys of the config that follow expressions of a few numbers, such as the generation.
class Formulas {
public:
    Formulas(const Setup& setup, const Table& table, std::span<const Signal> variables);

    [[nodiscard]] std::vector<Change> at(std::span<const double> values) const;

private:
    struct Sheet;
    std::shared_ptr<Sheet> sheet_;
};

}  // namespace brood
