#include "run/config.hpp"
#include "support/process.hpp"
#include "support/shipped.hpp"

namespace brood::test {
namespace {

constexpr const char* chipmunk = "task.engine=chipmunk";

TEST_CASE("in the open, a robot drives the same arc on both engines") {
    const Words arc{"task.steps=100", "controller.outputs=[1,0.6]"};
    const Recording plain(quiet_robot, arc);
    const Recording rigid(quiet_robot, {arc[0], arc[1], chipmunk});
    CHECK(rigid.last("x") == Near{plain.last("x"), 0.01});
    CHECK(rigid.last("y") == Near{plain.last("y"), 0.01});
}

TEST_CASE("fast robots pass through neither walls nor each other") {
    const Recording run(
        quiet_robot, {chipmunk, "task.steps=60", "robot.max_speed=3", "robot.count=2", "robot.start=[[0.5,1],[1.5,1]]",
                      "robot.start_heading_deg=[0,180]", "arena.walls=[[1,0,1,2]]", "controller.outputs=[1,1]"});
    for (std::size_t step = 0; step < run.steps(); ++step) {
        REQUIRE(run.at("x", step, 0) < 1);
        REQUIRE(run.at("x", step, 1) > 1);
    }
    CHECK(run.last("x") == Near{1 - 0.0275, 0.01});
}

TEST_CASE("the box of box_pushing is too heavy for one robot, but not for two") {
    const auto pushed = [](const std::string& count, const std::string& starts) {
        return Recording(find_config("box_pushing").text,
                         {count, starts, "robot.start_heading_deg=0", "task.steps=50", "searcher.type=ga",
                          "controller={type='constant', outputs=[1,1]}"})
                   .last("box_x_0") -
               0.55;
    };
    CHECK(pushed("robot.count=1", "robot.start=[[0.4,0.5]]") < 0.01);
    CHECK(pushed("robot.count=2", "robot.start=[[0.4,0.45],[0.4,0.55]]") > 0.2);
}

TEST_CASE("a champion of the kinematic engine still laps the maze") {
    const Sandbox sandbox;
    const double laps = run_in("run", "looping_maze", {"stop.generations=40", "task.trials=4"}).at("laps");
    CHECK(laps > 1);
    CHECK(evaluated("run", {chipmunk}).at("laps") == Near{laps, 0.25 * laps});
}

TEST_CASE("a run on chipmunk prints only its result, which is the same on any threads") {
    const Sandbox sandbox;
    const std::string run = "$brood run box_pushing --set stop.evaluations=40 --set task.steps=60 ";
    REQUIRE(Process(run + "--threads 1 --out one").wait().status == 0);
    REQUIRE(Process(run + "--threads 3 --batch-width 16 --out three").wait().status == 0);
    CHECK((results_in("one") == results_in("three")));
    REQUIRE(Process("($brood eval one --json > printed)").wait().status == 0);
    CHECK(nlohmann::json::accept(contents("printed")));
}

}  // namespace
}  // namespace brood::test
