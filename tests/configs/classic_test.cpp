#include "run/config.hpp"
#include "support/reference_arena.hpp"

#include <numbers>

namespace brood::test {
namespace {

Recording champion_of(const std::string& name, std::size_t trials) {
    const std::string config = find_config(name).text;
    const Words brief{"stop.generations=40", "task.trials=4"};
    return Recording(config, {}, evolve(*build(config, brief), {}, [](const Generation&) {}).champions[0], trials);
}

TEST_CASE("the champion of looping_maze drives round the loop") {
    const Recording run = champion_of("looping_maze", 1);
    const Vec centre(0.4, 0.25);
    double angle = 0;
    for (std::size_t step = 1; step < run.steps(); ++step) {
        angle += std::arg((position_in(run, step, 0) - centre) / (position_in(run, step - 1, 0) - centre));
    }
    const double laps = std::abs(angle) / (2 * std::numbers::pi);
    CHECK(laps > 1);
    CHECK(run.assessment().figures[1] == Near{laps, 0.01});
}

TEST_CASE("the champion of phototaxis ends at the light") {
    const Recording run = champion_of("phototaxis", 10);
    int arrivals = 0;
    for (std::size_t trial = 1; trial <= 10; ++trial) {
        arrivals += run.at("distance_lamp", trial * 300 - 1) < 0.1 ? 1 : 0;
    }
    CHECK(arrivals >= 8);
}

}  // namespace
}  // namespace brood::test
