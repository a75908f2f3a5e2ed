// Three ways to gather things that ants cannot tell apart, or only by their size.

#include "sorters.hpp"

#include <bit>
#include <complex>
#include <numbers>

namespace brood {
namespace {

constexpr Integer items(std::int64_t usual) {
    return {.name = "items", .fallback = usual, .range = {1, 1e7}, .help = "How many there are."};
}

/// Deneubourg et al. (1991): f is the share of its last moves in which an ant met an item.
class Clustering final : public Sorters {
public:
    static constexpr Keys keys{duration(3000, step_help), agents(20), pick_threshold(0.1), drop_threshold(0.3)};
    static constexpr Integer count = items(400);
    static constexpr Integer memory{
        .name = "memory", .fallback = 10, .range = {1, 63}, .help = "The moves that it remembers."};

    explicit Clustering(Setup& setup)
        : Sorters(setup, keys, "largest_heap", std::vector<std::size_t>(setup.count(count))),
          memory_(setup.varying(memory)) {}

private:
    [[nodiscard]] double fit(Nest nest, const Ant& ant, std::size_t /*item*/) const override {
        const auto moves = static_cast<std::uint64_t>(nest[memory_]);
        return std::popcount(ant.memory / 2 & ((std::uint64_t{1} << moves) - 1)) / static_cast<double>(moves);
    }

    Varying memory_;
};

/// Each larva needs room to be tended, and a large one more (Franks and Sendova-Franks 1992). It fits by how many
/// others are round it, unless they are too many. So the large ones end up on the outside.
class BroodSorting final : public Sorters {
public:
    static constexpr Keys keys{duration(8000, step_help), agents(10), pick_threshold(0.05), drop_threshold(0.3)};
    static constexpr Integer count = items(150);
    static constexpr Reals tolerance{
        .name = "tolerance",
        .fallback = "[1, 0.55, 0.3]",
        .range = {0, 1},
        .length = {2, 20},
        .help = "For each size from the smallest, the share of the 7 by 7 cells round it that may be full."};
    static constexpr Signal order{
        .name = "ring_order",
        .help = "The correlation of an item's size with its distance from the middle of the brood."};

    explicit BroodSorting(Setup& setup)
        : Sorters(setup, keys, "ring_order", sizes(setup)),
          tolerance_(setup[tolerance]),
          order_(setup.provide(order)) {}

private:
    static std::vector<std::size_t> sizes(const Settings& settings) {
        std::vector<std::size_t> all(settings.count(count));
        std::ranges::generate(
            all, [kinds = settings[tolerance].size(), next = std::size_t{0}]() mutable { return next++ % kinds; });
        return all;
    }

    [[nodiscard]] double fit(Nest nest, const Ant& ant, std::size_t item) const override {
        const double full = density(nest, ant.site, 3, [](std::size_t /*other*/) { return 1.0; });
        return full > tolerance_[kinds_[item]] ? 0 : full * full / tolerance_[kinds_[item]];
    }

    /// On joined edges, the middle is the mean of the places as angles.
    void measure(Nest nest, const std::vector<std::vector<std::size_t>>& groups) const override {
        Sorters::measure(nest, groups);
        const auto angles = [&](std::size_t item) {
            const double scale = 2 * std::numbers::pi / lattice_.width;
            return std::pair{std::polar(1.0, scale * nest[places_][2 * item]),
                             std::polar(1.0, scale * nest[places_][2 * item + 1])};
        };
        std::vector<std::size_t> lying;
        std::pair<std::complex<double>, std::complex<double>> middle;
        for (std::size_t item = 0; item < kinds_.size(); ++item) {
            if (!std::isnan(nest[places_][2 * item])) {
                middle = {middle.first + angles(item).first, middle.second + angles(item).second};
                lying.push_back(item);
            }
        }
        Point sum;
        Point squares;
        double products = 0;
        for (const std::size_t item : lying) {
            const Point pair{static_cast<double>(kinds_[item]),
                             std::hypot(std::arg(angles(item).first * std::conj(middle.first)),
                                        std::arg(angles(item).second * std::conj(middle.second)))};
            sum = sum + pair;
            squares = squares + Point{pair.x * pair.x, pair.y * pair.y};
            products += pair.x * pair.y;
        }
        const auto n = static_cast<double>(lying.size());
        nest.set(order_,
                 (n * products - sum.x * sum.y) /
                     std::sqrt(std::max((n * squares.x - sum.x * sum.x) * (n * squares.y - sum.y * sum.y), 1e-9)));
    }

