#include "support/simulation.hpp"

namespace brood::test {
namespace {

const Words four{"robot.count=4", "robot.start=[[1,1],[1,1.3],[0.5,1],[1.8,1]]", "robot.start_heading_deg=90"};

Recording listen(const std::string& keys, const std::string& steps) {
    Words settings = four;
    settings.insert(settings.end(),
                    {"robot.sensors.neighbours={type='range_and_bearing', " + keys + "}", "task.steps=" + steps});
    return Recording(quiet_robot, settings);
}

TEST_CASE("range and bearing adds up the robots in range, over its memory") {
    on_every_instruction_set([] {
        const Recording run = listen("loss=0, memory=3", "5");
        CHECK(run.last("neighbours") == 2);
        CHECK(run.last("neighbours_pull_0") == Near{3.0 / 31, 1e-4});
        CHECK(run.last("neighbours_pull_1") == Near{3.0 / 51, 1e-4});
        CHECK(run.last("neighbours", 3) == 0);
    });
}

TEST_CASE("it loses each robot's packets by themselves") {
    const Recording run = listen("loss=0.75", "4000");
    std::vector<double> counts;
    for (std::size_t step = 0; step < run.steps(); ++step) {
        counts.push_back(run.at("neighbours", step));
    }
    CHECK(mean_of(counts) == Near{2 * 0.25, 0.03});
    CHECK(deviation_of(counts) == Near{std::sqrt(2 * 0.25 * 0.75), 0.03});
}

}  // namespace
}  // namespace brood::test
