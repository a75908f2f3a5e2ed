#include "support/simulation.hpp"

namespace brood::test {
namespace {

TEST_CASE("a variable follows its formula, and previous is a step behind") {
    const Recording run(quiet_robot, {"task.steps=4",
                                      "arena.features=[{type='variable', name='a', start=1, update='2 * a'}, "
                                      "{type='variable', name='b', update='a - previous(a)'}]"});
    CHECK(run.all("a") == std::vector<double>{2, 4, 8, 16});
    CHECK(run.all("b") == std::vector<double>{1, 2, 4, 8});
    check_mentions(refusal(quiet_robot, {"fitness.step='previous(x + 1)'"}), {"takes a signal"});
    check_mentions(refusal(quiet_robot, {"fitness.step='previous(previous(x))'"}), {"takes a signal"});
}

TEST_CASE("a range gives each trial a value of its own") {
    const Recording run(quiet_robot, {"arena.features.a={type='variable', start=[2, 4]}"}, {}, 500);
    CHECK(mean_of(run.all("a")) == Near{3, 0.1});
    CHECK(deviation_of(run.all("a")) == Near{2 / std::sqrt(12), 0.05});
}

TEST_CASE("the swarm functions go over the robots of a world") {
    const auto value = [](const std::string& function) {
        const Words settings{"robot.count=3", "robot.start=[[0.25,1],[0.5,1],[1.5,1]]",
                             "fitness.final='" + function + "(x)'"};
        return Recording(quiet_robot, settings, {}, 3).assessment().fitness;
    };
    CHECK(value("swarm_sum") == 2.25);
    CHECK(value("swarm_mean") == 0.75);
    CHECK(value("swarm_min") == 0.25);
    CHECK(value("swarm_max") == 1.5);
}

}  // namespace
}  // namespace brood::test
