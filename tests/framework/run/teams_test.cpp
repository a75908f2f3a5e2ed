#include "support/process.hpp"
#include "support/shipped.hpp"

namespace brood::test {
namespace {

// Each robot's only gene that matters is its first motor command, so the games have known best answers.
constexpr const char* game = R"toml(
task.steps = 2
arena.size = [4, 4]
robot.count = 2
controller.inputs = ["0"]
searcher.population = 30
stop.generations = 25
measures.move = "motor[0]"
)toml";

// The robots pay 1 to give the other 3.
constexpr const char* dilemma = "fitness.step='3 * (swarm_sum(motor[0]) - motor[0]) - motor[0]'";

NamedFigures play(const Words& overrides, const std::string& more = {}) {
    write("game.toml", game + more);
    std::filesystem::remove_all("run");
    return run_in("run", "game.toml", overrides);
}

TEST_CASE("in a prisoner's dilemma, only strangers with individual credit defect") {
    const Sandbox sandbox;
    CHECK(play({dilemma}).at("move") > 0.9);
    CHECK(play({dilemma, "team.composition=mixed"}).at("move") > 0.9);
    CHECK(play({dilemma, "team.composition=mixed", "team.credit=individual"}).at("move") < -0.9);
}

TEST_CASE("a joined genome divides the labour, which clones cannot") {
    const Sandbox sandbox;
    const std::string spread = "fitness.step='swarm_max(motor[0]) - swarm_min(motor[0])'";
    CHECK(play({spread}).at("fitness") == 0);
    CHECK(play({spread, "team.composition=joined"}).at("fitness") > 1.8);
}

TEST_CASE("two sides of one population race each other to the top") {
    const Sandbox sandbox;
    CHECK(play({"team.sides=2", "opponents=peers", "fitness.step='motor[0] - swarm_mean(motor[0])'"}).at("move") > 0.9);
}

constexpr const char* two_teams = R"toml(
teams.up.fitness.step = "motor[0]"
teams.down = { fitness.step = "-motor[0]", searcher = { type = "cmaes", population = 10 } }
measures.up = { step = "motor[0]", team = "up" }
measures.down = { step = "motor[0]", team = "down" }
)toml";

TEST_CASE("each team follows its own fitness, against any opponents") {
    const Sandbox sandbox;
    for (const std::string opponents : {"hall_of_fame", "last", "peers"}) {
        const NamedFigures result = play({"opponents=" + opponents}, two_teams);
        CHECK(result.at("up") > 0.9);
        CHECK(result.at("down") < -0.9);
        CHECK(evaluated("run").at("down") == result.at("down"));
    }
}

TEST_CASE("a fixed team keeps its weights") {
    const Sandbox sandbox;
    const NamedFigures result =
        play({"teams.down.fixed=true", "teams.down.controller={inputs=['0'], weights=[0,0,0,0]}"}, two_teams);
    CHECK(result.at("down") == Near{0, 1e-6});
    CHECK(result.at("up") > 0.9);
}

TEST_CASE("an arms race is the same on any threads, and when it is resumed") {
    const Sandbox sandbox;
    const Words brief{"task.steps=60", "searcher.population=12"};
    output_of({"run", "predator_prey", "--out", "whole", "--threads", "1", "--set", "stop.generations=9"}, brief);
    output_of({"run", "predator_prey", "--out", "parts", "--threads", "3", "--set", "stop.generations=4"}, brief);
    output_of({"resume", "parts"}, {"stop.generations=9"});
    CHECK((results_in("parts") == results_in("whole")));
}

TEST_CASE("late predators beat early ones in the master tournament") {
    const Sandbox sandbox;
    CHECK(run_in("run", "predator_prey", {"stop.generations=30"}).at("predator_progress") > 0.05);
    check_mentions(contents("run/report.html"), {"aster tournament"});
}

TEST_CASE("teams that do not fit the robots are refused") {
    check_mentions(refusal(game, {"fitness.step=speed", "teams.a.count=2", "teams.b.count=1"}), {"robots"});
    check_mentions(refusal(game, {"fitness.step=speed", "robot.count=3", "team.sides=2"}), {"sides"});
}

}  // namespace
}  // namespace brood::test
