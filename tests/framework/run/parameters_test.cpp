#include "support/command.hpp"
#include "support/shipped.hpp"

namespace brood::test {
namespace {

constexpr const char* driving = "controller.outputs=[1,1]";

NamedFigures after(const Words& overrides) {
    write("c.toml", std::string(quiet_robot) + "[stop]\ngenerations = 20\n[searcher]\npopulation = 20\n");
    std::filesystem::remove_all("run");
    return run_in("run", "c.toml", overrides);
}

TEST_CASE("a drawn parameter is uniform over trials, and the robot has it") {
    const Recording run(quiet_robot, {driving, "parameters.top={key='robot.max_speed', draw=[0.1,0.3]}"}, {}, 400);
    CHECK(mean_of(run.all("top")) == Near{0.2, 0.01});
    CHECK(deviation_of(run.all("top")) == Near{0.2 / std::sqrt(12), 0.005});
    for (std::size_t trial = 0; trial < 400; ++trial) {
        REQUIRE(run.at("x", trial) == Near{1 + 0.1 * run.at("top", trial), 1e-5});
    }
}

TEST_CASE("a key that shapes the whole world can be drawn too") {
    const Recording run(quiet_robot, {driving, "parameters.tick={key='task.dt', draw=[0.1,1]}"}, {}, 20);
    CHECK(deviation_of(run.all("tick")) > 0.1);
    for (std::size_t trial = 0; trial < 20; ++trial) {
        CHECK(run.at("x", trial) == Near{1 + 0.08 * run.at("tick", trial), 1e-5});
    }
}

TEST_CASE("a gene of the body finds the best of a trade-off") {
    const Sandbox sandbox;
    const NamedFigures result = after({driving, "fitness.final=x", "parameters.size.evolve=[0,1]",
                                       "parameters.top={key='robot.max_speed', formula='size * (1 - size)', "
                                       "within=[0,1]}"});
    CHECK(result.at("size") == Near{0.5, 0.03});
    CHECK(result.at("fitness") == Near{1.025, 1e-4});
    CHECK(evaluated("run").at("size") == result.at("size"));
    CHECK(nlohmann::json::parse(output_of({"export", "run", "--format", "json"})).at("parameters").at("size") ==
          result.at("size"));
    check_mentions(command({"eval", "run", "--set", "robot.max_speed=1"}).log, {"'top'", "within"});
    CHECK(evaluated("run", {"parameters.top.within=[1,1]"}).at("fitness") == Near{1.1, 1e-5});
}

TEST_CASE("a sensor's angle evolves to face the nearest wall") {
    const Sandbox sandbox;
    const NamedFigures result =
        after({"robot.start=[1,1.9]", "robot.sensors=[{type='infrared', name='feeler', angles_deg=[0], range=0.5}]",
               "parameters.aim={key='robot.sensors.feeler.angles_deg.0', evolve=[0,180]}", "fitness.final=feeler"});
    CHECK(result.at("aim") == Near{90, 5});
}

TEST_CASE("a parameter is refused for a key that does not exist, or a range that the key does not take") {
    check_mentions(refusal(quiet_robot, {"parameters.top={key='robot.max_sped', draw=[0,1]}"}), {"max_sped"});
    check_mentions(refusal(quiet_robot, {"parameters.top={key='robot.max_speed', draw=[-1,1]}"}), {"max_speed"});
}

TEST_CASE("robots that start where the last ones stood are seen at their own size") {
    const std::unique_ptr<Experiment> experiment = build(R"toml(task.steps = 2
robot.count = 2
robot.start = [[0.4, 0.5], [0.55, 0.5]]
robot.start_heading_deg = [0, 180]
robot.sensors = [{ type = "laser", range = 1, beams = 1 }]
controller.type = "formula"
parameters.size = { key = "robot.diameter", draw = [0.03, 0.12] }
fitness.step = "min(laser)")toml");
    Evaluator narrow(*experiment, {.threads = 1, .batch_width = 2});
    Evaluator wide(*experiment, {.threads = 1});
    CHECK(assess(*experiment, narrow, {Genome{}}, 16).trials == assess(*experiment, wide, {Genome{}}, 16).trials);
}

TEST_CASE("a parameter's name may have capitals") {
    const Recording run(quiet_robot, {"parameters.Gain.draw=[3, 3]", "fitness={final='Gain'}"});
    CHECK(run.assessment().fitness == 3);
}

TEST_CASE("an online run whose world is drawn afresh can be extended") {
    const Sandbox sandbox;
    write("c.toml", R"(task.steps = 30
robot.count = 4
learner.window = 10
arena.size = [1, 1]
parameters.width = { key = "arena.size.0", draw = [1, 2] })");
    REQUIRE(command({"run", "c.toml", "--out", "run"}).status == 0);
    CHECK(command({"resume", "run", "--set", "stop.steps=60"}).status == 0);
    check_mentions(command({"analyse", "contribution", "run", "--set", "robot.count=5"}).log, {"has 4 robots"});
    check_mentions(command({"compare", "run", "--set", "arena.size.0=3"}).log, {"would change nothing"});
}

}  // namespace
}  // namespace brood::test
