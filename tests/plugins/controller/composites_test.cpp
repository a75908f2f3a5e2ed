#include "support/shipped.hpp"

namespace brood::test {
namespace {

TEST_CASE("a hierarchy acts by the primitive that its arbitrators choose") {
    const Recording run(R"toml(
        task.steps = 6
        [controller]
        type = "hierarchy"
        arbitrator = { type = "formula", outputs = ["time < 0.15", "0.5"] }
        primitives.first = { type = "constant", outputs = [0.1, 0.2] }
        [controller.primitives.later]
        type = "hierarchy"
        arbitrator = { type = "formula", outputs = ["time < 0.35", "0.5"] }
        primitives = [{ type = "constant", outputs = [0.3, 0.4] }, { type = "constant", outputs = [0.5, 0.6] }])toml");
    for (std::size_t step = 0; const double expected : {0.1, 0.1, 0.3, 0.3, 0.5, 0.5}) {
        CHECK(run.at("motor_0", step) == Near{expected, 1e-6});
        CHECK(run.at("motor_1", step++) == Near{expected + 0.1, 1e-6});
    }
}

TEST_CASE("each module has genes only for its own inputs and outputs") {
    const std::string modules = R"(controller={type='modular', modules=[
        {type='ann', drives=['motor_0'], inputs=['proximity[0:3]']}, {type='constant', drives=['motor_1'], outputs=[0.25]}]})";
    CHECK(build(quiet_robot, {modules})->teams.front().gene_count == 3 + 1);
    CHECK(Recording(quiet_robot, {modules}).last("motor_1") == 0.25);
}

TEST_CASE("a primitive from an earlier run acts as it did there, and is kept when that run goes") {
    const Sandbox sandbox;
    const double fitness = run_in("first", "phototaxis", {"stop.generations=3"}).at("fitness");
    const NamedFigures second =
        run_in("second", "phototaxis",
               {"stop.generations=1", "controller={type='hierarchy', primitives=[{from='first'}, {from='first'}]}"});
    CHECK(second.at("fitness") == fitness);
    write("named.toml", "base = 'phototaxis'\ncontroller.type = 'hierarchy'\ncontroller.primitives.go.from = 'first'");
    output_of({"check", "named.toml"});
    std::filesystem::remove_all("first");
    CHECK(evaluated("second").at("fitness") == fitness);
}

TEST_CASE("stages train the primitives, which then stay frozen") {
    const Sandbox sandbox;
    write("c.toml", R"toml(
        task.steps = 10
        fitness.step = "if(time < 0.55, 1, -1) * mean(motor)"
        stop.generations = 45
        [controller]
        type = "hierarchy"
        arbitrator.inputs = ["time < 0.45"]
        primitives = { ahead = { type = "ann", inputs = ["1"] }, back = { type = "ann", inputs = ["1"] } }
        [schedule.stages]
        ahead = { train = "ahead", generations = 15, set.fitness.step = "mean(motor)" }
        back = { train = "back", generations = 15, set.fitness.step = "-mean(motor)" })toml");
    const double fitness = run_in("run", "c.toml").at("fitness");
    CHECK(fitness > 0.95);
    CHECK(evaluated("run").at("fitness") == fitness);
}

}  // namespace
}  // namespace brood::test
