#include "rbn_analysis.hpp"

#include <brood/error.hpp>
#include <brood/random.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>
#include <unordered_map>

namespace brood {
namespace {

using State = BooleanNetwork::State;

std::string bits_of(State state, std::size_t first, std::size_t count) {
    std::string text;
    for (std::size_t bit = first; bit < first + count; ++bit) {
        text += (state >> bit & 1U) != 0 ? '1' : '0';
    }
    return text;
}

/// Finds the cycle that a state falls into while its inputs stay as they are. Cycles whose own nodes do the same under
/// different inputs are one attractor. They are numbered as they are found.
class Basins {
public:
    explicit Basins(const BooleanNetwork& network) : network_(&network) {}

    std::size_t attractor_of(State start) {
        constexpr std::size_t most_states = 10'000'000;
        constexpr std::size_t on_the_way = -1;
        std::vector<State> path;
        State state = start;
        while (known_.try_emplace(state, on_the_way).second) {
            if (known_.size() > most_states) {
                throw InputError(
                    fmt::format("the network is too chaotic to analyse: it has passed {} states", most_states));
            }
            path.push_back(state);
            state = network_->next(state);
        }
        const std::size_t found =
            known_[state] != on_the_way ? known_[state] : add({std::ranges::find(path, state), path.end()});
        for (const State passed : path) {
            known_[passed] = found;
        }
        return found;
    }

    [[nodiscard]] const std::vector<State>& cycle(std::size_t attractor) const { return cycles_[attractor]; }

private:
    std::size_t add(std::vector<State> states) {
        for (State& state : states) {
            state &= ~State{0} >> (64 - network_->nodes.size());
        }
        std::ranges::rotate(states, std::ranges::min_element(states));
        const auto [place, is_new] = numbers_.try_emplace(states, cycles_.size());
        if (is_new) {
            cycles_.push_back(states);
        }
        return place->second;
    }

    const BooleanNetwork* network_;
    std::unordered_map<State, std::size_t> known_;
    std::map<std::vector<State>, std::size_t> numbers_;
    std::vector<std::vector<State>> cycles_;
};

/// The first few steps of a cycle.
std::string outputs_of(const std::vector<State>& cycle, const BooleanNetwork& network) {
    constexpr std::size_t most_shown = 12;
    std::string text;
    for (const State state : std::span(cycle).first(std::min(cycle.size(), most_shown))) {
        text += (text.empty() ? "[" : " ") + bits_of(state, 0, network.output_nodes);
    }
    return text + (cycle.size() > most_shown ? " ...]" : "]");
}

}  // namespace

State BooleanNetwork::next(State state) const {
    State after = input_nodes > 0 ? state >> nodes.size() << nodes.size() : 0;
    for (std::size_t index = 0; index < nodes.size(); ++index) {
        std::size_t row = 0;
        for (std::size_t source = 0; source < nodes[index].sources.size(); ++source) {
            row |= (state >> nodes[index].sources[source] & 1U) << source;
        }
        after |= (nodes[index].table[row] ? State{1} : State{0}) << index;
    }
    return after;
}

std::string attractor_table(const BooleanNetwork& network, std::span<const Trajectory> trajectories) {
    constexpr std::size_t most_inputs = 64;
    constexpr std::size_t exhaustive_nodes = 16;
    constexpr std::size_t samples = 2000;
    const std::size_t nodes = network.nodes.size();
    Basins basins(network);
    std::map<State, std::map<std::size_t, double>> visits;
    std::map<State, double> steps_with;
    double steps = 0;
    for (const Trajectory& trajectory : trajectories) {
        for (const State state : trajectory) {
            const State input = network.input_nodes > 0 ? state >> nodes << nodes : 0;
            ++visits[input][basins.attractor_of(state)];
            ++steps_with[input];
            ++steps;
        }
    }
    std::vector<std::pair<State, double>> inputs(steps_with.begin(), steps_with.end());
    std::ranges::stable_sort(inputs, std::greater{}, &std::pair<State, double>::second);
    inputs.resize(std::min(inputs.size(), most_inputs));

    const std::size_t starts = nodes <= exhaustive_nodes ? std::size_t{1} << nodes : samples;
    std::string text = "input_nodes,attractor,period,output_nodes,basin,time\n";
    Random random{Seed()};
    for (const auto& [input, count] : inputs) {
        std::map<std::size_t, double> sizes;
        for (std::size_t start = 0; start < starts; ++start) {
            ++sizes[basins.attractor_of(input | (nodes <= exhaustive_nodes ? start : random() >> (64 - nodes)))];
        }
        for (const auto& [attractor, visited] : visits[input]) {
            sizes.try_emplace(attractor, 0);
        }
        for (const auto& [attractor, size] : sizes) {
            text += fmt::format("[{}],{},{},{},{:.4g},{:.4g}\n", bits_of(input, nodes, network.input_nodes), attractor,
                                basins.cycle(attractor).size(), outputs_of(basins.cycle(attractor), network),
                                size / static_cast<double>(starts), visits[input][attractor] / steps);
        }
    }
    return text;
}

std::string transition_table(const BooleanNetwork& network, std::span<const Trajectory> trajectories) {
    struct Passage {
        double count = 0;
        std::set<std::string> inputs;
    };
    Basins basins(network);
    std::map<std::pair<std::size_t, std::size_t>, Passage> passages;
    std::map<std::size_t, double> steps_in;
    for (const Trajectory& trajectory : trajectories) {
        for (std::size_t step = 0; step < trajectory.size(); ++step) {
            const std::size_t from = basins.attractor_of(trajectory[step]);
            if (step + 1 < trajectory.size()) {
                Passage& passage = passages[{from, basins.attractor_of(trajectory[step + 1])}];
                passage.inputs.insert(bits_of(trajectory[step + 1], network.nodes.size(), network.input_nodes));
                ++passage.count;
                ++steps_in[from];
            }
        }
    }
    std::string text = "from,output_nodes,to,chance,steps,input_nodes\n";
    for (const auto& [ends, passage] : passages) {
        std::string inputs;
        for (const std::string& input : passage.inputs) {
            inputs += (inputs.empty() ? "" : " ") + input;
        }
        text += fmt::format("{},{},{},{:.4g},{},[{}]\n", ends.first, outputs_of(basins.cycle(ends.first), network),
                            ends.second, passage.count / steps_in[ends.first], passage.count, inputs);
    }
    return text;
}

}  // namespace brood
