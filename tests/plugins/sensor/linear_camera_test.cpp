#include "support/simulation.hpp"

namespace brood::test {
namespace {

std::string cells_for(const std::string& place) {
    const Recording run(quiet_robot, {"robot.count=2", "robot.start=[[1,1]," + place + "]",
                                      "robot.sensors=[{type='linear_camera', cells=3, view_deg=90, range=0.6}]"});
    std::string cells;
    for (const char* cell : {"eye_0", "eye_1", "eye_2"}) {
        cells += run.last(cell) > 0.5 ? '#' : '.';
    }
    return cells;
}

TEST_CASE("a linear camera has a robot in the cells that it covers, from left to right") {
    CHECK(cells_for("[1.4,1]") == ".#.");
    CHECK(cells_for("[1.4,1.23]") == "#..");
    CHECK(cells_for("[1.4,0.893]") == ".##");
    CHECK(cells_for("[1.07,1]") == "###");
    CHECK(cells_for("[0.6,1]") == "...");
    CHECK(cells_for("[1.7,1]") == "...");
}

}  // namespace
}  // namespace brood::test
