#include "../../tasks/bridge/statics.hpp"
#include "support/shipped.hpp"

namespace brood::test {
namespace {

double stress(const std::vector<Brick>& bricks) {
    return stress_of(bricks, std::vector<double>{10, 20, 40});
}

// A brick weighs as many units as it has studs, and a joint acts at the middle of the studs that it shares.
TEST_CASE("the statics of bricks agree with cases worked on paper") {
    // 8 units at x = 2, on two studs about x = -1: a torque of 24.
    CHECK(stress({{-2, 0, 8}}) == Near{24.0 / 20, 1e-9});
    // A second brick adds 4 units at x = 7 to the first joint, and has 4 * 1.5 on its own single stud.
    CHECK(stress({{-2, 0, 8}, {5, 1, 4}}) == Near{(24.0 + 4 * 8) / 20, 1e-9});
    // A counterweight of 8 at x = -4 balances the first joint, and leaves its own, about x = -1, with 24.
    CHECK(stress({{-2, 0, 8}, {-8, 1, 8}}) == Near{24.0 / 20, 1e-9});
    // On two feet, forces alone can carry a beam that would break either foot by itself.
    CHECK(stress({{-12, 0, 2}, {-2, 0, 2}, {-12, 1, 24}}) < 0.05);
    CHECK(stress({{-2, 0, 2}, {-12, 1, 24}}) == Near{24.0 / 20, 1e-9});
    CHECK(stress({{-2, 0, 8}, {7, 1, 4}}) == HUGE_VAL);
}

TEST_CASE("an evolved bridge reaches beyond any one brick, and stands") {
    const Sandbox sandbox;
    const NamedFigures result = run_in("run", "brick_bridge", {"stop.generations=40"});
    CHECK(result.at("reach") > 2 * 16 * 0.008);
    CHECK(result.at("stress") <= 1);
}

TEST_CASE("a walker gets along by its feet, and goes nowhere on ice") {
    const Sandbox sandbox;
    const NamedFigures result = run_in("run", "walker", {"stop.evaluations=400", "champion.test_trials=4"});
    CHECK(result.at("body_lengths") > 3);
    CHECK(result.at("solver_error") < 0.03);
    CHECK(evaluated("run").at("body_lengths") == result.at("body_lengths"));
    CHECK(evaluated("run", {"task.friction=0"}).at("body_lengths") == Near{0, 0.05});
}

TEST_CASE("a golem does too, and can be drawn") {
    const Sandbox sandbox;
    const NamedFigures result = run_in("run", "golem", {"stop.generations=25"});
    CHECK(result.at("body_lengths") > 2);
    CHECK(result.at("strain") < 0.15);
    CHECK(evaluated("run", {"task.friction=0"}).at("body_lengths") == Near{0, 0.01});
    CHECK(output_of({"export", "run", "--format", "svg"}).find("<svg") != std::string::npos);
}

TEST_CASE("a helicopter that is left alone crashes, and an evolved one flies") {
    const Sandbox sandbox;
    CHECK(evaluated("helicopter", {"controller={type='constant', outputs=[0.3,0,0,0]}"}).at("crashes") == 1);
    const NamedFigures result = run_in("run", "helicopter", {"stop.evaluations=4000"});
    CHECK(result.at("crashes") < 0.2);
    CHECK(result.at("fitness") > 3);
}

}  // namespace
}  // namespace brood::test
