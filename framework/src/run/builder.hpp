#pragma once

#include "run/experiment.hpp"

namespace brood {

/// Builds an experiment's components, each of which sees what those before it offer.
void build_components(Experiment& experiment, const Derivation& derivation);

}  // namespace brood
