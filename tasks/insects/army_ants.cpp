#include "colony.hpp"

#include <algorithm>
#include <array>
#include <utility>

namespace brood {
namespace {

/// A raid (Deneubourg et al. 1989). The nest is in a corner, and an ant's two ways ahead are along x and along y.
class ArmyAnts final : public Colony {
public:
    static constexpr Integer step_count = duration(900, "In each, every ant may move one site.");
    static constexpr Integer ants = agents(10, "That leave the nest in each step.");
    static constexpr Integer size = side(120, 2000);
    static constexpr Reals food{.name = "food",
                                .fallback = "[0.5, 1]",
                                .range = {0, 1e6},
                                .length = {2, 2},
                                .help = "The share of sites with food, and the items on each."};
    static constexpr Integer change_at{
        .name = "change_at", .range = {1, 1e9}, .help = "The step at which later_food replaces it. Unset: never."};
    static constexpr Reals later_food{
        .name = "later_food", .fallback = "[0.01, 400]", .range = {0, 1e6}, .length = {2, 2}, .help = "The same form."};
    static constexpr Real k = TrailChoice::threshold(5);
    static constexpr Real evaporation{
        .name = "evaporation", .fallback = 1.0 / 30, .range = {0, 1}, .help = "The share that goes in a step."};
    static constexpr Real homing_deposit{.name = "homing_deposit",
                                         .fallback = 10,
                                         .range = {0, 1000},
                                         .help = "What a laden ant lays. One on its way out lays 1."};
    static constexpr Signal delivered{.name = "delivered", .help = "The items brought home so far."};
    static constexpr Signal depth{
        .name = "depth", .unit = "sites", .help = "How far out nineteen in twenty of the ants on their way out are."};
    static constexpr Signal fronts{
        .name = "fronts",
        .help = "The separate swarms, of a twentieth of those ants or more, in the outer half of the raid."};

    explicit ArmyAnts(Setup& setup)
        : Colony(setup, step_count, "delivered"),
          lattice_{whole(setup, size), whole(setup, size)},
          ants_(setup.count(ants)),
          food_(setup[food]),
          later_food_(setup[later_food]),
          change_at_(setup.has(change_at) ? setup.count(change_at) : 0),
          choice_{setup.varying(k), setup.varying(TrailChoice::exponent)},
          evaporation_(setup.varying(evaporation)),
          homing_deposit_(setup.varying(homing_deposit)),
          delivered_(setup.provide(delivered)),
          depth_(setup.provide(depth)),
          fronts_(setup.provide(fronts)),
          swarm_(setup.world_array<Ant>(std::min(ants_ * steps(), crowd * lattice_.size()))),
          count_(setup.world_array<std::size_t>(1)),
          pheromone_(setup.world_array<float>(lattice_.size())),
          items_(setup.world_array<float>(lattice_.size())),
          present_(setup.world_array<float>(lattice_.size())),
          room_(setup.scratch<std::vector<float>>()) {}

    void draw(Drawing& drawing) const override {
        look_at(lattice_, drawing);
        drawing.grid(lattice_.bounds(), present_, lattice_.index({0, 1}), {.layer = "ants"}, 0.15);
    }

private:
    static constexpr std::size_t crowd = 20;

    struct Ant {
        Site site;
        bool is_laden;
    };

    void scatter(Nest nest, const std::vector<double>& supply, Random& random) const {
        std::ranges::generate(nest[items_],
                              [&] { return random.chance(supply[0]) ? static_cast<float>(supply[1]) : 0; });
    }

    void begin(Nest nest, Random& random) const override { scatter(nest, food_, random); }

    std::size_t advance(Nest nest, Random& random) const override {
        if (nest.step() == change_at_) {
            scatter(nest, later_food_, random);
        }
        std::size_t& count = nest[count_][0];
        for (std::size_t ant = 0; ant < ants_ && count < swarm_.size; ++ant) {
            nest[swarm_][count++] = {};
            nest[present_][0] += 1;
        }
        for (std::size_t index = count; index-- > 0;) {
            Ant& ant = nest[swarm_][index];
            move(nest, ant, random);
            if (ant.is_laden && ant.site == Site{}) {
                nest[delivered_] += 1;
                nest[present_][0] -= 1;
                ant = nest[swarm_][--count];
            }
        }
        Weathering{.evaporation = nest[evaporation_]}.apply(lattice_, nest[pheromone_], nest.batch()[room_]);
        if (is_time_to_measure(nest)) {
            measure(nest, nest[swarm_].first(count));
        }
        return count;
    }

