#include "export/export.hpp"

#include "config/value_json.hpp"
#include "run/config.hpp"
#include "run/episodes.hpp"

#include <brood/drawing.hpp>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

namespace brood {
namespace {

using Json = nlohmann::ordered_json;

/// A list, or for a matrix a list of its lines.
Json values_of(const GeneBlock& block, Column robot) {
    Json lines = Json::array();
    for (std::size_t gene = 0; gene < block.rows.count; ++gene) {
        lines[gene / block.line_length].push_back(robot[block.rows[gene]]);
    }
    return lines.size() == 1 ? lines[0] : lines;
}

std::vector<Chart> charts_of(const Team& team, Column robot) {
    std::vector<Chart> charts;
    illustrate_controller(*team.controller, team.wiring, "", robot, charts);
    return charts;
}

/// Graphviz reads a string of JSON as the same text.
std::string quoted(const std::string& text) {
    return Json(text).dump();
}

std::string dot_of(const Graph& graph) {
    std::string text = fmt::format("digraph {} {{\n    rankdir=LR\n", quoted(graph.title));
    for (std::size_t node = 0; node < graph.nodes.size(); ++node) {
        text += fmt::format("    {} [label={}]\n", node, quoted(graph.nodes[node].label));
    }
    for (const Graph::Edge& edge : graph.edges) {
        text += fmt::format("    {} -> {} [label=\"{:.3g}\"]\n", edge.from, edge.to, edge.weight);
    }
    return text + "}\n";
}

}  // namespace

std::string controller_json(const Experiment& experiment, const Lineup& lineup, std::size_t robot) {
    EpisodeRunner runner(experiment);
    runner.start(lineup, Seed());
    const Column column(runner.batch(), robot);
    const Team& team = runner.experiment().team_of(robot);
    const Value* own = team.name.empty()
                           ? nullptr
                           : experiment.config.find(keys::teams.name)->find(team.name)->find(keys::controller.name);
    Json json{{"controller",
               json_of(own == nullptr || own->is(Value::Type::unset) ? *experiment.config.find(keys::controller.name)
                                                                     : *own)},
              {"inputs", team.wiring.input_names},
              {"outputs", team.wiring.output_names},
              {"parameters", Json::object()}};
    for (const GeneBlock& block : team.genes) {
        // A gene of `[parameters]` is scaled to its range, and its signal has the result.
        const std::vector<NamedSignal>& signals = runner.experiment().blueprint.signals;
        const auto signal = std::ranges::find(signals, block.name, &NamedSignal::name);
        const bool is_scaled = signal != signals.end() && signal->provider == nullptr;
        json["parameters"][block.name] = is_scaled ? Json(column[signal->rows[0]]) : values_of(block, column);
    }
    for (const FrozenPart& part : runner.experiment().blueprint.frozen) {
        if (&experiment.teams[part.team] == &team) {
            json["frozen"][part.path] = part.values;
        }
    }
    for (const Chart& chart : charts_of(team, column)) {
        if (const auto* listing = std::get_if<Listing>(&chart); listing != nullptr && listing->format == "text") {
            json["listings"][listing->title] = listing->text;
        }
    }
    return json.dump(2) + '\n';
}

std::string controller_dot(const Experiment& experiment, const Lineup& lineup, std::size_t robot) {
    EpisodeRunner runner(experiment);
    runner.start(lineup, Seed());
    std::string text;
    for (const Chart& chart : charts_of(runner.experiment().team_of(robot), {runner.batch(), robot})) {
        if (const auto* graph = std::get_if<Graph>(&chart)) {
            text += dot_of(*graph);
        } else if (const auto* listing = std::get_if<Listing>(&chart); listing != nullptr && listing->format == "dot") {
            text += listing->text;
        }
    }
    return text;
}

}  // namespace brood