    std::vector<double> tolerance_;
    Row order_;
};

/// The brood's scent falls off with distance, and grains are dropped where it has a certain strength (Franks and
/// Deneubourg 1997). Beside that template, grains attract grains.
class TemplateWalls final : public Sorters {
public:
    static constexpr Keys keys{duration(300, step_help), agents(20), pick_threshold(0.1), drop_threshold(0.3)};
    static constexpr Integer count = items(300);
    static constexpr Real radius{
        .name = "radius", .fallback = 16, .range = {1, 2500}, .unit = "cells", .help = "At which the scent is right."};
    static constexpr Real width{.name = "width",
                                .fallback = 1.5,
                                .range = {0.1, 1000},
                                .unit = "cells",
                                .help = "How sharply the ants tell that."};
    static constexpr Signal enclosure{
        .name = "enclosure",
        .help = "The share of 36 directions in which a grain lies within two cells of that radius."};
    static constexpr Signal in_wall{.name = "in_wall", .help = "The share of the grains that lie so."};

    explicit TemplateWalls(Setup& setup)
        : Sorters(setup, keys, "enclosure * in_wall", std::vector<std::size_t>(setup.count(count))),
          radius_(setup.varying(radius)),
          width_(setup.varying(width)),
          enclosure_(setup.provide(enclosure)),
          in_wall_(setup.provide(in_wall)) {}

private:
    [[nodiscard]] Point from_brood(Site site) const {
        return Point{site.x + 0.5, site.y + 0.5} - lattice_.bounds().centre();
    }

    [[nodiscard]] double fit(Nest nest, const Ant& ant, std::size_t /*item*/) const override {
        const double off = (length(from_brood(ant.site)) - nest[radius_]) / nest[width_];
        // Most of a large floor is so far off that nothing is dropped there.
        if (std::abs(off) > 7) {
            return 0;
        }
        return std::exp(-off * off) * (0.5 + 4 * density(nest, ant.site, 1, [](std::size_t /*other*/) { return 1.0; }));
    }

    void measure(Nest nest, const std::vector<std::vector<std::size_t>>& groups) const override {
        constexpr int directions = 36;
        Sorters::measure(nest, groups);
        std::uint64_t covered = 0;
        double grains = 0;
        for (std::size_t cell = 0; cell < lattice_.size(); ++cell) {
            if (const Point offset = from_brood(lattice_.site(cell));
                nest[cells_][cell] != empty && std::abs(length(offset) - nest[radius_]) <= 2) {
                covered |= std::uint64_t{1}
                           << static_cast<unsigned>((std::atan2(offset.y, offset.x) / std::numbers::pi + 1) / 2 *
                                                    directions) %
                                  directions;
                grains += 1;
            }
        }
        nest.set(enclosure_, std::popcount(covered) / double{directions});
        nest.set(in_wall_, grains / static_cast<double>(kinds_.size()));
    }

    Varying radius_;
    Varying width_;
    Row enclosure_;
    Row in_wall_;
};

}  // namespace

BROOD_REGISTER(Clustering, "ant_clustering", "Ants gather scattered items into heaps.", Clustering::count,
               Clustering::memory, BROOD_SORTERS_DECLARATIONS(Clustering));
BROOD_REGISTER(BroodSorting, "brood_sorting", "Ants arrange larvae in rings by their size.", BroodSorting::count,
               BroodSorting::tolerance, BROOD_SORTERS_DECLARATIONS(BroodSorting), BroodSorting::order);
BROOD_REGISTER(TemplateWalls, "template_walls", "Ants build a wall round their brood, guided by its scent.",
               TemplateWalls::count, TemplateWalls::radius, TemplateWalls::width,
               BROOD_SORTERS_DECLARATIONS(TemplateWalls), TemplateWalls::enclosure, TemplateWalls::in_wall);

}  // namespace brood
