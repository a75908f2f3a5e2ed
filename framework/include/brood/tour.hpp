#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <span>
#include <vector>

namespace brood {

using City = std::uint32_t;

/// A task offers this when its genes are the order of a round trip. They then default to a permutation.
struct EdgeCosts {
    [[nodiscard]] double length_of(std::span<const City> tour) const {
        double sum = cost(tour.back(), tour.front());
        for (std::size_t leg = 1; leg < tour.size(); ++leg) {
            sum += cost(tour[leg - 1], tour[leg]);
        }
        return sum;
    }

    std::size_t cities = 0;
    std::function<double(City, City)> cost;  ///< The same both ways, and not negative.
};

}  // namespace brood
