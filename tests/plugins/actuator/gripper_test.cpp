#include "support/simulation.hpp"

namespace brood::test {
namespace {

/// It picks up at once, drives ahead, and releases after some seconds.
Recording errand(const std::string& object, const std::string& seconds) {
    return Recording(quiet_robot, {"task.steps=80", "robot.start=[1.7,1]", "robot.actuators=[{type='gripper'}]",
                                   "arena.features=[{type='objects', radius=0.01, positions=[" + object + "]}]",
                                   "controller={type='formula', outputs=['time > 0.5', 'time > 0.5', 'time < 0.05', "
                                   "'abs(time - " +
                                       seconds + ") < 0.05']}"});
}

TEST_CASE("a gripper clears an object only by carrying it to the wall") {
    CHECK(errand("[1.7525,1]", "7").last("cleared") == 1);
    const Recording early = errand("[1.7525,1]", "1");
    CHECK(early.at("holding", 7) == 1);
    CHECK(early.last("holding") == 0);
    CHECK(early.last("cleared") == 0);
    CHECK(early.last("objects_x_0") > 1.77);
    CHECK(errand("[1.7,1.06]", "7").last("picked") == 0);
}

TEST_CASE("objects at random keep clear of those that a later feature places") {
    const Recording run(quiet_robot, {"task.steps=1", "arena.features.small={type='objects', count=60}",
                                      "arena.features.large={type='objects', positions=[[0.5, 0.5]], radius=0.4}"});
    for (int index = 0; index < 60; ++index) {
        const std::string number = std::to_string(index);
        CHECK(std::hypot(run.last("small_x_" + number) - 0.5, run.last("small_y_" + number) - 0.5) > 0.419);
    }
}

}  // namespace
}  // namespace brood::test
