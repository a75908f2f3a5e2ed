#include "listing_names.hpp"
#include "rbn_analysis.hpp"

#include <brood/analysis.hpp>
#include <brood/c_code.hpp>
#include <brood/controller.hpp>
#include <brood/drawing.hpp>
#include <brood/slots.hpp>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <numeric>

#ifndef BROOD_RBN_CIRCUIT
#define BROOD_RBN_CIRCUIT
namespace brood {
namespace {

/// How numbers become nodes, or nodes numbers: the range is cut into 2^bits levels, which count in Gray code.
struct Coding {
    Rows numbers;
    std::vector<std::size_t> bits;
    float low;
    float high;

    [[nodiscard]] std::size_t nodes() const { return std::accumulate(bits.begin(), bits.end(), std::size_t{0}); }
};

struct Circuit {
    Coding inputs;
    Coding outputs;
    std::size_t sources;
    Matrix genes;  ///< For each node, its sources and then its truth table.
    Rows state;    ///< The nodes, of which the first are the outputs', and then the input nodes.
    Rows next;
};

}  // namespace
}  // namespace brood
#endif

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "plugins/controller/rbn.cpp"
#include <hwy/foreach_target.h>

#include <brood/simd/lanes.hpp>

HWY_BEFORE_NAMESPACE();
namespace brood::HWY_NAMESPACE {
namespace {

/// A Gray bit says which half a value is in, and the upper half then counts backwards.
HWY_INLINE void encode(const Coding& coding, Batch& batch, std::size_t node, std::size_t column) {
    for (std::size_t index = 0; index < coding.bits.size(); ++index) {
        Floats share = (load(batch[coding.numbers[index]] + column) - coding.low) / (coding.high - coding.low);
        for (std::size_t bit = 0; bit < coding.bits[index]; ++bit) {
            const Mask is_upper = share > 0.5F;
            store(one_if(is_upper), batch[Row{node++}] + column);
            share = 2.0F * choose(is_upper, 1.0F - share, share);
        }
    }
}

HWY_INLINE void decode(const Coding& coding, Batch& batch, std::size_t node, std::size_t column) {
    for (std::size_t index = 0; index < coding.bits.size(); ++index) {
        Floats level = splat(0);
        Floats digit = splat(0);
        for (std::size_t bit = 0; bit < coding.bits[index]; ++bit) {
            digit = hn::Abs(digit - load(batch[Row{node++}] + column));
            level = 2.0F * level + digit;
        }
        const auto top = static_cast<float>((1U << coding.bits[index]) - 1);
        store(coding.low + (coding.high - coding.low) * level / top, batch[coding.numbers[index]] + column);
    }
}

/// All nodes change at the same moment.
void update(const Circuit& circuit, Batch& batch) {
    const std::size_t nodes = circuit.next.count;
    for (std::size_t column = 0; column < batch.width(); column += lanes) {
        encode(circuit.inputs, batch, circuit.state.first + nodes, column);
        for (std::size_t node = 0; node < nodes; ++node) {
            const Rows genes = circuit.genes[node];
            Floats entry = splat(static_cast<float>(genes.first + circuit.sources));
            for (std::size_t source = 0; source < circuit.sources; ++source) {
                const Floats row = load(batch[genes[source]] + column) + static_cast<float>(circuit.state.first);
                entry += load_from(batch, row, column) * static_cast<float>(1U << source);
            }
            store(load_from(batch, entry, column), batch[circuit.next[node]] + column);
        }
        decode(circuit.outputs, batch, circuit.next.first, column);
    }
    batch.copy(circuit.next, circuit.state);
}

}  // namespace
}  // namespace brood::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace brood {
namespace {

HWY_EXPORT(update);

class BooleanGenes final : public SlotStructure {
public:
    static constexpr Real rewire{
        .name = "rewire",
        .fallback = 0.2,
        .range = {0, 1},
        .help = "The chance that a mutation moves a link, in place of flipping a bit of a table."};

    BooleanGenes(Setup& setup, std::size_t nodes, std::size_t input_nodes, std::size_t sources)
        : nodes_(nodes), sources_(sources), line_(sources + (std::size_t{1} << sources)), rewire_(setup[rewire]) {
        std::vector<Slot> all;
        for (std::size_t gene = 0; gene < nodes * line_; ++gene) {
            all.push_back(Slot::choice(gene % line_ < sources ? nodes + input_nodes : 2));
        }
        declare(setup, std::move(all));
    }

    [[nodiscard]] Matrix lines() const { return {genes(), nodes_, line_}; }

