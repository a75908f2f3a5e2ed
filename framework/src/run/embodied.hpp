#pragma once

#include <brood/genotype.hpp>

#include <memory>

namespace brood {

/// A structure whose genomes start with some genes of the body, each from 0 to 1, and go on as those of another.
std::unique_ptr<Structure> embody(const Structure& brain, std::size_t body_genes);

}  // namespace brood
