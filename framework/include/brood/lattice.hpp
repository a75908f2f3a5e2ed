#pragma once

#include <brood/arena/geometry.hpp>

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

namespace brood {

struct Site {
    int x = 0;
    int y = 0;
    int z = 0;

    friend Site operator+(Site a, Site b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
    bool operator==(const Site&) const = default;
};

/// A box of cells, numbered along x, then y, then z.
struct Lattice {
    /// The eight round a cell in its plane, and the six that share a face with it.
    static std::span<const Site> ring();
    static std::span<const Site> faces();

    [[nodiscard]] std::size_t size() const { return index({0, 0, height}); }
    [[nodiscard]] std::size_t index(Site site) const {
        return static_cast<std::size_t>((std::int64_t{site.z} * depth + site.y) * width + site.x);
    }
    [[nodiscard]] Site site(std::size_t index) const {
        const auto number = static_cast<int>(index);
        return {number % width, number / width % depth, number / width / depth};
    }
    [[nodiscard]] bool contains(Site site) const {
        return site.x >= 0 && site.y >= 0 && site.z >= 0 && site.x < width && site.y < depth && site.z < height;
    }

    /// Joins opposite edges, for a site that is less than the lattice's size outside it.
    [[nodiscard]] Site wrapped(Site site) const {
        const auto wrap = [](int value, int count) {
            return value + (value < 0 ? count : 0) - (value >= count ? count : 0);
        };
        return {wrap(site.x, width), wrap(site.y, depth), site.z};
    }

    /// From above, with a unit for each cell.
    [[nodiscard]] Box bounds() const { return {{0, 0}, {static_cast<double>(width), static_cast<double>(depth)}}; }

    /// The groups of cells that are not 0 and that some steps connect, largest first.
    [[nodiscard]] std::vector<std::vector<std::size_t>> clusters(std::span<const float> cells,
                                                                 std::span<const Site> steps, bool wraps) const;

    int width = 1;
    int depth = 1;
    int height = 1;
};

/// How a pheromone changes in a step.
struct Weathering {
    float evaporation = 0;  ///< The share that goes.
    float diffusion = 0;    ///< The share of the difference that crosses each face. Above 1/6 it is unstable in 3-D.

    /// Nothing crosses the lattice's edge, or a face of a cell that is 0 in `open`, if that is given.
    void apply(const Lattice& lattice, std::span<float> levels, std::vector<float>& room,
               std::span<const float> open = {}) const;
};

}  // namespace brood
