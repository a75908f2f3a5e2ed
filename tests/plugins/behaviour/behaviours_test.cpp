#include "run/config.hpp"
#include "support/simulation.hpp"

#include <algorithm>

namespace brood::test {
namespace {

Recording only(const std::string& behaviour, Words settings) {
    settings.insert(settings.end(), {"controller.behaviours=[" + behaviour + "]", "robot.count=1", "measures={}",
                                     "robot.start=[3,1.5]", "robot.start_heading_deg=0", "task.steps=1500"});
    return Recording(find_config("transport").text, settings);
}

double sum_of(const std::vector<double>& values) {
    return mean_of(values) * static_cast<double>(values.size());
}

TEST_CASE("approach shuttles between the zones, round a cylinder if it must") {
    // A round trip is 9.6 m at 0.5 m/s, and two turns.
    CHECK(sum_of(only("'approach'", {}).all("delivered_cargo")) == Near{6.5, 1});
    const Recording blocked = only("'approach'", {"arena.cylinders=[[3,3.5,0.5]]"});
    CHECK(sum_of(blocked.all("delivered_cargo")) > 4.5);
    CHECK(mean_of(blocked.all("collision")) < 0.02);
}

TEST_CASE("follow_wall circles the room on its side, at its distance") {
    for (const auto& [side, sign] : {std::pair{"right", 1}, std::pair{"left", -1}}) {
        const Recording run = only("{type='follow_wall', side='" + std::string(side) + "'}", {});
        std::vector<double> gaps;
        for (std::size_t step = 200; step < run.steps(); ++step) {
            gaps.push_back(
                std::min({run.at("x", step), 6 - run.at("x", step), run.at("y", step), 7 - run.at("y", step)}) - 0.22);
        }
        CHECK(sign * run.last("winding") > 2);
        CHECK(mean_of(gaps) == Near{0.4, 0.05});
        CHECK(mean_of(run.all("collision")) == 0);
    }
}

TEST_CASE("stop stops") {
    CHECK(only("'stop'", {}).last("travelled") == 0);
}

TEST_CASE("a short-sighted robot follows a wall at the same distance") {
    const auto gap = [](const std::string& sight) {
        const Recording run(R"(task.steps = 150
fitness.step = "speed"
arena.size = [30, 6]
robot = { type = "pioneer", start = [1, 0.7], start_heading_deg = 0, sensor_noise = 0, wheel_noise = 0 }
controller = { type = "q_table", inputs = ["collision"], behaviours = ["follow_wall"] })",
                            {"robot.sensors.laser.noise=0", "robot.variants.all={count=1, sight=" + sight + "}"});
        return run.last("y");
    };
    CHECK(gap("0.25") == Near{gap("1"), 0.02});
}

TEST_CASE("behaviours refuse wheels that are steered") {
    check_mentions(refusal("controller.type = 'fsm'", {"robot.actuators.motor.steered=true"}), {"steered"});
}

}  // namespace
}  // namespace brood::test
