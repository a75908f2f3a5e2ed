#pragma once

// Learning curves. However long a run, a line has a bounded number of points.

#include "run/plots.hpp"
#include "run/progress_table.hpp"
#include "study/groups.hpp"

#include <brood/drawing.hpp>

#include <span>
#include <vector>

namespace brood {

std::vector<Chart> run_curves(const ProgressTable& table);

/// For each group the median over its runs, in a band from quartile to quartile.
std::vector<Chart> group_curves(std::span<const Group> groups);

/// Those of a config's plots that are over generations.
std::vector<Chart> plots_over_generations(const ProgressTable& table, std::span<const Plot> plots);

}  // namespace brood
