#pragma once

#include "run/evaluator.hpp"

#include <vector>

namespace brood {

/// Means over trials, of sums of the robots' fitnesses.
struct Contribution {
    double own = 0;       ///< What the robot scores itself.
    double marginal = 0;  ///< What the swarm scores with it, less what the others score without it.
    double error = 0;     ///< The standard error of that.
};

/// Leaves each robot out in turn, and compares with the whole swarm on the same trials. Nothing learns meanwhile. With
/// a learner a trial lasts a window.
std::vector<Contribution> contributions(const Experiment& experiment, const Lineup& genomes, std::size_t trials,
                                        const Execution& execution);

}  // namespace brood
