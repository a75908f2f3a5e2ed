#include "support/simulation.hpp"

#include <algorithm>
#include <numeric>

namespace brood::test {
namespace {

Assessment drive(Words settings) {
    settings.insert(settings.begin(), {"controller.outputs=[0.5,0.5]", "task.steps=100"});
    return Recording(quiet_robot, settings).assessment();
}

TEST_CASE("a measure can keep to the last steps, or to some of them") {
    const auto measure = [](const std::string& keys) {
        return Recording(quiet_robot, {"task.steps=10", "measures.m={" + keys + "}"}).assessment().figures[1];
    };
    CHECK(measure("total='time', window=3") == Near{0.8 + 0.9 + 1, 1e-5});
    CHECK(measure("step='time', window=3") == Near{0.9, 1e-5});
    CHECK(measure("step='time', window=30") == Near{0.55, 1e-5});
    CHECK(measure("step='time', when='time < 0.35'") == Near{0.2, 1e-5});
    CHECK(measure("total='time', when='time < 0.85', window=4") == Near{1.5, 1e-5});
    CHECK(std::isnan(measure("step='time', when='false'")));
}

TEST_CASE("step is averaged, total is summed, and final is added") {
    CHECK(drive({"fitness.step=speed"}).fitness == 0.5);
    CHECK(drive({"fitness.total=speed"}).fitness == 50);
    CHECK(drive({"fitness.final=x"}).fitness == Near{1.4, 1e-6});
    CHECK(drive({"fitness.step=speed", "fitness.final=time"}).fitness == 10.5);
}

TEST_CASE("terms are weighted and logged apart, and measures are not selected on") {
    const Assessment score = drive(
        {"fitness.terms.fast=speed", "fitness.terms.late={final='time', weight=-2}", "measures.far.final=travelled"});
    CHECK(score.fitness == 0.5 - 20);
    REQUIRE(score.figures.size() >= 3);
    CHECK(score.figures[1] == 10);
    CHECK(score.figures[2] == Near{0.4, 1e-5});
}

TEST_CASE("an episode that ends early adds nothing further") {
    const Assessment score = drive({"fitness.step=1", "fitness.until=x > 1.099", "measures.end.final=time"});
    CHECK(score.fitness == 0.25);
    CHECK(score.figures[1] == 2.5);
}

TEST_CASE("a team's fitness is its robots' mean, and any of them ends the episode") {
    const Words team{"robot.count=2", "robot.start=[[0.5,0.5],[1.5,1]]", "fitness.final=y + time",
                     "fitness.until=x > 1.539"};
    CHECK(drive(team).fitness == 0.75 + 1);
}

TEST_CASE("a million steps lose no precision") {
    const std::unique_ptr<Experiment> experiment =
        build(quiet_robot, {"fitness.step=0.1", "task.steps=1e6", "task.dt=0.01", "controller.outputs=[0.85,1]",
                            "measures.far.final=travelled"});
    Evaluator evaluator(*experiment, {});
    const Assessment score = assess(*experiment, evaluator, {Genome{}}, 1);
    CHECK(score.fitness == Near{0.1, 1e-7});
    CHECK(score.figures[1] == Near{740, 0.01});
}

TEST_CASE("an ending condition that is NaN spoils the episode") {
    CHECK(std::isnan(drive({"fitness.step=speed", "fitness.until=sqrt(-1)"}).fitness));
}

TEST_CASE("the default fitness is the classic formula over the signals that the trace shows") {
    const Recording run("", {"robot.count=5", "arena.size=[0.4,0.4]", "task.steps=50"});
    std::vector<double> scores;
    for (std::size_t index = 0; index < run.all("x").size(); ++index) {
        double nearest = 0;
        for (int sensor = 0; sensor < 8; ++sensor) {
            nearest = std::max(nearest, run.all("proximity_" + std::to_string(sensor))[index]);
        }
        scores.push_back(run.all("speed")[index] * (1 - std::sqrt(run.all("turn")[index])) * (1 - nearest));
    }
    CHECK(mean_of(scores) > 0);
    CHECK(run.assessment().fitness == Near{mean_of(scores), 1e-6});
}

TEST_CASE("a term needs an expression and a name of its own") {
    check_mentions(refusal("", {"fitness.terms.a.weight=2"}), {"'a' needs a step, total or final"});
    check_mentions(refusal("", {"fitness.step=1", "fitness.terms.step=2"}), {"two figures are named 'step'"});
    check_mentions(refusal("[measures]\n'=1+1' = 'x'"), {"cannot be a name", "test.toml:2:1"});
}

TEST_CASE("a window forgets all that came before it") {
    const Recording run(quiet_robot, {"task.steps=47", "task.dt=1",
                                      "measures={small={step='if(time < 5, 1e6, 0.01)', window=10}, "
                                      "finite={step='1 / (time > 5)', window=10}, late={total='time', window=4}}"});
    const std::span<const double> measures = std::span(run.assessment().figures).subspan(1, 3);
    CHECK(measures[0] == Near{0.01, 1e-8});
    CHECK(measures[1] == 1);
    CHECK(measures[2] == 44 + 45 + 46 + 47);
}

}  // namespace
}  // namespace brood::test
