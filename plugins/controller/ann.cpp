#include "ann_layers.hpp"

#include <brood/controller.hpp>
#include <brood/drawing.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <numeric>
#include <vector>

namespace brood {
namespace {

/// A layered network. With `recurrent`, its first layer also sees its own last outputs (Jordan 1986).
class Ann final : public Controller {
public:
    static constexpr Integers hidden{
        .name = "hidden", .range = {1, 1e6}, .length = {0, 100}, .help = "The number of units in each hidden layer."};
    static constexpr Choice layers{
        .name = "layers",
        .fallback = "feedforward",
        .options = "feedforward elman gru full ctrnn",
        .help =
            "With elman or gru, each hidden layer also sees its own last values. With full or ctrnn, the hidden units "
            "and the outputs are one layer, in which each sees all."};
    static constexpr Flag recurrent{.name = "recurrent", .help = "Feed the last outputs back as further inputs."};
    static constexpr Choice activation{
        .name = "activation",
        .fallback = "tanh",
        .options = activation_names,
        .help = "Of every unit. With sigmoid, relu or step, an output of 0.5 stops a wheel and 0 reverses it."};
    static constexpr Flag bias{.name = "bias", .fallback = true, .help = "Each unit has one."};
    static constexpr Real plasticity{
        .name = "plasticity",
        .fallback = 0,
        .range = {0, 1},
        .help = "The rate at which each weight changes during an episode, by a Hebbian rule that evolves with it."};
    static constexpr Real largest_weight{
        .name = "largest_weight", .fallback = 5, .range = {0, 1e30}, .help = "The limit of a plastic weight's size."};

    explicit Ann(Setup& setup)
        : outputs_(setup.outputs()), inputs_(setup.inputs()), activation_(activation_named(setup[activation])) {
        const DenseLayer::Form form{.activation = activation_,
                                    .biased = setup[bias],
                                    .plasticity = static_cast<float>(setup[plasticity]),
                                    .largest_weight = static_cast<float>(setup[largest_weight])};
        DenseLayer::Form last_form = form;
        last_form.outputs = outputs_;
        const AnnLayer::Kind type = read_kind(setup);
        const std::vector<std::int64_t> sizes = setup[hidden];
        std::vector<Rows> sources{inputs_};
        if (setup[recurrent]) {
            sources.push_back(outputs_);
        }
        if (setup[layers] == "full" || type == AnnLayer::Kind::ctrnn) {
            layers_.emplace_back(setup, "units", type, sources,
                                 outputs_.count + std::accumulate(sizes.begin(), sizes.end(), std::int64_t{0}),
                                 last_form);
            return;
        }
        if (sizes.empty() && type != AnnLayer::Kind::plain) {
            throw InputError(fmt::format("{} layers are hidden ones, and there is none", setup[layers]),
                             setup.origin(layers), "add hidden = [4], for example");
        }
        for (const std::int64_t units : sizes) {
            layers_.emplace_back(setup, fmt::format("hidden{}", layers_.size()), type, sources, units, form);
            sources = {layers_.back().units()};
        }
        layers_.emplace_back(setup, "output", AnnLayer::Kind::plain, sources, outputs_.count, last_form);
    }

    void reset(Batch& batch) const override {
        for (const AnnLayer& layer : layers_) {
            layer.reset(batch);
        }
    }

    void step(Batch& batch) const override {
        for (const AnnLayer& layer : layers_) {
            layer.step(batch);
        }
        act(batch, activation_, layers_.back().units(), outputs_);
    }

    void step_in_c(CCode& code) const override {
        for (const AnnLayer& layer : layers_) {
            layer.step_in_c(code);
        }
        act_in_c(code, activation_, layers_.back().units(), outputs_);
    }