    void move(Nest nest, Ant& ant, Random& random) const {
        const std::span<float> pheromone = nest[pheromone_];
        const std::span<float> present = nest[present_];
        const int way = ant.is_laden ? -1 : 1;
        std::array ahead{ant.site + Site{way, 0}, ant.site + Site{0, way}};
        const auto scent = [&](Site site) { return lattice_.contains(site) ? pheromone[lattice_.index(site)] : 0; };
        // This is (1 + tanh(x)) / 2.
        if (random.uniform() * (1 + std::exp(2 - (scent(ahead[0]) + scent(ahead[1])) / 50)) > 1) {
            return;
        }
        if (choice_.takes_second(nest, scent(ahead[0]), scent(ahead[1]), random)) {
            std::swap(ahead[0], ahead[1]);
        }
        const auto* const next = std::ranges::find_if(ahead, [&](Site site) {
            return site == Site{} || (lattice_.contains(site) && present[lattice_.index(site)] < crowd);
        });
        if (next == ahead.end()) {
            return;
        }
        const std::size_t cell = lattice_.index(*next);
        present[lattice_.index(std::exchange(ant.site, *next))] -= 1;
        present[cell] += 1;
        if (pheromone[cell] < (ant.is_laden ? 300 : 1000)) {
            pheromone[cell] += ant.is_laden ? nest[homing_deposit_] : 1;
        }
        if (!ant.is_laden && nest[items_][cell] >= 1) {
            nest[items_][cell] -= 1;
            ant.is_laden = true;
        }
    }

    void measure(Nest nest, std::span<const Ant> all) const {
        std::vector<int> depths{0};
        for (const Ant& ant : all) {
            depths.insert(depths.end(), ant.is_laden ? 0 : 1, ant.site.x + ant.site.y);
        }
        std::ranges::sort(depths);
        const int reach = depths[depths.size() * 19 / 20];
        std::vector<float> outer(lattice_.size());
        for (std::size_t cell = 0; cell < outer.size(); ++cell) {
            const Site site = lattice_.site(cell);
            outer[cell] = 2 * (site.x + site.y) > reach && nest[present_][cell] > 1 ? nest[present_][cell] : 0;
        }
        const float total = std::accumulate(outer.begin(), outer.end(), 0.0F);
        const auto is_swarm = [&](const std::vector<std::size_t>& cells) {
            return 20 * std::accumulate(cells.begin(), cells.end(), 0.0F,
                                        [&](float sum, std::size_t cell) { return sum + outer[cell]; }) >=
                   total;
        };
        nest.set(depth_, reach);
        nest.set(fronts_, std::ranges::count_if(lattice_.clusters(outer, Lattice::ring(), false), is_swarm));
    }

    Lattice lattice_;
    std::size_t ants_;
    std::vector<double> food_;
    std::vector<double> later_food_;
    std::size_t change_at_;
    TrailChoice choice_;
    Varying evaporation_;
    Varying homing_deposit_;
    Row delivered_;
    Row depth_;
    Row fronts_;
    WorldArray<Ant> swarm_;
    WorldArray<std::size_t> count_;
    WorldArray<float> pheromone_;
    WorldArray<float> items_;
    WorldArray<float> present_;
    Scratch<std::vector<float>> room_;
};

}  // namespace

BROOD_REGISTER(ArmyAnts, "army_ants", "A raid whose shape follows from how the food lies.", ArmyAnts::step_count,
               ArmyAnts::ants, ArmyAnts::size, ArmyAnts::food, ArmyAnts::change_at, ArmyAnts::later_food, ArmyAnts::k,
               TrailChoice::exponent, ArmyAnts::evaporation, ArmyAnts::homing_deposit, Colony::step_number,
               Colony::agent_steps, ArmyAnts::delivered, ArmyAnts::depth, ArmyAnts::fronts);

}  // namespace brood