    void mutate(Genome& genome, Random& random) const override {
        const std::size_t gene =
            random.chance(rewire_) ? random.below(sources_) : sources_ + random.below(line_ - sources_);
        vary(genome, random.below(nodes_) * line_ + gene, random);
    }

    [[nodiscard]] Genome cross(const Genome& first, const Genome& second, Random& random) const override {
        return mix_stretches(first, second, 0, line_, random);
    }

private:
    std::size_t nodes_;
    std::size_t sources_;
    std::size_t line_;
    double rewire_;
};

/// A Boolean network as a robot's controller (Roli et al. 2011). Its nodes all start at 0.
class Rbn final : public Controller {
public:
    static constexpr std::size_t most_nodes = 64;
    static constexpr Integer nodes{.name = "nodes",
                                   .fallback = 12,
                                   .range = {1, most_nodes},
                                   .help = "With those of the outputs, but without those that the inputs set."};
    static constexpr Integer sources{
        .name = "sources", .fallback = 3, .range = {1, 8}, .help = "That each node reads."};
    static constexpr Integers input_bits{.name = "input_bits",
                                         .fallback = "[1]",
                                         .range = {1, 16},
                                         .length = {1, most_nodes},
                                         .help = "The nodes that hold an input in Gray code: for all, or for each."};
    static constexpr Reals input_range{
        .name = "input_range",
        .fallback = "[0, 1]",
        .range = {-1e30, 1e30},
        .length = {2, 2},
        .help = "What those nodes cut into equal parts. One node is 1 above the middle."};
    static constexpr Integers output_bits{.name = "output_bits",
                                          .fallback = "[1]",
                                          .range = {1, 16},
                                          .length = {1, most_nodes},
                                          .help = "The same for the outputs."};
    static constexpr Reals output_range{.name = "output_range",
                                        .fallback = "[-1, 1]",
                                        .range = {-1, 1},
                                        .length = {2, 2},
                                        .help = "The lowest and highest level of an output."};

    explicit Rbn(Setup& setup)
        : circuit_(read_circuit(setup)),
          genes_(setup, circuit_.next.count, circuit_.inputs.nodes(), circuit_.sources),
          attractors_{"attractors",
                      [this](const Analysis::Replay& replay) { return analyse(replay, attractor_table); }},
          states_{"states", [this](const Analysis::Replay& replay) { return analyse(replay, transition_table); }} {
        circuit_.genes = genes_.lines();
        setup.offer(attractors_);
        setup.offer(states_);
    }

    void step(Batch& batch) const override {
        batch.require_short_offsets();
        HWY_DYNAMIC_DISPATCH(update)(circuit_, batch);
    }

    void step_in_c(CCode& code) const override {
        const Coding& in = circuit_.inputs;
        for (std::size_t index = 0, node = circuit_.next.count; index < in.bits.size(); ++index) {
            code.add("{{\nfloat share = ({} - {}) / {};", in.numbers[index], in.low, in.high - in.low);
            for (std::size_t bit = 0; bit < in.bits[index]; ++bit) {
                code.add("{} = share > 0.5f;\nshare = 2 * fminf(share, 1 - share);", circuit_.state[node++]);
            }
            code.add("}}");
        }
        const BooleanNetwork network = network_of(code.robot());
        for (std::size_t index = 0; const BooleanNetwork::Node& node : network.nodes) {
            std::string entry = "0";
            for (std::size_t source = 0; source < node.sources.size(); ++source) {
                entry += code.text(" + {} * (int){}", 1U << source, circuit_.state[node.sources[source]]);
            }
            const std::vector<int> table(node.table.begin(), node.table.end());
            code.add(R"({} = "{}"[{}] == '1';)", circuit_.next[index++], fmt::format("{}", fmt::join(table, "")),
                     entry);
        }
        code.copy(circuit_.next, circuit_.state);
        const Coding& out = circuit_.outputs;
        for (std::size_t index = 0, node = 0; index < out.bits.size(); ++index) {
            code.add("{{\nint level = 0;");
            for (std::size_t bit = 0; bit < out.bits[index]; ++bit) {
                code.add("level = 2 * level + ((level & 1) ^ (int){});", circuit_.next[node++]);
            }
            code.add("{} = {} + {} * (float)level / {};\n}}", out.numbers[index], out.low, out.high - out.low,
                     (1U << out.bits[index]) - 1);
        }
    }

