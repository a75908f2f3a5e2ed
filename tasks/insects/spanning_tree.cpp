#include "colony.hpp"

#include <brood/network.hpp>

#include <algorithm>

namespace brood {
namespace {

/// Nests with a bridge between every two, as in Aron et al. (1990). Each ant walks from one nest until it reaches
/// another, and marks its way the more the shorter that was. Ways that many journeys share win.
class SpanningTree final : public Colony {
public:
    static constexpr Integer step_count = duration(1000, "In each, every ant makes a journey.");
    static constexpr Integer ants = agents(20);
    static constexpr Integer nests{
        .name = "nests", .fallback = 7, .range = {3, 200}, .help = "At random places in a unit square."};
    static constexpr Integer layout{
        .name = "layout", .fallback = 1, .range = {0, 1e15}, .help = "The seed of those places."};
    static constexpr Real k = TrailChoice::threshold(20);
    static constexpr Real reluctance{.name = "reluctance",
                                     .fallback = 2,
                                     .range = {0, 10},
                                     .help = "A bridge's pull is divided by its length to this power."};
    static constexpr Real evaporation{
        .name = "evaporation", .fallback = 0.02, .range = {0, 1}, .help = "The share that goes in a step."};
    static constexpr Signal trails{.name = "trails",
                                   .help = "The bridges with a tenth of the strongest one's pheromone or more."};
    static constexpr Signal connected{.name = "connected", .help = "1 if they join all nests."};
    static constexpr Signal excess{.name = "trail_length", .help = "Their length, over that of the shortest tree."};

    explicit SpanningTree(Setup& setup)
        : Colony(setup, step_count, "connected / max(trail_length, 1)"),
          ants_(setup.count(ants)),
          bridges_(read_network(setup)),
          choice_{setup.varying(k), setup.varying(TrailChoice::exponent)},
          reluctance_(setup.varying(reluctance)),
          evaporation_(setup.varying(evaporation)),
          trails_(setup.provide(trails)),
          connected_(setup.provide(connected)),
          excess_(setup.provide(excess)),
          pheromone_(setup.world_array<float>(bridges_.edges().size())),
          shown_(setup.world_array<float>(pheromone_.size)),
          work_(setup.scratch<Work>()) {
        for (std::size_t edge = 0; edge + 1 < bridges_.size(); ++edge) {
            shortest_ += bridges_.length_of(edge);
        }
    }

    void draw(Drawing& drawing) const override {
        drawing.view = Box{{-0.05, -0.05}, {1.05, 1.05}};
        drawing.unit = "";
        for (std::size_t edge = 0; const auto& [first, second] : bridges_.edges()) {
            const Point from = bridges_.places[first];
            const Point to = bridges_.places[second];
            drawing.line(from.x, from.y, to.x, to.y, {.colour = Colour::purple, .opacity = {shown_, edge++}});
        }
        for (const Point place : bridges_.places) {
            drawing.circle(place.x, place.y, 0.02, {.colour = Colour::orange, .filled = true});
        }
    }

private:
    struct Work {
        std::vector<double> pulls;
        std::vector<double> weights;

        std::vector<std::size_t> way;
        std::vector<float> room;
    };

    /// The first edges are the shortest tree.
    static Network read_network(const Settings& settings) {
        Random random(Seed(settings.count(layout)));
        return Network::scattered(settings.count(nests), settings.count(nests) - 1, random);
    }

    std::size_t advance(Nest nest, Random& random) const override {
        Work& work = nest.batch()[work_];
        work.pulls.clear();
        for (const float level : nest[pheromone_]) {
            work.pulls.push_back(choice_.pull(nest, level) /
                                 std::pow(bridges_.length_of(work.pulls.size()), nest[reluctance_]));
        }
        std::size_t moves = 0;
        for (std::size_t ant = 0; ant < ants_; ++ant) {
            const double journey = walk(work, random);
            for (const std::size_t edge : work.way) {
                nest[pheromone_][edge] += static_cast<float>(1 / journey);
            }
            moves += work.way.size();
        }
        Weathering{.evaporation = nest[evaporation_]}.apply({}, nest[pheromone_], work.room);
        if (is_time_to_measure(nest)) {
            measure(nest);
        }
        return moves;
    }

    /// An ant that comes back to a nest forgets the loop. Returns the length of the way that is left.
    double walk(Work& work, Random& random) const {
        std::vector<std::size_t> stops{random.below(bridges_.size())};
        const std::size_t goal = (stops[0] + 1 + random.below(bridges_.size() - 1)) % bridges_.size();
        work.way.clear();
        for (std::size_t moves = 0; stops.back() != goal && moves < 20 * bridges_.size(); ++moves) {
            work.weights.clear();
            for (const Network::Link& link : bridges_.links(stops.back())) {
                work.weights.push_back(work.pulls[link.edge]);
            }
            const Network::Link link = bridges_.links(stops.back())[draw_one(work.weights, random)];
            work.way.push_back(link.edge);
            stops.erase(std::ranges::find(stops, link.node), stops.end());
            work.way.resize(stops.size());
            stops.push_back(link.node);
        }
        work.way.resize(stops.back() == goal ? work.way.size() : 0);
        return std::accumulate(work.way.begin(), work.way.end(), 0.0,
                               [&](double sum, std::size_t edge) { return sum + bridges_.length_of(edge); });
    }

    void measure(Nest nest) const {
        const float strongest = std::max(std::ranges::max(nest[pheromone_]), 1e-9F);
        Network strong(bridges_.size());
        double total = 0;
        for (std::size_t edge = 0; edge < pheromone_.size; ++edge) {
            nest[shown_][edge] = std::sqrt(nest[pheromone_][edge] / strongest);
            if (nest[pheromone_][edge] >= strongest / 10) {
                strong.join(bridges_.edges()[edge].first, bridges_.edges()[edge].second);
                total += bridges_.length_of(edge);
            }
        }
        nest.set(trails_, strong.edges().size());
        nest.set(connected_, std::ranges::max(strong.hops_from(0)) < strong.size());
        nest.set(excess_, total / shortest_);
    }

    std::size_t ants_;
    Network bridges_;
    double shortest_ = 0;
    TrailChoice choice_;
    Varying reluctance_;
    Varying evaporation_;
    Row trails_;
    Row connected_;
    Row excess_;
    WorldArray<float> pheromone_;
    WorldArray<float> shown_;
    Scratch<Work> work_;
};

}  // namespace

BROOD_REGISTER(SpanningTree, "ant_spanning_tree", "Trails come to join several nests by few, short bridges.",
               SpanningTree::step_count, SpanningTree::ants, SpanningTree::nests, SpanningTree::layout, SpanningTree::k,
               TrailChoice::exponent, SpanningTree::reluctance, SpanningTree::evaporation, Colony::step_number,
               Colony::agent_steps, SpanningTree::trails, SpanningTree::connected, SpanningTree::excess);

}  // namespace brood
