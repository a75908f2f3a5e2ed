#pragma once

#include "run/evaluator.hpp"
#include "run/experiment.hpp"
#include "run/stop.hpp"

#include <array>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace brood {

/// What one generation came to. The statistics leave out non-finite results. A sample of an online run is the same,
/// with robots in place of genomes, and with the swarm's mean figures.
struct Generation {
    Progress progress;
    double mean = 0;
    double worst = 0;
    std::array<double, 3> quartiles{};  ///< Only in an online run.
    double diversity = 0;  ///< The standard deviation of a gene among the genomes, averaged over the genes.
    std::size_t non_finite = 0;
    std::span<const double> best_figures;
    double stage = 0;
    std::vector<Standing> rivals{};  ///< Of each further team that evolves.
};

/// A genome's score on trials that played no part in finding it.
struct Assessment {
    double fitness = 0;
    std::vector<double> trials;
    std::vector<double> figures;

    /// The sample standard deviation of the trials; NaN for one trial.
    [[nodiscard]] double deviation() const;
};

struct Outcome {
    Lineup champions;
    Assessment assessment;
    Progress progress;
    std::string_view stopped_by;
    std::uint64_t robot_steps = 0;
    std::size_t non_finite = 0;
    std::string non_finite_cause;  ///< Of the first such evaluation.
    std::vector<std::pair<std::string, double>>
        arms_race{};                                 ///< Measures of the whole run, from its master tournament.
    std::vector<std::vector<Genome>> populations{};  ///< Of each team, best first.
    std::string unfinished_part{};  ///< Set if the run stopped before the whole controller had its turn.
};

/// The outer loop: runs until the stop rule is met, then chooses the champion and assesses it.
Outcome evolve(Experiment& experiment, const Execution& execution,
               const std::function<void(const Generation&)>& report);

/// Has a genome for each team meet the others, in the role of one of them.
Casting casting_of(const Lineup& lineup, std::size_t team = 0);

Assessment assess(const Experiment& experiment, Evaluator& evaluator, const Lineup& lineup, std::size_t trials,
                  std::string_view purpose = "test");

/// Names the components and terms that made a fitness non-finite.
std::string non_finite_cause(const Blueprint& blueprint, std::span<const double> figures);

}  // namespace brood
