#pragma once

#include <brood/component.hpp>

namespace brood {

/// A task may offer this, as the expressions that score it unless the config gives others.
struct UsualFitness {
    std::string_view step{};
    std::string_view total{};
    std::string_view final{};
    std::string_view until{};
};

/// Watches signals in `step`, and scores each robot in the rows that it got from `setup.term()`. Higher is better.
class Fitness : public Stage {
public:
    static constexpr Kind kind{.name = "fitness", .summary = "Reduces signals to a score."};

    /// Writes the scores as they would be if the episode ended now; other worlds of the batch may go on afterwards.
    /// A fitness that keeps its terms up to date in `step` needs none of this.
    virtual void score(Batch& /*batch*/) const {}
};

}  // namespace brood
