#include "colony.hpp"
#include "wasp_rules.hpp"

#include <algorithm>
#include <numbers>
#include <set>

namespace brood {
namespace {

/// Lattice swarms (Theraulaz and Bonabeau 1995). Wasps wander with no memory, and lay a brick wherever the cells round
/// them match a rule. The nest starts as one brick of type 1, and hangs from it: z grows downwards.
class Wasps : public Colony {
public:
    static constexpr Integer step_count = duration(300, "In each, every wasp makes 100 moves.");
    static constexpr Integer wasps = agents(20);
    static constexpr Integer size = side(16, 400);
    static constexpr Signal bricks{.name = "bricks", .help = "Those laid so far."};
    static constexpr Signal comb{.name = "comb",
                                 .help = "Those with three or more beside them, and none above or below."};
    static constexpr Signal layers{
        .name = "combs",
        .help = "The layers with at least 7 bricks, and over twice as many as the layers above and below."};

    Wasps(Setup& setup, Surroundings surroundings)
        : Colony(setup, step_count, "comb"),
          surroundings_(std::move(surroundings)),
          lattice_{whole(setup, size), whole(setup, size), whole(setup, size)},
          bricks_(setup.provide(bricks)),
          comb_(setup.provide(comb)),
          layers_(setup.provide(layers)),
          wasps_(setup.world_array<Site>(setup.count(wasps))),
          cells_(setup.world_array<std::uint8_t>(lattice_.size())),
          patterns_(setup.world_array<Surroundings::Pattern>(lattice_.size())),
          side_view_(setup.world_array<float>(lattice_.index({0, 0, 1}))) {}

    void draw(Drawing& drawing) const override {
        look_at(lattice_, drawing);
        drawing.grid(lattice_.bounds(), side_view_, lattice_.index({0, 1}),
                     {.colour = Colour::orange, .layer = "bricks, from the side"}, 0.34);
    }

    /// A laid brick keeps the pattern that called for it, so the rules that were used can be listed.
    void illustrate(Figures& figures, Column column) const override {
        const Nest nest{column};
        Blocks picture{.title = "Nest", .hexagonal = surroundings_.is_hexagonal()};
        std::set<std::string> used;
        for (std::size_t cell = 0; cell < lattice_.size(); ++cell) {
            const auto [x, y, z] = lattice_.site(cell);
            if (const std::uint8_t type = nest[cells_][cell]; type != 0) {
                const Point place =
                    picture.hexagonal ? Point{x + y / 2.0, y * std::numbers::sqrt3 / 2} : Point{1.0 * x, 1.0 * y};
                picture.blocks.push_back({place, -1.0 * z, type == 1 ? Colour::red : Colour::yellow});
            }
            if (nest[cells_][cell] != 0 && nest[patterns_][cell] != 0) {
                used.insert(surroundings_.text(surroundings_.upright(nest[patterns_][cell])) +
                            std::to_string(nest[cells_][cell]) + '\n');
            }
        }
        figures.add(picture);
        figures.add(Listing{"Rules that were used", std::accumulate(used.begin(), used.end(), std::string())});
    }

private:
    [[nodiscard]] virtual RuleSet::Rule rule_for(Nest nest, Surroundings::Pattern upright) const = 0;

    [[nodiscard]] bool is_inside(Site site) const {
        return lattice_.contains(site + Site{1, 1, 1}) && lattice_.contains(site + Site{-1, -1, -1});
    }

    /// The offsets are symmetric, so each neighbour has the new brick at the opposite one.
    void lay(Nest nest, Site site, std::uint8_t type) const {
        nest[cells_][lattice_.index(site)] = type;
        for (std::size_t place = 0; const Site offset : surroundings_.offsets()) {
            if (const std::size_t other = lattice_.index(site + Site{-offset.x, -offset.y, -offset.z});
                nest[cells_][other] == 0) {
                nest[patterns_][other] |= Surroundings::Pattern{type} << (2 * place);
            }
            ++place;
        }
        nest[side_view_][lattice_.index({site.x, lattice_.height - 1 - site.z})] += 1;
        nest[bricks_] += 1;
    }

    void begin(Nest nest, Random& random) const override {
        lay(nest, {lattice_.width / 2, lattice_.depth / 2, 1}, 1);
        for (Site& wasp : nest[wasps_]) {
            while (!is_inside(wasp)) {
                wasp = lattice_.site(random.below(lattice_.size()));
            }
        }
    }

