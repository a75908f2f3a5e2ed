#pragma once

#include <algorithm>
#include "colony.hpp"

#include <vector>

namespace brood {

/// Ants wander over a floor whose opposite edges are joined. They pick up items that are out of place and drop them
/// where they fit. Models differ in what that means.
class Sorters : public Colony {
public:
    static constexpr Real pick_threshold(double usual) {
        return {.name = "k1",
                .fallback = usual,
                .range = {1e-6, 100},
                .help = "An item is picked up with the chance (k1 / (k1 + f))^2, where f says how well it fits."};
    }
    static constexpr Real drop_threshold(double usual) {
        return {.name = "k2",
                .fallback = usual,
                .range = {1e-6, 100},
                .help = "It is dropped with the chance (f / (k2 + f))^2."};
    }
    static constexpr std::size_t moves_in_a_step = 100;
    static constexpr std::string_view step_help = "In each, every ant makes 100 moves.";
    static constexpr Signal heaps{.name = "heaps", .help = "The groups of five or more items that touch."};
    static constexpr Signal largest{.name = "largest_heap", .help = "The share of the items in the largest."};
    static constexpr Signal heaped{.name = "heaped", .help = "The share that lie in any heap."};
    static constexpr Signal purity{.name = "purity",
                                   .help = "The share of those that are of their heap's commonest kind."};
    static constexpr Signal gathered{
        .name = "gathered",
        .help = "The share that lie in the largest of the heaps in which their kind is the commonest."};

    static constexpr Integer floor{.name = "size",
                                   .range = {12, 5000},
                                   .help = "Cells along each side of the floor. Unset: 12.5 cells for each item."};

    struct Keys {
        Integer steps;
        Integer agents;
        Real k1;
        Real k2;
    };

    /// `kinds` has a number for each item. They colour it and judge the result; only a model can show them to the ants.
    Sorters(Setup& setup, const Keys& keys, std::string_view fitness, std::vector<std::size_t> kinds);

    void draw(Drawing& drawing) const override;

protected:
    /// A cell holds the number of its item, counted from 1.
    static constexpr std::uint32_t empty = 0;

    struct Ant {
        Site site;
        std::uint32_t load;
        std::uint32_t heading;
        std::uint64_t memory;  ///< A bit for each of its last moves: whether it met an item.
    };

    /// Adds up a score for each item within some cells of a site, but for the one on it, over the area of that square.
    template <class Score>
    [[nodiscard]] double density(Nest nest, Site site, int reach, Score score) const {
        const std::span<const std::uint32_t> cells = nest[cells_];
        double sum = 0;
        for (int y = -reach; y <= reach; ++y) {
            for (int x = -reach; x <= reach; ++x) {
                const std::uint32_t other = cells[lattice_.index(lattice_.wrapped(site + Site{x, y}))];
                sum += other != empty && (x != 0 || y != 0) ? score(other - 1) : 0;
            }
        }
        return std::max(sum / ((2 * reach + 1) * (2 * reach + 1)), 0.0);
    }

    [[nodiscard]] virtual double drop_chance(Nest nest, const Ant& ant, std::size_t item) const;

    /// The cells of each group of items that touch, largest first.
    [[nodiscard]] std::vector<std::vector<std::size_t>> groups_in(Nest nest) const;

    /// The items that lie on the floor are in `places`, and NaN there while carried.
    virtual void measure(Nest nest, const std::vector<std::vector<std::size_t>>& groups) const;

    Lattice lattice_;
    std::vector<std::size_t> kinds_;
    Varying k1_;
    Varying k2_;
    WorldArray<std::uint32_t> cells_;
    WorldArray<float> places_;

private:
    /// The f of an item at an ant's site.
    [[nodiscard]] virtual double fit(Nest nest, const Ant& ant, std::size_t item) const = 0;

    [[nodiscard]] double pick_chance(Nest nest, const Ant& ant, std::size_t item) const;
    void begin(Nest nest, Random& random) const final;
    std::size_t advance(Nest nest, Random& random) const final;
    void move(Nest nest, Ant& ant, Random& random) const;
    void put(Nest nest, std::uint32_t load, Site site) const;

    WorldArray<Ant> ants_;
    Row heaps_;
    Row largest_;
    Row heaped_;
    Row purity_;
    Row gathered_;
};

}  // namespace brood

/// What every such model registers.
#define BROOD_SORTERS_DECLARATIONS(Model)                                                                       \
    Sorters::floor, Model::keys.steps, Model::keys.agents, Model::keys.k1, Model::keys.k2, Colony::step_number, \
        Colony::agent_steps, Sorters::heaps, Sorters::largest, Sorters::heaped, Sorters::purity, Sorters::gathered
