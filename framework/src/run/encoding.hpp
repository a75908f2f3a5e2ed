#pragma once

#include "run/team.hpp"

namespace brood {

/// Works out what a team's genome has to supply, and builds a genotype that can. `tables` is what `setup` reads.
void build_genotype(Team& team, Setup& setup, const Value& tables);

/// What `controller.weights` would be for a genome.
std::vector<double> weights_of(const Team& team, const Genome& genome);

}  // namespace brood