    std::size_t advance(Nest nest, Random& random) const override {
        constexpr std::size_t moves = 100;
        const std::span<const Site> ways = surroundings_.offsets();
        for (std::size_t done = 0; done < moves; ++done) {
            for (Site& wasp : nest[wasps_]) {
                const Site next = wasp + ways[random.below(ways.size())];
                if (!is_inside(next) || nest[cells_][lattice_.index(next)] != 0) {
                    continue;
                }
                wasp = next;
                if (const Surroundings::Pattern pattern = nest[patterns_][lattice_.index(wasp)]; pattern != 0) {
                    if (const RuleSet::Rule rule = rule_for(nest, surroundings_.upright(pattern));
                        random.chance(rule.chance)) {
                        lay(nest, wasp, rule.brick);
                    }
                }
            }
        }
        if (is_time_to_measure(nest)) {
            measure(nest);
        }
        return moves * wasps_.size;
    }

    void measure(Nest nest) const {
        const auto is_full = [&](Site site) { return nest[cells_][lattice_.index(site)] != 0; };
        std::vector<int> counts(static_cast<std::size_t>(lattice_.height));
        nest[comb_] = 0;
        for (std::size_t cell = 0; cell < lattice_.size(); ++cell) {
            if (nest[cells_][cell] != 0) {
                const Site site = lattice_.site(cell);
                const auto beside =
                    std::ranges::count_if(surroundings_.ring(), [&](Site step) { return is_full(site + step); });
                nest[comb_] += beside >= 3 && !is_full(site + Site{0, 0, 1}) && !is_full(site + Site{0, 0, -1}) ? 1 : 0;
                ++counts[static_cast<std::size_t>(site.z)];
            }
        }
        nest[layers_] = 0;
        for (std::size_t z = 1; z + 1 < counts.size(); ++z) {
            nest[layers_] += counts[z] >= 7 && counts[z] > 2 * std::max(counts[z - 1], counts[z + 1]) ? 1 : 0;
        }
    }

    Surroundings surroundings_;
    Lattice lattice_;
    Row bricks_;
    Row comb_;
    Row layers_;
    WorldArray<Site> wasps_;
    WorldArray<std::uint8_t> cells_;
    WorldArray<Surroundings::Pattern> patterns_;
    WorldArray<float> side_view_;
};

class GivenRules final : public Wasps {
public:
    static constexpr Text file{.name = "file", .fallback = "tiers.rules", .help = "The rules, one in each line."};

    explicit GivenRules(Setup& setup) : GivenRules(setup, RuleSet(TextFile(setup, file))) {}

private:
    GivenRules(Setup& setup, RuleSet set) : Wasps(setup, set.surroundings), set_(std::move(set)) {}

    [[nodiscard]] RuleSet::Rule rule_for(Nest /*nest*/, Surroundings::Pattern upright) const override {
        const auto found = set_.rules.find(upright);
        return found == set_.rules.end() ? RuleSet::Rule{} : found->second;
    }

    RuleSet set_;
};

/// There are billions of patterns and a nest meets a few hundred, so random rules would hardly ever fire. Instead each
/// pattern is hashed to a gene, which says whether it is a rule and for which brick.
class EvolvingRules final : public Wasps {
public:
    static constexpr Choice lattice{
        .name = "lattice", .fallback = "hexagonal", .options = "hexagonal cubic", .help = "The shape of a cell."};
    static constexpr Integer genes{.name = "genes",
                                   .fallback = 400,
                                   .range = {1, 1e6},
                                   .help = "Beyond 1, a gene lays a brick of type 1; below -1, of type 2."};

    explicit EvolvingRules(Setup& setup)
        : Wasps(setup, Surroundings(setup[lattice] == "hexagonal")), genes_(setup.genes("rules", setup.count(genes))) {}

private:
    [[nodiscard]] RuleSet::Rule rule_for(Nest nest, Surroundings::Pattern upright) const override {
        const float gene = nest[genes_[Random(Seed(upright)).below(genes_.count)]];
        return {static_cast<std::uint8_t>(gene > 0 ? 1 : 2), std::abs(gene) > 1 ? 1.0 : 0.0};
    }

    Rows genes_;
};

}  // namespace

BROOD_REGISTER(GivenRules, "wasp_nest", "Wasps build a nest on a lattice by given micro-rules.", GivenRules::file,
               Wasps::step_count, Wasps::wasps, Wasps::size, Colony::step_number, Colony::agent_steps, Wasps::bricks,
               Wasps::comb, Wasps::layers);
BROOD_REGISTER(EvolvingRules, "wasp_rules", "The same with rules that evolve.", EvolvingRules::lattice,
               EvolvingRules::genes, Wasps::step_count, Wasps::wasps, Wasps::size, Colony::step_number,
               Colony::agent_steps, Wasps::bricks, Wasps::comb, Wasps::layers);

}  // namespace brood
