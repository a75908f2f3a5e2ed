#include "sorters.hpp"

#include <fmt/core.h>

#include <map>
#include <utility>

namespace brood {

Sorters::Sorters(Setup& setup, const Keys& keys, std::string_view fitness, std::vector<std::size_t> kinds)
    : Colony(setup, keys.steps, fitness),
      kinds_(std::move(kinds)),
      k1_(setup.varying(keys.k1)),
      k2_(setup.varying(keys.k2)),
      places_(setup.world_array<float>(2 * kinds_.size())),
      ants_(setup.world_array<Ant>(setup.count(keys.agents))),
      heaps_(setup.provide(heaps)),
      largest_(setup.provide(largest)),
      heaped_(setup.provide(heaped)),
      purity_(setup.provide(purity)),
      gathered_(setup.provide(gathered)) {
    constexpr double usual_cells_for_an_item = 12.5;
    setup.suggest(floor,
                  std::max<std::int64_t>(
                      std::llround(std::sqrt(usual_cells_for_an_item * static_cast<double>(kinds_.size()))), 12));
    lattice_ = {whole(setup, floor), whole(setup, floor)};
    if (2 * kinds_.size() > lattice_.size()) {
        throw InputError(fmt::format("{} items need a floor of at least twice as many cells", kinds_.size()),
                         setup.origin(floor));
    }
    cells_ = setup.world_array<std::uint32_t>(lattice_.size());
}

void Sorters::draw(Drawing& drawing) const {
    constexpr std::size_t hues = 7;
    look_at(lattice_, drawing);
    for (std::size_t item = 0; item < kinds_.size(); ++item) {
        const auto colour = static_cast<Colour>(static_cast<std::size_t>(Colour::blue) + kinds_[item] % hues);
        drawing.circle({places_, 2 * item, 1, 0.5}, {places_, 2 * item + 1, 1, 0.5}, 0.5,
                       {.colour = colour, .filled = true});
    }
}

double Sorters::pick_chance(Nest nest, const Ant& ant, std::size_t item) const {
    const double root = nest[k1_] / (nest[k1_] + fit(nest, ant, item));
    return root * root;
}

double Sorters::drop_chance(Nest nest, const Ant& ant, std::size_t item) const {
    const double f = fit(nest, ant, item);
    return f * f / ((nest[k2_] + f) * (nest[k2_] + f));
}

void Sorters::put(Nest nest, std::uint32_t load, Site site) const {
    nest[cells_][lattice_.index(site)] = load;
    nest[places_][2 * std::size_t{load} - 2] = static_cast<float>(site.x);
    nest[places_][2 * std::size_t{load} - 1] = static_cast<float>(site.y);
}

void Sorters::begin(Nest nest, Random& random) const {
    for (std::uint32_t load = 1; load <= kinds_.size();) {
        if (const std::size_t cell = random.below(lattice_.size()); nest[cells_][cell] == empty) {
            put(nest, load++, lattice_.site(cell));
        }
    }
    for (Ant& ant : nest[ants_]) {
        ant.site = lattice_.site(random.below(lattice_.size()));
    }
}

/// An ant mostly keeps its heading, since a plain random walk would take very long to get anywhere.
void Sorters::move(Nest nest, Ant& ant, Random& random) const {
    const std::uint64_t die = random();
    ant.heading = die % 4 == 0 ? static_cast<std::uint32_t>(die / 4 % 8) : ant.heading;
    ant.site = lattice_.wrapped(ant.site + Lattice::ring()[ant.heading]);
    std::uint32_t& cell = nest[cells_][lattice_.index(ant.site)];
    ant.memory = 2 * ant.memory + (cell != empty ? 1 : 0);
    if (ant.load == empty && cell != empty && random.chance(pick_chance(nest, ant, cell - 1))) {
        ant.load = std::exchange(cell, empty);
        nest[places_][2 * std::size_t{ant.load} - 2] = NAN;
    } else if (ant.load != empty && cell == empty && random.chance(drop_chance(nest, ant, ant.load - 1))) {
        put(nest, std::exchange(ant.load, empty), ant.site);
    }
}

std::size_t Sorters::advance(Nest nest, Random& random) const {
    for (std::size_t done = 0; done < moves_in_a_step; ++done) {
        for (Ant& ant : nest[ants_]) {
            move(nest, ant, random);
        }
    }
    if (is_time_to_measure(nest)) {
        measure(nest, groups_in(nest));
    }
    return moves_in_a_step * ants_.size;
}

std::vector<std::vector<std::size_t>> Sorters::groups_in(Nest nest) const {
    return lattice_.clusters(std::vector<float>(nest[cells_].begin(), nest[cells_].end()), Lattice::ring(), true);
}

/// Shares are of the items on the floor.
void Sorters::measure(Nest nest, const std::vector<std::vector<std::size_t>>& groups) const {
    constexpr std::size_t smallest_heap = 5;
    double lying = 0;
    double in_heaps = 0;
    double pure = 0;
    std::size_t count = 0;
    std::map<std::size_t, double> most_of_kind;
    for (const std::vector<std::size_t>& group : groups) {
        lying += static_cast<double>(group.size());
        if (group.size() < smallest_heap) {
            continue;
        }
        std::map<std::size_t, double> counts;
        for (const std::size_t cell : group) {
            counts[kinds_[nest[cells_][cell] - 1]] += 1;
        }
        const auto [winner, commonest] =
            *std::ranges::max_element(counts, {}, [](const auto& one) { return one.second; });
        most_of_kind[winner] = std::max(most_of_kind[winner], commonest);
        in_heaps += static_cast<double>(group.size());
        pure += commonest;
        ++count;
    }
    lying = std::max(lying, 1.0);
    nest.set(heaps_, count);
    nest.set(largest_, groups.empty() ? 0 : static_cast<double>(groups.front().size()) / lying);
    nest.set(heaped_, in_heaps / lying);
    nest.set(purity_, pure / std::max(in_heaps, 1.0));
    nest.set(gathered_, std::accumulate(most_of_kind.begin(), most_of_kind.end(), 0.0, [](double sum, const auto& one) {
                            return sum + one.second;
                        }) / lying);
}

}  // namespace brood
