// Every robot's network has a shape of its own. Laid out as one full matrix that is mostly zeros, they can still all be
// stepped together, and only the corner that the largest of them uses is read.

#include "neat_genome.hpp"

#include <brood/controller.hpp>
#include <brood/drawing.hpp>
#include <brood/neurons.hpp>

#include <fmt/core.h>

#ifndef BROOD_NEAT_NETWORK
#define BROOD_NEAT_NETWORK
namespace brood {
namespace {

constexpr float steepness = 4.9F;

struct Network {
    NeatStructure::Shape shape;
    Rows inputs;
    Rows nodes;  ///< The outputs, then the hidden nodes.
    Row hidden_count;
    Matrix lines;
};

}  // namespace
}  // namespace brood
#endif

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "plugins/controller/neat.cpp"
#include <hwy/foreach_target.h>

#include <brood/simd/math.hpp>

HWY_BEFORE_NAMESPACE();
namespace brood::HWY_NAMESPACE {
namespace {

/// Adds up a formula of each weight and what it hears, but for the bias.
template <class Formula>
HWY_INLINE Floats sum_over_links(const Network& network, const Batch& batch, Rows line, std::size_t nodes,
                                 std::size_t column, Formula formula) {
    Floats sum = splat(0);
    for (std::size_t input = 0; input < network.inputs.count; ++input) {
        sum += formula(load(batch[line[input]] + column), load(batch[network.inputs[input]] + column));
    }
    for (std::size_t node = 0; node < nodes; ++node) {
        sum += formula(load(batch[line[network.shape.first_output() + node]] + column),
                       load(batch[network.nodes[node]] + column));
    }
    return sum;
}

HWY_INLINE void fire(const Network& network, Batch& batch, std::size_t node, std::size_t nodes, std::size_t column) {
    const Rows line = network.lines[node];
    const Floats bias = load(batch[line[network.shape.bias()]] + column);
    const auto product = [](Floats weight, Floats heard) HWY_ATTR { return weight * heard; };
    Floats value = sigmoid(steepness * (sum_over_links(network, batch, line, nodes, column, product) + bias));
    if (const Mask is_radial = load(batch[line[line.count - 1]] + column) > 0.0F; any(is_radial)) {
        // Its weights are a centre, and its bias says how sharply it falls off round that.
        const auto square = [](Floats weight, Floats heard) HWY_ATTR {
            return or_zero(hn::Abs(weight) > 0.0F, (heard - weight) * (heard - weight));
        };
        value =
            choose(is_radial, exp(-(bias * bias) * sum_over_links(network, batch, line, nodes, column, square)), value);
    }
    store(value, batch[network.nodes[node]] + column);
}

void think(const Network& network, Batch& batch) {
    const std::size_t outputs = network.shape.outputs;
    for (std::size_t column = 0; column < batch.width(); column += lanes) {
        const float* counts = batch[network.hidden_count] + column;
        const std::size_t nodes = outputs + static_cast<std::size_t>(*std::max_element(counts, counts + lanes));
        for (std::size_t turn = 0; turn < nodes; ++turn) {
            // The outputs fire last.
            fire(network, batch, (turn + outputs) % nodes, nodes, column);
        }
    }
}

}  // namespace
}  // namespace brood::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace brood {
namespace {

HWY_EXPORT(think);

class Neat final : public Controller {
public:
    explicit Neat(Setup& setup) : outputs_(setup.outputs()), structure_(setup, setup.inputs().count, outputs_.count) {
        if (outputs_.count == 0) {
            throw InputError("neat needs a task that takes outputs", setup.origin());
        }
        const NeatStructure::Shape& shape = structure_.shape();
        network_ = {.shape = shape,
                    .inputs = setup.inputs(),
                    .nodes = setup.state(shape.outputs + shape.hidden),
                    .hidden_count = setup.genes("hidden", 1)[0],
                    .lines = setup.genes("links", shape.outputs + shape.hidden, shape.line_length())};
        setup.offer<Structure>(structure_);
    }

    void step(Batch& batch) const override {
        HWY_DYNAMIC_DISPATCH(think)(network_, batch);
        act(batch, Activation::sigmoid, network_.nodes, outputs_);
    }

    void step_in_c(CCode& code) const override {
        const std::size_t nodes = outputs_.count + static_cast<std::size_t>(code.robot()[network_.hidden_count]);
        for (std::size_t turn = 0; turn < nodes; ++turn) {
            fire_in_c(code, (turn + outputs_.count) % nodes, nodes);
        }
        act_in_c(code, Activation::sigmoid, network_.nodes, outputs_);
    }

    void illustrate(Figures& figures, Column robot) const override {
        const NeatStructure::Shape& shape = network_.shape;
        const auto hidden = static_cast<std::size_t>(robot[network_.hidden_count]);
        Graph graph{.title = "Network"};
        for (const std::string& input : figures.inputs) {
            graph.nodes.push_back({input, 0});
        }
        graph.nodes.push_back({"bias", 0});
        for (const std::string& output : figures.outputs) {
            graph.nodes.push_back({output, hidden + 1});
        }
        for (std::size_t node = 0; node < hidden; ++node) {
            const bool is_radial = robot[network_.lines[shape.outputs + node][shape.line_length() - 1]] != 0;
            graph.nodes.push_back({fmt::format("{}{}", is_radial ? "r" : "h", node), 1});
        }
        for (std::size_t to = shape.first_output(); to < graph.nodes.size(); ++to) {
            for (std::size_t from = 0; from < graph.nodes.size(); ++from) {
                const float weight = robot[network_.lines[to - shape.first_output()][from]];
                if (weight != 0) {
                    graph.edges.push_back({from, to, weight});
                }
                if (weight != 0 && from >= shape.first_hidden() && from < to) {
                    graph.nodes[to].layer = std::max(graph.nodes[to].layer, graph.nodes[from].layer + 1);
                }
            }
        }
        figures.add(graph);
    }

private:
    void fire_in_c(CCode& code, std::size_t node, std::size_t nodes) const {
        const Rows line = network_.lines[node];
        const bool is_radial = code.robot()[line[line.count - 1]] > 0;
        std::string sum = "0";
        for (std::size_t source = 0; source < network_.inputs.count + nodes; ++source) {
            const bool is_input = source < network_.inputs.count;
            const std::size_t place = source - (is_input ? 0 : network_.inputs.count);
            const float weight = code.robot()[line[is_input ? place : network_.shape.first_output() + place]];
            const Row heard = is_input ? network_.inputs[place] : network_.nodes[place];
            sum += weight == 0 ? ""
                               : code.text(is_radial ? " + ({1} - {0}) * ({1} - {0})" : " + {0} * {1}", weight, heard);
        }
        const float bias = code.robot()[line[network_.shape.bias()]];
        code.add("{} = {};", network_.nodes[node],
                 is_radial ? code.text("expf({} * ({}))", -bias * bias, sum)
                           : activated_in_c(Activation::sigmoid, code.text("{} * ({} + {})", steepness, sum, bias)));
    }

    Rows outputs_;
    NeatStructure structure_;
    Network network_{};
};

}  // namespace

BROOD_REGISTER(Neat, "neat", "A neural network that starts with no hidden node, and grows nodes and links.",
               NeatStructure::recurrent, NeatStructure::most_hidden, NeatStructure::add_node, NeatStructure::add_radial,
               NeatStructure::add_link, NeatStructure::change_weights, NeatStructure::step,
               NeatStructure::weight_distance);

}  // namespace brood
#endif
