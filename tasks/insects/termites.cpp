#include <brood/genotype.hpp>
#include "colony.hpp"

#include <algorithm>
#include <array>

namespace brood {
namespace {

/// Ladley and Bullock (2005). The queen's scent is a template: builders put blocks where its strength lies in a band.
/// Fresh blocks attract builders, the trails of other castes keep them off, and blocks stop both termites and scent.
class Termites final : public Colony {
public:
    static constexpr Integer step_count = duration(1200, "In each, every termite makes five moves.");
    static constexpr Integer builders = agents(100, "The builders.");
    static constexpr Integer size = side(36, 400);
    static constexpr Integer nurses{.name = "nurses",
                                    .fallback = 4,
                                    .range = {0, 1e6},
                                    .help = "They shuttle between the queen and a fixed distance from her."};
    static constexpr Integer trail_layers{
        .name = "trail_layers",
        .fallback = 2,
        .range = {0, 1e6},
        .help = "They cross the floor along its south side, and follow each other's trail."};
    static constexpr Reals band{.name = "band",
                                .fallback = "[0.1, 0.5]",
                                .range = {0, 1e6},
                                .length = {2, 2},
                                .help = "Of the queen's scent. Hers is 10."};
    static constexpr Real eagerness{
        .name = "eagerness",
        .fallback = 0.1,
        .range = {0, 1},
        .help = "The chance of placing a block beside fresh ones. Elsewhere it is a hundredth of that."};
    static constexpr Real attraction{.name = "attraction",
                                     .fallback = 200,
                                     .range = {0, 1e4},
                                     .help = "How strongly builders climb the scent of fresh blocks."};
    static constexpr Signal blocks{.name = "blocks", .help = "Those placed so far."};
    static constexpr Signal pillars{.name = "pillars",
                                    .help = "The separate structures that are at least two blocks high."};
    static constexpr Signal wall{.name = "wall",
                                 .help = "The share of level directions in which the queen sees a block."};
    static constexpr Signal roof{.name = "enclosure", .help = "The same for all directions above the ground."};

    explicit Termites(Setup& setup)
        : Colony(setup, step_count, "enclosure"),
          lattice_{whole(setup, size), whole(setup, size), whole(setup, size) / 2},
          centre_{lattice_.width / 2, lattice_.depth / 2},
          builders_(setup.count(builders)),
          nurses_(setup.count(nurses)),
          band_(read_range(setup, band)),
          eagerness_(setup.varying(eagerness)),
          attraction_(setup.varying(attraction)),
          blocks_(setup.provide(blocks)),
          pillars_(setup.provide(pillars)),
          wall_(setup.provide(wall)),
          roof_(setup.provide(roof)),
          termites_(setup.world_array<Termite>(builders_ + nurses_ + setup.count(trail_layers))),
          open_(cells(setup)),
          scent_(cells(setup)),
          cement_(cells(setup)),
          trail_(cells(setup)),
          heights_(setup.world_array<float>(lattice_.index({0, 0, 1}))),
          room_(setup.scratch<std::vector<float>>()) {
        for (std::size_t cell = 0; cell < lattice_.size(); ++cell) {
            const Site site = lattice_.site(cell);
            if (std::hypot((site.x - centre_.x) / 1.5, site.y - centre_.y, site.z) <= lattice_.width / 18.0) {
                queen_.push_back(cell);
            }
        }
    }

    void draw(Drawing& drawing) const override {
        look_at(lattice_, drawing);
        drawing.circle(centre_.x + 0.5, centre_.y + 0.5, lattice_.width / 15.0,
                       {.colour = Colour::green, .filled = true});
        drawing.grid(lattice_.bounds(), heights_, lattice_.index({0, 1}),
                     {.colour = Colour::orange, .layer = "blocks, from above"}, 0.2);
    }

    void illustrate(Figures& figures, Column column) const override {
        Blocks whole_chamber{.title = "Chamber"};
        Blocks half{.title = "Chamber, cut open"};
        for (std::size_t cell = 0; cell < lattice_.size(); ++cell) {
            const auto [x, y, z] = lattice_.site(cell);
            const bool is_queen = std::ranges::binary_search(queen_, cell);
            if (is_queen || Nest{column}[open_][cell] == 0) {
                whole_chamber.blocks.push_back(
                    {{1.0 * x, 1.0 * y}, 1.0 * z, is_queen ? Colour::green : Colour::yellow});
                half.blocks.insert(half.blocks.end(), is_queen || y >= centre_.y ? 1 : 0, whole_chamber.blocks.back());
            }
        }
        figures.add(whole_chamber);
        figures.add(half);
    }

private:
    struct Termite {
        Site site;
        bool is_leaving;
    };

