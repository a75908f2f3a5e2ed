#include "support/simulation.hpp"

namespace brood::test {
namespace {

TEST_CASE("a battery runs down evenly, and fills on the charger") {
    const Recording run(quiet_robot, {"task.steps=60", "controller.outputs=[1,1]",
                                      "arena.features=[{type='zone', name='charger', position=[1.3,1], radius=0.02}, "
                                      "{type='battery', steps=20}]"});
    CHECK(run.at("battery", 4) - run.at("battery", 14) == Near{0.5, 1e-6});
    CHECK(run.at("battery", 25) == 0);
    CHECK(run.at("battery", 38) == 1);
    CHECK(run.at("battery", 50) < 0.6);
}

}  // namespace
}  // namespace brood::test
