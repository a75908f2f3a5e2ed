#include "colony.hpp"

#include <brood/network.hpp>

#include <algorithm>
#include <utility>

namespace brood {
namespace {

/// Ant-based control (Schoonderwoerd et al. 1996). For each destination, a node has a chance for each neighbour. Ants
/// follow those at random and strengthen the way back to where they came from. Calls take the largest.
class Routing final : public Colony {
public:
    static constexpr std::size_t most_nodes = 1000;
    static constexpr Integer step_count = duration(15'000, "In each, every node launches an ant.");
    static constexpr Text file{.name = "file", .help = "An edge list. Unset: a grid, or else nodes at random."};
    static constexpr Integers grid{
        .name = "grid", .range = {2, 31}, .length = {2, 2}, .help = "Columns and rows of crossings."};
    static constexpr Integer nodes{.name = "nodes",
                                   .fallback = 30,
                                   .range = {4, most_nodes},
                                   .help = "Of a random network, each with three links or more."};
    static constexpr Integer layout{
        .name = "layout", .fallback = 1, .range = {0, 1e15}, .help = "The seed of that network."};
    static constexpr Integer capacity{
        .name = "capacity", .fallback = 40, .range = {1, 1e4}, .help = "The calls that a node can carry."};
    static constexpr Real rate{.name = "rate", .fallback = 1, .range = {0, 1000}, .help = "New calls in a step."};
    static constexpr Real holding{
        .name = "holding", .fallback = 170, .range = {1, 1e5}, .help = "The mean steps that a call lasts."};
    static constexpr Integer change_at{.name = "change_at",
                                       .range = {1, 1e9},
                                       .help = "The step at which other nodes become the busy ones. Unset: never."};
    static constexpr Choice routes{
        .name = "routes", .fallback = "ants", .options = "ants shortest", .help = "With shortest, they never change."};
    static constexpr Real reward{
        .name = "a", .fallback = 0.08, .range = {0, 10}, .help = "An ant adds a / age + b to a chance."};
    static constexpr Real least_reward{.name = "b", .fallback = 0.005, .range = {0, 10}, .help = "See a."};
    static constexpr Real delay{
        .name = "c",
        .fallback = 80,
        .range = {0, 1000},
        .help = "A node delays it by c exp(-d S) steps, where S is the spare capacity in per cent."};
    static constexpr Real easing{.name = "d", .fallback = 0.075, .range = {0, 10}, .help = "See c."};
    static constexpr Real noise{
        .name = "noise", .fallback = 0.05, .range = {0, 1}, .help = "The chance that an ant ignores the table."};
    static constexpr Signal dropped{.name = "dropped", .help = "The calls that failed in this step, over the rate."};
    static constexpr Signal all_dropped{.name = "dropped_share", .help = "The same for all steps so far."};

    explicit Routing(Setup& setup)
        : Colony(setup, step_count, "-dropped_share"),
          network_(read_network(setup)),
          size_(network_.size()),
          capacity_(static_cast<float>(setup[capacity])),
          rate_(setup[rate]),
          change_at_(setup.has(change_at) ? setup.count(change_at) : 0),
          has_ants_(setup[routes] == "ants"),
          rule_{setup.varying(reward), setup.varying(least_reward), setup.varying(delay), setup.varying(easing),
                setup.varying(noise)},
          dropped_(setup.provide(dropped)),
          all_dropped_(setup.provide(all_dropped)),
          failures_(setup.state()),
          chances_(setup.world_array<float>(2 * network_.edges().size() * size_)),
          loads_(setup.world_array<float>(size_)),
          busy_(setup.world_array<double>(size_)),
          ants_(setup.world_array<Ant>(size_ * ants_for_each_node)),
          ant_count_(setup.world_array<std::size_t>(1)),
          waits_(setup.world_array<std::uint32_t>(size_)),
          endings_(setup.world_array<std::uint16_t>(static_cast<std::size_t>(2 * setup[holding]) * size_)),
          route_(setup.scratch<std::vector<std::size_t>>()) {
        for (std::size_t node = 0, links = 0; node < size_; links += network_.links(node++).size()) {
            first_links_.push_back(links);
            hops_.push_back(network_.hops_from(node));
        }
    }

    void draw(Drawing& drawing) const override {
        drawing.view = Box{{-0.05, -0.05}, {1.05, 1.05}};
        drawing.unit = "";
        for (const auto& [first, second] : network_.edges()) {
            drawing.line(network_.places[first].x, network_.places[first].y, network_.places[second].x,
                         network_.places[second].y, {.colour = Colour::grey});
        }
        for (std::size_t node = 0; const Point place : network_.places) {
            drawing.circle(
                place.x, place.y, 0.025,
                {.colour = Colour::red, .filled = true, .opacity = {loads_, node++, 1 / capacity_}, .layer = "load"});
            drawing.circle(place.x, place.y, 0.025);
        }
    }

private:
    static constexpr std::size_t ants_for_each_node = 400;

    struct Ant {
        std::uint32_t source, goal, node, age, wait;
    };

    struct Rule {
        Varying a, b, c, d, noise;
    };

    /// Two nodes are also joined if no third lies in the circle across them. Without such ways round, every call
    /// between two regions would need the same few nodes.
    static Network random_network(const Settings& settings) {
        Random random(Seed(settings.count(layout)));
        Network network = Network::scattered(settings.count(nodes), 3, random);
        for (std::size_t node = 0; node < network.size(); ++node) {
            for (std::size_t other = 0; other < node; ++other) {
                const auto lies_between = [&](Point third) {
                    return dot(network.places[node] - third, network.places[other] - third) < 0;
                };
                network.join(node, std::ranges::any_of(network.places, lies_between) ? node : other);
            }
        }
        return network;
    }

    static Network read_network(Setup& setup) {
        if (const std::vector<std::int64_t> sides = setup[grid]; !setup.has(file)) {
            return sides.empty()
                       ? random_network(setup)
                       : Network::grid(static_cast<std::size_t>(sides[0]), static_cast<std::size_t>(sides[1]));
        }
        const TextFile text(setup, file);
        Network network = Network::read(text);
        if (network.size() > most_nodes) {
            text.refuse(0, "routing needs a network of at most " + std::to_string(most_nodes) + " nodes");
        }
        const std::vector<std::size_t> hops = network.hops_from(0);
        if (const auto apart = std::ranges::find(hops, network.size()); apart != hops.end()) {
            text.refuse(0, "there is no way from '" + network.names[0] + "' to '" +
                               network.names[static_cast<std::size_t>(apart - hops.begin())] + "'");
        }
        return network;
    }

    [[nodiscard]] std::span<float> table(Nest nest, std::size_t node, std::size_t goal) const {
        const std::size_t degree = network_.links(node).size();
        return nest[chances_].subspan(first_links_[node] * size_ + goal * degree, degree);
    }

    void draw_traffic(Nest nest, Random& random) const {
        std::ranges::generate(nest[busy_], [&] { return random.uniform(0.01, 0.07); });
    }

    /// The tables start on the shortest paths, as they would after a while without calls.
    void begin(Nest nest, Random& random) const override {
        constexpr float doubt = 0.2F;
        draw_traffic(nest, random);
        for (std::size_t node = 0; node < size_; ++node) {
            const std::span<const Network::Link> links = network_.links(node);
            for (std::size_t goal = 0; goal < size_; ++goal) {
                const auto best = std::ranges::min_element(
                    links, {}, [&](const Network::Link& link) { return hops_[goal][link.node]; });
                std::ranges::fill(table(nest, node, goal), doubt / static_cast<float>(links.size()));
                table(nest, node, goal)[static_cast<std::size_t>(best - links.begin())] += 1 - doubt;
            }
        }
    }

    std::size_t advance(Nest nest, Random& random) const override {
        if (nest.step() == change_at_) {
            draw_traffic(nest, random);
        }
        for (std::size_t node = 0; node < size_; ++node) {
            nest[loads_][node] -= static_cast<float>(std::exchange(endings(nest, 0)[node], 0));
        }
        const std::size_t moves = has_ants_ ? move_ants(nest, random) : 0;
        float failed = 0;
        for (int calls = 0; random.chance(rate_ - calls); ++calls) {
            failed += place_call(nest, random) ? 0 : 1;
        }
        nest.set(dropped_, rate_ > 0 ? failed / rate_ : 0);
        nest[failures_] += nest[dropped_];
        nest[all_dropped_] = nest[failures_] / static_cast<float>(nest.step());
        return moves;
    }

    /// For each node, the calls through it that end so many steps from now.
    [[nodiscard]] std::span<std::uint16_t> endings(Nest nest, std::size_t later) const {
        return nest[endings_].subspan((nest.step() + later) % (endings_.size / size_) * size_, size_);
    }

    bool place_call(Nest nest, Random& random) const {
        std::vector<std::size_t>& route = nest.batch()[route_];
        route.assign(1, draw_one(nest[busy_], random));
        std::size_t goal = route[0];
        while (goal == route[0]) {
            goal = draw_one(nest[busy_], random);
        }
        const std::size_t lasts = 1 + random.below(endings_.size / size_ - 1);
        while (route.back() != goal && route.size() <= size_) {
            const std::span<float> chances = table(nest, route.back(), goal);
            route.push_back(
                network_
                    .links(route.back())[static_cast<std::size_t>(std::ranges::max_element(chances) - chances.begin())]
                    .node);
        }
        if (route.back() != goal ||
            std::ranges::any_of(route, [&](std::size_t node) { return nest[loads_][node] >= capacity_; })) {
            return false;
        }
        for (const std::size_t node : route) {
            nest[loads_][node] += 1;
            ++endings(nest, lasts)[node];
        }
        return true;
    }

    std::size_t move_ants(Nest nest, Random& random) const {
        std::size_t& count = nest[ant_count_][0];
        for (std::uint32_t node = 0; node < size_; ++node) {
            const float spare = 100 * (1 - nest[loads_][node] / capacity_);
            nest[waits_][node] = static_cast<std::uint32_t>(nest[rule_.c] * std::exp(-nest[rule_.d] * spare));
            if (count < ants_.size) {
                nest[ants_][count++] = {node, static_cast<std::uint32_t>((node + 1 + random.below(size_ - 1)) % size_),
                                        node, 0, 0};
            }
        }
        const std::size_t moves = count;
        for (std::size_t index = count; index-- > 0;) {
            Ant& ant = nest[ants_][index];
            ++ant.age;
            if (ant.wait > 0) {
                --ant.wait;
            } else if (hop(nest, ant, random); ant.node == ant.goal) {
                ant = nest[ants_][--count];
            }
        }
        return moves;
    }

    void hop(Nest nest, Ant& ant, Random& random) const {
        const std::span<const float> chances = table(nest, ant.node, ant.goal);
        const std::size_t way =
            random.chance(nest[rule_.noise]) ? random.below(chances.size()) : draw_one(chances, random);
        const std::size_t from =
            std::exchange(ant.node, static_cast<std::uint32_t>(network_.links(ant.node)[way].node));
        const float gain = nest[rule_.a] / static_cast<float>(ant.age) + nest[rule_.b];
        for (std::size_t link = 0; float& chance : table(nest, ant.node, ant.source)) {
            chance =
                std::max((chance + (network_.links(ant.node)[link++].node == from ? gain : 0)) / (1 + gain), 1e-20F);
        }
        ant.wait = nest[waits_][ant.node];
    }

    Network network_;
    std::size_t size_;
    std::vector<std::size_t> first_links_;
    std::vector<std::vector<std::size_t>> hops_;
    float capacity_;
    double rate_;
    std::size_t change_at_;
    bool has_ants_;
    Rule rule_;
    Row dropped_;
    Row all_dropped_;
    Row failures_;
    WorldArray<float> chances_;
    WorldArray<float> loads_;
    WorldArray<double> busy_;
    WorldArray<Ant> ants_;
    WorldArray<std::size_t> ant_count_;
    WorldArray<std::uint32_t> waits_;
    WorldArray<std::uint16_t> endings_;
    Scratch<std::vector<std::size_t>> route_;
};

}  // namespace

BROOD_REGISTER(Routing, "ant_routing", "Ants keep the routing tables of a congested network up to date.",
               Routing::step_count, Routing::file, Routing::grid, Routing::nodes, Routing::layout, Routing::capacity,
               Routing::rate, Routing::holding, Routing::change_at, Routing::routes, Routing::reward,
               Routing::least_reward, Routing::delay, Routing::easing, Routing::noise, Colony::step_number,
               Colony::agent_steps, Routing::dropped, Routing::all_dropped);

}  // namespace brood