    void illustrate(Figures& figures, Column robot) const override {
        std::vector<std::string> names = node_names(circuit_.outputs, figures.outputs);
        while (names.size() < circuit_.next.count) {
            names.push_back(fmt::format("n{}", names.size()));
        }
        std::ranges::copy(node_names(circuit_.inputs, plain_names(figures.inputs, "in")), std::back_inserter(names));
        std::string text =
            "# A table has an entry for each value of the sources, of which the first is the lowest bit.\n";
        text += legend(figures.inputs, "in");
        const BooleanNetwork network = network_of(robot);
        for (std::size_t node = 0; node < network.nodes.size(); ++node) {
            std::vector<std::string> read;
            for (const std::size_t source : network.nodes[node].sources) {
                read.push_back(names[source]);
            }
            const std::vector<int> table(network.nodes[node].table.begin(), network.nodes[node].table.end());
            text += fmt::format("{} = {}[{}]\n", names[node], fmt::join(table, ""), fmt::join(read, ", "));
        }
        figures.add(Listing{"Boolean network", text});
    }

private:
    static Coding read_coding(const Settings& settings, Rows numbers, const Integers& bits, const Reals& range) {
        const std::vector<std::int64_t> counts = settings[bits];
        if (counts.size() != 1 && counts.size() != numbers.count) {
            throw InputError(fmt::format("{} needs one number, or {}", bits.name, numbers.count),
                             settings.origin(bits));
        }
        const auto [low, high] = read_range(settings, range);
        Coding coding{numbers, {counts.begin(), counts.end()}, static_cast<float>(low), static_cast<float>(high)};
        if (coding.low == coding.high) {
            throw InputError(fmt::format("{} must have two different ends", range.name), settings.origin(range));
        }
        coding.bits.resize(numbers.count, coding.bits.front());
        return coding;
    }

    static Circuit read_circuit(Setup& setup) {
        const Coding in = read_coding(setup, setup.inputs(), input_bits, input_range);
        const Coding out = read_coding(setup, setup.outputs(), output_bits, output_range);
        const std::size_t count = setup.count(nodes);
        if (count < out.nodes()) {
            throw InputError(fmt::format("the outputs alone take {} nodes", out.nodes()), setup.origin(nodes));
        }
        if (count + in.nodes() > most_nodes) {
            throw InputError(fmt::format("{} nodes and {} for the inputs are more than the limit of {}", count,
                                         in.nodes(), most_nodes),
                             setup.origin(nodes), "choose fewer with controller.inputs");
        }
        return {.inputs = in,
                .outputs = out,
                .sources = setup.count(sources),
                .genes = {},
                .state = setup.state(count + in.nodes()),
                .next = setup.state(count)};
    }

    static std::vector<std::string> node_names(const Coding& coding, const std::vector<std::string>& numbers) {
        std::vector<std::string> names;
        for (std::size_t index = 0; index < numbers.size(); ++index) {
            for (std::size_t bit = 0; bit < coding.bits[index]; ++bit) {
                names.push_back(coding.bits[index] == 1 ? numbers[index] : fmt::format("{}:{}", numbers[index], bit));
            }
        }
        return names;
    }

    [[nodiscard]] BooleanNetwork network_of(Column robot) const {
        BooleanNetwork network{{}, circuit_.inputs.nodes(), circuit_.outputs.nodes()};
        for (std::size_t index = 0; index < circuit_.genes.height; ++index) {
            BooleanNetwork::Node& node = network.nodes.emplace_back();
            for (const Row gene : circuit_.genes[index].each()) {
                if (node.sources.size() < circuit_.sources) {
                    node.sources.push_back(static_cast<std::size_t>(robot[gene]));
                } else {
                    node.table.push_back(robot[gene] != 0);
                }
            }
        }
        return network;
    }

    /// It follows the first robot of each trial.
    [[nodiscard]] std::string analyse(const Analysis::Replay& replay, decltype(attractor_table)& table) const {
        BooleanNetwork network;
        std::vector<Trajectory> trajectories;
        replay([&](Batch& batch) {
            const Column robot(batch, 0);
            if (batch.step() == 1) {
                network = network_of(robot);
                trajectories.emplace_back();
            }
            BooleanNetwork::State& state = trajectories.back().emplace_back();
            for (std::size_t node = 0; node < circuit_.state.count; ++node) {
                state |= static_cast<BooleanNetwork::State>(robot[circuit_.state[node]]) << node;
            }
        });
        return table(network, trajectories);
    }

    Circuit circuit_;
    BooleanGenes genes_;
    Analysis attractors_;
    Analysis states_;
};

}  // namespace

BROOD_REGISTER(Rbn, "rbn", "A Boolean network, whose truth tables and links evolve.", Rbn::nodes, Rbn::sources,
               Rbn::input_bits, Rbn::input_range, Rbn::output_bits, Rbn::output_range, BooleanGenes::rewire);

}  // namespace brood
#endif
