#pragma once

#include <brood/arena/geometry.hpp>
#include <brood/data_table.hpp>
#include <brood/tour.hpp>

#include <vector>

namespace brood {

struct Cities {
    static constexpr std::size_t most = 200'000;

    /// TSPLIB's EUC_2D: distances are rounded.
    static Cities in_plane(const std::vector<Point>& places);

    EdgeCosts costs;
    std::vector<Point> places;  ///< For drawing. It may be empty.
};

/// A symmetric problem in the format of Reinelt (1991).
Cities read_tsplib(const TextFile& file);

/// A tour in that format, with its cities counted from 0.
std::vector<double> read_tour(const TextFile& file, std::size_t cities);

}  // namespace brood
