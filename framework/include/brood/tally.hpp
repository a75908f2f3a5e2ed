#pragma once

#include <brood/batch.hpp>
#include <brood/expression.hpp>
#include <brood/setup.hpp>

#include <array>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

namespace brood {

/// Boils an episode down to one number for each robot: a fitness term or a measure.
class Tally {
public:
    static constexpr Text step{
        .name = "step", .help = "An expression averaged over all the task's steps; those after an early end add 0."};
    static constexpr Text total{.name = "total", .help = "An expression summed over the steps."};
    static constexpr Text final{.name = "final", .help = "An expression evaluated once, at the end."};

    static constexpr std::array all_parts{step, total, final};

    // A measure has these two as well.
    static constexpr Text when{.name = "when",
                               .help = "An expression. Only the steps in which it is true count in step and total."};
    static constexpr Integer window{
        .name = "window",
        .range = {0, 1e6},
        .help = "Only this many of the last steps count in step and total; with 0, all. Unset: learner.window, or 0."};

    /// Whether a table has any of the three.
    static bool is_defined(const Settings& settings);

    /// Adds up those of the parts that the table has, into the row `score`.
    Tally(Setup& setup, Row score, std::span<const Text> parts = all_parts);

    /// A table with `when` and `window`, whose score is the measure of its name.
    static Tally measure(Setup& setup, std::size_t usual_window);

    void observe(Batch& batch) const;

    /// Writes the score so far.
    void score(Batch& batch) const;

private:
    struct RunningSum {
        RunningSum(Setup& setup, std::size_t window_steps);

        void add(Batch& batch, Row values) const;
        void slide(Batch& batch, Row values) const;

        Row sum;
        Row rounding;
        Rows window;
        Row result;
    };

    struct Part {
        Expression expression;
        RunningSum running;
        bool is_mean;
    };

    struct Condition {
        Expression expression;
        Row masked;
        RunningSum count;
    };

    Tally(Setup& setup, Row score, std::span<const Text> parts, std::size_t window_steps);

    std::vector<Part> parts_;
    std::optional<Condition> condition_;
    std::optional<Expression> final_;
    std::size_t steps_;  ///< Of the episode; 0 for a life that may go on.
    std::size_t window_;
    Row score_;
};

}  // namespace brood
