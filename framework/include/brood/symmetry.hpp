#pragma once

// Components say which rows are each other's images in a robot's midline, so that the genotype `mirror` can tie their
// weights. A row that nothing pairs is its own image.

#include <brood/setup.hpp>

#include <span>
#include <vector>

namespace brood {

void pair_rows(Setup& setup, Row first, Row second);
Row mirror_of(const Setup& setup, Row row);

/// For each of some rows, the place of its image among them; or its own place, if the image is not there.
std::vector<std::size_t> mirror_places(const Setup& setup, std::span<const Row> rows);

/// Pairs the first units as the rows `model` are paired, and the rest from both ends inwards.
void pair_units(Setup& setup, Rows units, Rows model = {});

/// Pairs the weights of each of `units` from each of `sources`, which have `depth` numbers each. Any that follow them
/// in a line, such as a bias, belong to the unit alone.
void pair_weights(Setup& setup, const Matrix& weights, Rows units, std::span<const Row> sources, std::size_t depth = 1);

}  // namespace brood
