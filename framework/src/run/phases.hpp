#pragma once

#include "run/experiment.hpp"

namespace brood {

/// The config of a phase, which has no schedule. Its controller has the inputs and outputs of the final task, so that
/// one genome fits both: those that the phase lacks read 0 and go nowhere.
Value config_for(const Phase& phase, const Experiment& final);

/// Nothing has selected the weights from an input that read 0. They become 0, so that it does no harm when it wakes.
void silence_new_inputs(std::vector<Genome>& genomes, const Experiment& final, const Value& before, const Value& after);

}  // namespace brood
