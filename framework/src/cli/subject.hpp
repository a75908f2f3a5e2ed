#pragma once

// The config or run that a command looks at.

#include "cli/commands.hpp"

namespace brood {

/// The resolved config of the subject, which must not be the folder of a study.
Value load_one_run(const Options& options, const Registry& registry);

/// The same, but a config's evolving parameters keep the values that it gives their keys.
Value load_to_score(const Options& options, const Registry& registry);

/// The champion of a run's folder; or no genes, for a config that needs none.
Lineup lineup_to_score(const Experiment& experiment, const std::string& subject);

/// Warns of each run or study among the arguments that was made with another build of a plugin than is loaded.
void warn_of_rebuilds(const Options& options, const Registry& registry, std::ostream& log);

}  // namespace brood
