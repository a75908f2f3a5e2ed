#pragma once

// A champion in forms that need no brood. docs/export.md describes them.

#include "run/experiment.hpp"

#include <string>

namespace brood {

/// The controller of one robot, as it is when an episode starts.
std::string c_file(const Experiment& experiment, const Lineup& lineup, std::size_t robot);

std::string controller_json(const Experiment& experiment, const Lineup& lineup, std::size_t robot);

/// For Graphviz. It is empty if the controller has no network or machine to show.
std::string controller_dot(const Experiment& experiment, const Lineup& lineup, std::size_t robot);

}  // namespace brood
