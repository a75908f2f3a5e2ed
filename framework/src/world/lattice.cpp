#include <brood/lattice.hpp>

#include <algorithm>
#include <array>

namespace brood {
namespace {

/// Adds what flows into each cell from the one `gap` cells on, and the other way.
void exchange(std::span<float> levels, std::span<const float> before, std::span<const float> open, std::size_t gap,
              float share) {
    const std::size_t count = levels.size() - gap;
    const auto flow = [&](std::size_t cell) { return share * (before[cell + gap] - before[cell]); };
    if (open.empty()) {
        for (std::size_t cell = 0; cell < count; ++cell) {
            levels[cell] += flow(cell);
        }
        for (std::size_t cell = 0; cell < count; ++cell) {
            levels[cell + gap] -= flow(cell);
        }
        return;
    }
    for (std::size_t cell = 0; cell < count; ++cell) {
        levels[cell] += flow(cell) * open[cell] * open[cell + gap];
    }
    for (std::size_t cell = 0; cell < count; ++cell) {
        levels[cell + gap] -= flow(cell) * open[cell] * open[cell + gap];
    }
}

}  // namespace

std::span<const Site> Lattice::ring() {
    static constexpr std::array<Site, 8> steps{{{1, 0}, {1, 1}, {0, 1}, {-1, 1}, {-1, 0}, {-1, -1}, {0, -1}, {1, -1}}};
    return steps;
}

std::span<const Site> Lattice::faces() {
    static constexpr std::array<Site, 6> steps{{{1, 0, 0}, {0, 1, 0}, {-1, 0, 0}, {0, -1, 0}, {0, 0, 1}, {0, 0, -1}}};
    return steps;
}

std::vector<std::vector<std::size_t>> Lattice::clusters(std::span<const float> cells, std::span<const Site> steps,
                                                        bool wraps) const {
    std::vector<std::vector<std::size_t>> all;
    std::vector<bool> seen(cells.size());
    for (std::size_t start = 0; start < cells.size(); ++start) {
        if (cells[start] == 0 || seen[start]) {
            continue;
        }
        seen[start] = true;
        std::vector<std::size_t>& members = all.emplace_back(1, start);
        for (std::size_t next = 0; next < members.size(); ++next) {
            const Site here = site(members[next]);
            for (const Site step : steps) {
                const Site other = wraps ? wrapped(here + step) : here + step;
                if (contains(other) && cells[index(other)] != 0 && !seen[index(other)]) {
                    seen[members.emplace_back(index(other))] = true;
                }
            }
        }
    }
    std::ranges::stable_sort(all, std::greater{}, &std::vector<std::size_t>::size);
    return all;
}

void Weathering::apply(const Lattice& lattice, std::span<float> levels, std::vector<float>& room,
                       std::span<const float> open) const {
    if (diffusion > 0) {
        room.assign(levels.begin(), levels.end());
        const std::array gaps{std::size_t{1}, lattice.index({0, 1}), lattice.index({0, 0, 1}), lattice.size()};
        for (std::size_t axis = 0; axis < 3; ++axis) {
            // Along an axis, cells are neighbours only within a line, a layer or the whole.
            for (std::size_t first = 0, count = gaps[axis + 1]; first < levels.size(); first += count) {
                exchange(levels.subspan(first, count), std::span(room).subspan(first, count),
                         open.empty() ? open : open.subspan(first, count), gaps[axis], diffusion);
            }
        }
    }
    // A level that decayed for ever would reach the denormal numbers, which are slow.
    constexpr float trace = 1e-12F;
    for (float& level : levels) {
        level = level > trace ? level * (1 - evaporation) : 0;
    }
}

}  // namespace brood
