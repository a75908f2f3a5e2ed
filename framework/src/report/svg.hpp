#pragma once

#include "run/experiment.hpp"

#include <filesystem>

namespace brood {

/// Draws the task as the first test trial starts.
void write_start_svg(const std::filesystem::path& path, const Experiment& experiment);

/// Draws the task with a genome's trajectories in the first few test trials.
void write_trajectory_svg(const std::filesystem::path& path, const Experiment& experiment, const Lineup& lineup);

}  // namespace brood
