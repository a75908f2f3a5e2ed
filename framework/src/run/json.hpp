#pragma once

// The JSON that brood reads and writes. docs/runs.md describes it.

#include "run/evolution.hpp"

#include <filesystem>
#include <optional>
#include <string>
#include <utility>
#include <vector>

namespace brood {

std::string champion_json(const Experiment& experiment, const Lineup& champions);
std::string population_json(const Experiment& experiment, const std::vector<std::vector<Genome>>& populations);

/// Refuses a file that is damaged, is of a later format, or does not fit the teams' genotypes.
Lineup read_champions(const std::filesystem::path& path, const std::deque<Team>& teams);

/// The same for the text of either kind of file. It gives each team's genomes.
std::vector<std::vector<Genome>> parse_populations(std::string_view text, const std::string& name,
                                                   const std::deque<Team>& teams);

/// `what` names the genome in the message.
void require_fit(const Genome& genome, const Genotype& genotype, const std::string& what);

/// What a summary says. A figure that was not finite is NaN.
struct RunRecord {
    using Figures = std::vector<std::pair<std::string, double>>;

    std::uint64_t seed = 0;
    std::size_t generations = 0;
    std::size_t evaluations = 0;
    std::size_t steps = 0;  ///< Of an online run.
    std::size_t robot_steps = 0;
    StopRule stop;
    std::string stopped_by;
    std::optional<bool> solved;  ///< Unset if the run had no goal.
    std::size_t evaluations_to_success = 0;
    double fitness = 0;
    Figures measures;

    [[nodiscard]] std::optional<double> measure(std::string_view name) const;
};

/// Nothing if the file is missing or damaged.
std::optional<RunRecord> read_summary(const std::filesystem::path& path);

std::string summary_json(const Experiment& experiment, const Outcome& outcome);
std::string assessment_json(const Experiment& experiment, const Assessment& assessment);

}  // namespace brood
