#pragma once

#include "run/experiment.hpp"

namespace brood {

/// Works out what a genome has to supply, and builds a genotype that can.
void build_genotype(Experiment& experiment, Setup& root);

}  // namespace brood