    void illustrate(Figures& figures, Column robot) const override {
        constexpr std::size_t most_weights_drawn = 3000;
        std::size_t count = 0;
        for (const AnnLayer& layer : layers_) {
            count += layer.parts().back().weights().cells.count;
        }
        if (count == 0 || count > most_weights_drawn) {
            return;
        }
        Graph graph{.title = "Network"};
        const Nodes nodes = add_nodes(graph, figures);
        std::vector<HeatMap> maps;
        for (const AnnLayer& layer : layers_) {
            maps.push_back(add_edges(graph, nodes, layer, robot));
        }
        figures.add(graph);
        std::ranges::move(maps, std::back_inserter(figures.charts));
    }

private:
    /// The node of each row.
    using Nodes = std::map<std::size_t, std::size_t>;

    static AnnLayer::Kind read_kind(const Settings& settings) {
        const std::map<std::string, AnnLayer::Kind> kinds{{"feedforward", AnnLayer::Kind::plain},
                                                          {"elman", AnnLayer::Kind::recurrent},
                                                          {"gru", AnnLayer::Kind::gru},
                                                          {"full", AnnLayer::Kind::recurrent},
                                                          {"ctrnn", AnnLayer::Kind::ctrnn}};
        return kinds.at(settings[layers]);
    }

    Nodes add_nodes(Graph& graph, const Figures& figures) const {
        Nodes nodes;
        const auto add = [&](Row row, const std::string& label, std::size_t depth) {
            nodes[row.index] = graph.nodes.size();
            graph.nodes.push_back({label, depth});
        };
        for (std::size_t input = 0; input < inputs_.count; ++input) {
            add(inputs_[input], figures.inputs[input], 0);
        }
        for (std::size_t output = 0; output < outputs_.count; ++output) {
            if (std::ranges::count(layers_.front().parts().back().inputs(), outputs_[output]) > 0) {
                add(outputs_[output], "last " + figures.outputs[output], 0);
            }
        }
        for (std::size_t depth = 0; depth < layers_.size(); ++depth) {
            const AnnLayer& layer = layers_[depth];
            const std::size_t outputs = depth + 1 == layers_.size() ? outputs_.count : 0;
            for (std::size_t unit = 0; unit < layer.units().count; ++unit) {
                const bool is_output = unit < outputs;
                add(layer.units()[unit],
                    is_output ? figures.outputs[unit] : fmt::format("h{}.{}", depth, unit - outputs),
                    is_output ? layers_.size() + 1 : depth + 1);
                if (unit < layer.inner().count) {
                    nodes[layer.inner()[unit].index] = graph.nodes.size() - 1;
                }
            }
        }
        return nodes;
    }

    /// Returns the same weights as a map. A GRU's gates are left out.
    HeatMap add_edges(Graph& graph, const Nodes& nodes, const AnnLayer& layer, Column robot) const {
        const auto depth = static_cast<std::size_t>(&layer - layers_.data());
        const Matrix& matrix = layer.parts().back().weights();
        std::vector<std::size_t> sources;
        for (const Row input : layer.parts().back().inputs()) {
            sources.push_back(nodes.at(input.index));
        }
        if (sources.size() < matrix.width) {
            sources.push_back(graph.nodes.size());
            graph.nodes.push_back({"bias", depth});
        }
        HeatMap map{.title = &layer == &layers_.back() ? "Weights of the outputs"
                                                       : fmt::format("Weights of hidden layer {}", depth),
                    .value_label = "weight"};
        for (const std::size_t source : sources) {
            map.columns.push_back(graph.nodes[source].label);
        }
        for (std::size_t unit = 0; unit < matrix.height; ++unit) {
            const std::size_t target = nodes.at(layer.units()[unit].index);
            map.rows.push_back(graph.nodes[target].label);
            for (std::size_t index = 0; index < sources.size(); ++index) {
                map.values.push_back(robot[matrix[unit][index]]);
                graph.edges.push_back({sources[index], target, map.values.back()});
            }
        }
        return map;
    }

    Rows outputs_;
    Rows inputs_;
    Activation activation_;
    std::vector<AnnLayer> layers_;
};

}  // namespace

BROOD_REGISTER(Ann, "ann",
               "A neural network whose weights evolve: feed-forward, recurrent, continuous in time, or plastic.",
               Ann::hidden, Ann::layers, Ann::recurrent, Ann::activation, Ann::bias, Ann::plasticity,
               Ann::largest_weight);

}  // namespace brood
