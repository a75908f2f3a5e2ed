#pragma once

#include "support/simulation.hpp"

namespace brood::test {

/// The genome of a hand-written controller.
Genome given(const std::string& toml, const Words& overrides = {});

/// A structure after some mutations and crossovers. Inside a property, it fails unless each is legal.
Genome grown(const Experiment& experiment, int mutations, Seed seed);

/// What `brood export` prints.
std::string listing(const std::string& toml, const Words& overrides, const Genome& genome);

}  // namespace brood::test
