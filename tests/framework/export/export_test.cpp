#include "export/export.hpp"

#include "run/config.hpp"
#include "run/episodes.hpp"
#include "support/command.hpp"
#include "support/components.hpp"
#include "support/process.hpp"
#include "support/shipped.hpp"

#include <fmt/core.h>

#include <regex>
#include <sstream>

namespace brood::test {
namespace {

constexpr const char* strict = "-std=c99 -pedantic -Wall -Wextra -Wdouble-promotion -Werror";

// It reads a seed and then lines of inputs, and prints lines of outputs.
constexpr const char* driver = R"(#include "controller.c"
#include <stdio.h>
int main(void) {
    brood_state state;
    float inputs[brood_input_count + 1], outputs[brood_output_count];
    unsigned number;
    if (scanf("%u", &number) != 1) return 1;
    brood_reset(&state, number);
    while (scanf("%u", &number) == 1) {
        for (int i = 0; i < brood_input_count; ++i) if (scanf("%f", &inputs[i]) != 1) return 1;
        brood_step(&state, inputs, outputs);
        for (int i = 0; i < brood_output_count; ++i) printf("%.9g ", (double)outputs[i]);
    }
    return 0;
}
)";

/// The rows that the file's enumerators stand for.
std::vector<Row> rows_named(const std::string& file, const std::string& prefix, const Blueprint& blueprint) {
    std::vector<Row> rows;
    const std::regex enumerator(" " + prefix + "(\\w+),\n");
    for (auto found = std::sregex_iterator(file.begin(), file.end(), enumerator); found != std::sregex_iterator();
         ++found) {
        for (const NamedSignal& signal : blueprint.signals) {
            for (std::size_t offset = 0; offset < signal.rows.count; ++offset) {
                rows.insert(rows.end(), signal.row_name(offset) == (*found)[1] ? 1 : 0, signal.rows[offset]);
            }
        }
    }
    return rows;
}

/// Feeds the compiled file what the robot sensed in an episode. Returns how much its outputs varied.
double check_against_trace(const Experiment& experiment, std::uint64_t seed, std::size_t steps) {
    Random random{Seed{seed}};
    Lineup lineup = experiment.draw(random);
    const std::size_t robot = experiment.blueprint.robots - 1;
    if (const Team& team = experiment.lead(); team.has_structure) {
        for (int mutation = 0; mutation < 30; ++mutation) {
            static_cast<const Structure*>(
                std::ranges::find(team.capabilities, std::type_index(typeid(Structure)), &Blueprint::Capability::type)
                    ->object)
                ->mutate(lineup[0], random);
        }
    }
    const std::string file = c_file(experiment, lineup, robot);
    const std::vector<Row> inputs = rows_named(file, "brood_in_", experiment.blueprint);
    const std::vector<Row> outputs = rows_named(file, "brood_out_", experiment.blueprint);

    EpisodeRunner runner(experiment);
    runner.start(lineup, Seed(seed));
    const Column column(runner.batch(), robot);
    std::string sensed = fmt::format("{}\n", runner.batch().noise_keys()[robot]);
    std::vector<double> expected;
    for (std::size_t step = 0; step < steps; ++step) {
        sensed += fmt::format("\n{}", step);
        std::ranges::for_each(inputs, [&](Row row) { sensed += fmt::format(" {}", column[row]); });
        runner.step();
        std::ranges::for_each(outputs, [&](Row row) { expected.push_back(column[row]); });
    }
    write("controller.c", file);
    write("driver.c", driver);
    write("sensed", sensed);
    const Reply reply = Process(fmt::format("(cc {} driver.c -lm && ./a.out < sensed > acted)", strict)).wait();
    REQUIRE_MESSAGE(reply.status == 0, reply.log);
    std::istringstream acted(contents("acted"));
    for (std::size_t index = 0; index < expected.size(); ++index) {
        double output = NAN;
        acted >> output;
        REQUIRE_MESSAGE(std::abs(output - expected[index]) < 1e-3, "output ", index, " of seed ", seed);
    }
    return deviation_of(expected);
}

void check_export(const std::string& config, const Words& overrides, int seeds = 3, std::size_t steps = 60) {
    const std::string last = overrides.empty() ? config : overrides.back();
    CAPTURE(last);
    const auto experiment = build(find_config(config).text, overrides);
    double variety = 0;
    for (int seed = 1; seed <= seeds; ++seed) {
        variety += check_against_trace(*experiment, seed, steps);
    }
    CHECK(variety > 0);
}

TEST_CASE("every controller in C does as it does in brood") {
    const Sandbox sandbox;
    const Words tested{"ann", "batch_perceptron", "braitenberg", "constant", "emergent_modular", "formula", "fsm",
                       "gep", "hierarchy",        "modular",     "neat",     "program",          "q_table", "rbn"};
    for (const Entry& entry : registry().entries()) {
        CHECK(
            (entry.kind->name != "controller" || !entry.plugin.empty() || std::ranges::count(tested, entry.name) == 1));
    }
    const std::string formulas =
        "type='formula', outputs=['sin(time) * sign(x - 0.5) + log(1 + y) % 0.3 - atan2(y, x) / 4 + round(-time) "
        "/ 9', "
        "'if(not x > 0.4 or y <= 0.5 and time != 1, pow(x, y), -tan(y)) * sigmoid(-2) * exp(-sqrt(ceil(time)))']";
    const std::string hierarchy =
        "type='hierarchy', arbitrator={recurrent=true, inputs='sin(time * 3)'}, primitives=[{type='ann'}, "
        "{type='braitenberg', inputs='x', weights=[1,-1]}]";
    const std::string all =
        "instructions=['copy','add','sub','mul','div','min','max','less','if','abs','sin','cos','tanh']";
    for (const std::string& controller :
         Words{"type='ann', hidden=[3,2], recurrent=true",
               "hidden=[3], layers='elman', activation='sigmoid'",
               "hidden=[3], layers='gru'",
               "hidden=[2], layers='ctrnn'",
               "hidden=[2], layers='full', activation='relu'",
               "hidden=[2], activation='step'",
               "activation='linear', bias=false",
               "plasticity=0.05",
               "type='batch_perceptron'",
               "type='braitenberg'",
               "type='constant', outputs=[0.5,-1]",
               "type='emergent_modular'",
               "type='neat', add_node=0.3, add_radial=0.2, add_link=0.5, recurrent=true",
               "type='program', memory=true, " + all,
               "type='gep', " + all,
               "type='gep', regulatory=false",
               "type='rbn', input_bits=2, output_bits=3",
               "inputs=['motor', 'light - previous(light)', 'argmax(light)']",
               formulas,
               "type='modular', modules=[{type='ann', drives='motor_0'}, {type='braitenberg', drives='motor_1'}]",
               hierarchy}) {
        check_export("phototaxis", {"controller={" + controller + "}"});
    }
    check_export("automode_foraging", {"controller.first_states=4"}, 12, 600);
    check_export("transport", {}, 3, 1500);
    check_export("predator_prey_vision", {});
}

TEST_CASE("an exported champion fits a Cortex-M4, and needs no heap") {
    const Sandbox sandbox;
    run_in("run", "looping_maze", {"stop.generations=2"});
    write("controller.c", output_of({"export", "run", "--format", "c"}));
    const Reply reply =
        Process(fmt::format("(arm-none-eabi-gcc {} -Os -mcpu=cortex-m4 -mfloat-abi=hard -mfpu=fpv4-sp-d16 -c "
                            "controller.c && arm-none-eabi-size controller.o > size && "
                            "arm-none-eabi-nm --undefined-only --just-symbols controller.o > needs)",
                            strict))
            .wait();
    REQUIRE_MESSAGE(reply.status == 0, reply.log);
    MESSAGE(contents("size"));
    CHECK(std::stoi(split(contents("size"), '\n').at(1)) < 2000);
    CHECK(contents("needs") == "fmaxf\nfminf\nmemset\ntanhf\n");
}

TEST_CASE("a controller with no form in C is refused by name") {
    const Sandbox sandbox;
    const auto experiment = build(quiet_robot, {"controller.type=simple_perceptron"});
    Random random{Seed{1}};
    CHECK_THROWS_WITH(c_file(*experiment, experiment->draw(random), 0), doctest::Contains("simple_perceptron"));
    check_mentions(command({"export", "flocking", "--format", "c", "--robot", "999"}).log, {"no robot 999"});
}

TEST_CASE("JSON and dot have the structure and the parameters") {
    const Words small{R"(controller={inputs=['x', 'y'], weights=[0,1,2,3,4,5]})"};
    const auto json = nlohmann::json::parse(output_of({"export", "phototaxis", "--format", "json"}, small));
    CHECK(json.at("parameters").at("output") == nlohmann::json{{0, 1, 2}, {3, 4, 5}});
    CHECK(json.at("inputs") == nlohmann::json{"x", "y"});
    CHECK(json.at("controller").at("activation") == "tanh");
    check_mentions(output_of({"export", "phototaxis", "--format", "dot"}, small),
                   {"1 [label=\"y\"]", "1 -> 3 [label=\"4\"]"});
    check_mentions(
        output_of({"export", "automode_foraging", "--format", "dot"},
                  {"controller.machine=--nstates 2 --s0 1 --n0 1 --n0x0 0 --c0x0 5 --p0x0 0.5 --s1 2 --n1 0"}),
        {"0 [label=\"stop", "0 -> 1 [label=\"chance"});
}

TEST_CASE("JSON has the frozen weights of the robot's own team") {
    const Sandbox sandbox;
    write("c.toml", R"(robot.count = 2
[teams.a.controller]
type = "modular"
modules.left = { type = "ann", drives = "motor_0", inputs = ["speed"], weights = [1, 2] }
[teams.b.controller]
type = "modular"
modules.left = { type = "ann", drives = "motor_0", inputs = ["speed"], weights = [3, 4] })");
    const auto frozen = [](const std::string& robot) {
        return nlohmann::json::parse(command({"export", "c.toml", "--format", "json", "--robot", robot}).out)["frozen"];
    };
    CHECK(frozen("0").dump() == R"({"a_left":[1.0,2.0]})");
    CHECK(frozen("1").dump() == R"({"b_left":[3.0,4.0]})");
}

}  // namespace
}  // namespace brood::test
