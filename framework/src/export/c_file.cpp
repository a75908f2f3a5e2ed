#include "export/export.hpp"

#include "run/config.hpp"
#include "run/episodes.hpp"

#include <brood/c_code.hpp>
#include <brood/version.hpp>

#include <fmt/format.h>

#include <algorithm>

namespace brood {
namespace {

constexpr std::string_view outline =
    R"(/* A robot's controller, exported by brood {version}. It is C99, and needs only the maths library.
 *
 * Call brood_reset once, and then brood_step {pace}, with the inputs scaled as in a trace.
 * Each output is from -1 to 1.{body} */

#include <math.h>
#include <stdint.h>
#include <string.h>

enum {{
{inputs}brood_input_count
}};

enum {{
{outputs}brood_output_count
}};

typedef struct {{
float variables[{size}];
uint32_t steps;
uint32_t seed;
}} brood_state;

{functions}/* Give each robot its own seed. Only a controller that makes random choices uses it. */
void brood_reset(brood_state *state, uint32_t seed) {{
float *const v = state->variables;
memset(state, 0, sizeof *state);
state->seed = seed;
(void)v;
{reset}}}

void brood_step(brood_state *state, const float *inputs, float *outputs) {{
float *const v = state->variables;
const uint32_t step = ++state->steps;
(void)inputs;
(void)step;

{reading}
{thinking}
{acting}}}
)";

std::string indented(std::string_view code) {
    std::string text;
    std::size_t depth = 0;
    for (std::size_t end = 0; !code.empty(); code.remove_prefix(end + 1)) {
        end = code.find('\n');
        const std::string_view line = code.substr(0, end);
        depth -= line.starts_with('}') && depth > 0 ? 1 : 0;
        text += fmt::format("{:{}}{}\n", "", line.empty() ? 0 : 4 * depth, line);
        depth += line.ends_with('{') ? 1 : 0;
    }
    return text;
}

std::string pace_of(const Experiment& experiment) {
    const Value* seconds = experiment.config.find(keys::task.name)->find("dt");
    return seconds == nullptr ? "for each step" : fmt::format("every {} s", seconds->real);
}

/// The controller may work only on the body that evolved with it.
std::string body_of(const Team& team, const Blueprint& blueprint, Column robot) {
    std::string text;
    for (const GeneBlock& block : std::span(team.genes).first(team.body_genes)) {
        if (const auto signal = std::ranges::find(blueprint.signals, block.name, &NamedSignal::name);
            signal != blueprint.signals.end()) {
            text += fmt::format("\n * It evolved together with {} = {}.", block.name, robot[signal->rows[0]]);
        }
    }
    return text;
}

/// What the world writes, the robot's own software must. An evolved parameter is a constant by now.
bool is_input(const NamedSignal& signal, const Team& team) {
    const auto is_gene = [&](const GeneBlock& block) { return block.name == signal.name; };
    return !signal.is_the_controllers() && std::ranges::none_of(team.genes, is_gene);
}

/// `previous(SIGNAL)` is a further row, which the episode loop keeps up to date.
void remember_signals(CCode& code, const Blueprint& blueprint, std::string_view condition) {
    for (const auto& [signal, earlier] : blueprint.earlier) {
        if (std::ranges::count(code.variables(), earlier) > 0) {
            code.add("{}{} = {};", condition, earlier, Row{signal});
        }
    }
}

}  // namespace

std::string c_file(const Experiment& experiment, const Lineup& lineup, std::size_t robot) {
    EpisodeRunner runner(experiment);
    runner.start(lineup, Seed());
    const Blueprint& blueprint = runner.experiment().blueprint;
    const Team& team = runner.experiment().team_of(robot);
    CCode code({runner.batch(), robot});

    team.wiring.feed_in_c(code);
    team.controller->step_in_c(code);
    remember_signals(code, blueprint, "");
    const std::string thinking = code.take_statements();

    std::string outputs;
    team.wiring.deliver_in_c(code);
    for (std::size_t index = 0; index < team.wiring.choices.size(); ++index) {
        outputs += fmt::format("brood_out_{},\n", team.wiring.choice_names[index]);
        code.add("outputs[brood_out_{}] = {};", team.wiring.choice_names[index], team.wiring.choices[index]);
    }
    const std::string acting = code.take_statements();

    std::string inputs;
    std::vector<Row> kept = code.variables();
    for (const NamedSignal& signal : blueprint.signals) {
        for (std::size_t offset = 0; offset < signal.rows.count && is_input(signal, team); ++offset) {
            if (std::erase(kept, signal.rows[offset]) > 0) {
                inputs += fmt::format("brood_in_{},\n", signal.row_name(offset));
                code.add("{} = inputs[brood_in_{}];", signal.rows[offset], signal.row_name(offset));
            }
        }
    }
    remember_signals(code, blueprint, "if (step == 1) ");
    const std::string reading = code.take_statements();

    for (const Row row : kept) {
        if (code.robot()[row] != 0) {
            code.add("{} = {};", row, code.robot()[row]);
        }
    }
    std::string functions;
    for (const std::string& function : code.functions()) {
        functions += function + "\n\n";
    }
    return indented(
        fmt::format(fmt::runtime(outline), fmt::arg("version", version), fmt::arg("pace", pace_of(experiment)),
                    fmt::arg("body", body_of(team, blueprint, code.robot())), fmt::arg("inputs", inputs),
                    fmt::arg("outputs", outputs), fmt::arg("size", std::max<std::size_t>(code.variables().size(), 1)),
                    fmt::arg("functions", functions), fmt::arg("reset", code.take_statements()),
                    fmt::arg("reading", reading), fmt::arg("thinking", thinking), fmt::arg("acting", acting)));
}

}  // namespace brood
