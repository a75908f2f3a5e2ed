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

}  // namespace
}  // namespace brood::test