    WorldArray<float> cells(Setup& setup) const { return setup.world_array<float>(lattice_.size()); }

    /// The ground counts.
    [[nodiscard]] bool is_material(Nest nest, Site site) const {
        return site.z < 0 || (lattice_.contains(site) && nest[open_][lattice_.index(site)] == 0);
    }

    [[nodiscard]] bool is_stacked(Nest nest, Site site) const {
        return is_material(nest, site + Site{0, 0, -1}) || is_material(nest, site + Site{0, 0, 1});
    }

    /// The three rules: on or under material; beside a block that is so; or at the end of three in a level row.
    [[nodiscard]] bool is_supported(Nest nest, Site site) const {
        return is_stacked(nest, site) || std::ranges::any_of(Lattice::faces().first(4), [&](Site step) {
                   const Site beside = site + step;
                   const bool is_row = is_material(nest, beside + Site{step.y, step.x}) &&
                                       is_material(nest, beside + Site{-step.y, -step.x});
                   return is_material(nest, beside) && (is_stacked(nest, beside) || is_row);
               });
    }

    /// A termite clings to something, if only by an edge.
    [[nodiscard]] bool can_stand(Nest nest, Site site) const {
        const auto touches = [&](int z) {
            return is_material(nest, site + Site{0, 0, z}) ||
                   std::ranges::any_of(Lattice::faces().first(4),
                                       [&](Site step) { return is_material(nest, site + step + Site{0, 0, z}); });
        };
        return lattice_.contains(site) && !is_material(nest, site) && (touches(-1) || touches(0) || touches(1));
    }

    [[nodiscard]] Site edge_of_floor(Random& random) const {
        const auto along = static_cast<int>(random.uniform() * lattice_.width);
        const int across = random.chance(0.5) ? 0 : lattice_.width - 1;
        return random.chance(0.5) ? Site{along, across} : Site{across, along};
    }

    void spread_scent(Nest nest) const {
        for (const std::size_t cell : queen_) {
            nest[scent_][cell] = 10;
        }
        Weathering{.evaporation = 0.035F, .diffusion = 1.0F / 7}.apply(lattice_, nest[scent_], nest.batch()[room_],
                                                                       nest[open_]);
    }

    void begin(Nest nest, Random& random) const override {
        constexpr int steps_to_settle = 100;
        std::ranges::fill(nest[open_], 1.0F);
        for (int done = 0; done < steps_to_settle; ++done) {
            spread_scent(nest);
        }
        for (std::size_t index = 0; Termite & termite : nest[termites_]) {
            termite.site = index < builders_ ? edge_of_floor(random) : centre_;
            termite.site.y = index++ < builders_ + nurses_ ? termite.site.y : 1;
        }
    }

    /// Moves to a neighbouring place, by how much it likes each.
    template <class Liking>
    void wander(Nest nest, Termite& termite, Random& random, Liking liking) const {
        std::array<double, 6> weights{};
        for (std::size_t way = 0; way < weights.size(); ++way) {
            const Site next = termite.site + Lattice::faces()[way];
            weights[way] = can_stand(nest, next) ? liking(next) : 0;
        }
        if (const std::size_t way = draw_one(weights, random); weights[way] > 0) {
            termite.site = termite.site + Lattice::faces()[way];
        }
    }

    /// A builder that has placed its block, or has been walled in, is replaced by a laden one at the edge.
    void build(Nest nest, Termite& termite, Random& random) const {
        wander(nest, termite, random,
               [&](Site next) { return 1 + nest[attraction_] * nest[cement_][lattice_.index(next)]; });
        const std::size_t cell = lattice_.index(termite.site);
        const bool fits =
            nest[scent_][cell] >= band_.low && nest[scent_][cell] <= band_.high && nest[trail_][cell] < 0.1F;
        const double chance = nest[eagerness_] * std::min(0.01 + 10 * nest[cement_][cell], 1.0);
        if (fits && random.chance(chance) && !is_material(nest, termite.site) && is_supported(nest, termite.site)) {
            nest[open_][cell] = 0;
            for (const Site step : Lattice::faces()) {
                nest[cement_][lattice_.contains(termite.site + step) ? lattice_.index(termite.site + step) : cell] += 1;
            }
            nest[heights_][cell % heights_.size] += 1;
            nest[blocks_] += 1;
        }
        if (is_material(nest, termite.site) || nest[scent_][cell] > 4 * band_.high) {
            termite.site = edge_of_floor(random);
        }
    }

    /// Both castes go to and fro between two places, lay a trail and prefer it.
    void patrol(Nest nest, Termite& termite, bool is_nurse, Random& random) const {
        const auto progress = [&](Site site) {
            return is_nurse ? std::hypot(site.x - centre_.x, site.y - centre_.y) / (0.45 * lattice_.width)
                            : site.x / (lattice_.width - 1.0);
        };
        const double now = progress(termite.site);
        termite.is_leaving = now < 0.05 || (termite.is_leaving && now < 1);
        wander(nest, termite, random, [&](Site next) {
            const bool is_onward = termite.is_leaving ? progress(next) > now : progress(next) < now;
            return (is_onward ? 20 : 1) * (0.01 + nest[trail_][lattice_.index(next)]) * (next.z == 0 ? 1 : 0.01);
        });
        nest[trail_][lattice_.index(termite.site)] += 0.2F;
    }

    std::size_t advance(Nest nest, Random& random) const override {
        constexpr std::size_t moves = 5;
        spread_scent(nest);
        Weathering{.evaporation = 0.05F, .diffusion = 1.0F / 7}.apply(lattice_, nest[cement_], nest.batch()[room_],
                                                                      nest[open_]);
        Weathering{.evaporation = 0.02F}.apply(lattice_, nest[trail_], nest.batch()[room_]);
        for (std::size_t done = 0; done < moves; ++done) {
            for (std::size_t index = 0; Termite & termite : nest[termites_]) {
                index < builders_ ? build(nest, termite, random)
                                  : patrol(nest, termite, index < builders_ + nurses_, random);
                ++index;
            }
        }
        if (is_time_to_measure(nest)) {
            measure(nest);
        }
        return moves * termites_.size;
    }

    /// The share of some directions at one elevation that end in a block.
    [[nodiscard]] double blocked(Nest nest, double elevation_degrees) const {
        constexpr int directions = 36;
        const Point slope = direction(elevation_degrees);
        double count = 0;
        for (int turn = 0; turn < directions; ++turn) {
            const Point level = direction(360.0 * turn / directions) * slope.x;
            Site site = centre_;
            for (int halves = 0; lattice_.contains(site) && !is_material(nest, site); ++halves) {
                const auto cells_along = [&](double share) {
                    return static_cast<int>(std::lround(share * halves / 2));
                };
                site = centre_ + Site{cells_along(level.x), cells_along(level.y), cells_along(slope.y)};
            }
            count += lattice_.contains(site) ? 1 : 0;
        }
        return count / directions;
    }

    void measure(Nest nest) const {
        std::vector<float> material(lattice_.size());
        std::ranges::transform(nest[open_], material.begin(), [](float open) { return 1 - open; });
        const auto is_tall = [&](const std::vector<std::size_t>& structure) {
            return std::ranges::max(structure) >= heights_.size;
        };
        nest.set(pillars_, std::ranges::count_if(lattice_.clusters(material, Lattice::faces(), false), is_tall));
        nest.set(wall_, blocked(nest, 0));
        // These elevations cut the sky into bands of equal area.
        nest.set(
            roof_,
            (blocked(nest, 6) + blocked(nest, 17) + blocked(nest, 30) + blocked(nest, 44) + blocked(nest, 64)) / 5);
    }

    Lattice lattice_;
    Site centre_;
    std::vector<std::size_t> queen_;
    std::size_t builders_;
    std::size_t nurses_;
    Range band_;
    Varying eagerness_;
    Varying attraction_;
    Row blocks_;
    Row pillars_;
    Row wall_;
    Row roof_;
    WorldArray<Termite> termites_;
    WorldArray<float> open_;
    WorldArray<float> scent_;
    WorldArray<float> cement_;
    WorldArray<float> trail_;
    WorldArray<float> heights_;
    Scratch<std::vector<float>> room_;
};

}  // namespace

BROOD_REGISTER(Termites, "termite_chamber", "Termites build a chamber over their queen.", Termites::step_count,
               Termites::builders, Termites::size, Termites::nurses, Termites::trail_layers, Termites::band,
               Termites::eagerness, Termites::attraction, Colony::step_number, Colony::agent_steps, Termites::blocks,
               Termites::pillars, Termites::wall, Termites::roof);

}  // namespace brood
