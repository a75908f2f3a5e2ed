#include "support/command.hpp"
#include "support/process.hpp"
#include "support/shipped.hpp"

namespace brood::test {
namespace {

using Column = std::vector<double>;

// Whatever the genome, the fitness is the weight of its one term.
constexpr const char* weighed = R"toml(
task.steps = 2
fitness.terms.one = { final = "1", weight = 1 }
searcher.population = 8
stop.generations = 8
)toml";

NamedFigures run_weighed(const std::string& schedule) {
    write("c.toml", weighed + schedule);
    return run_in("run", "c.toml");
}

TEST_CASE("stages end on their budget, target or patience, and the champion is judged on the config itself") {
    const Sandbox sandbox;
    const NamedFigures result = run_weighed(R"([schedule.stages]
        z = { set.fitness.terms.one.weight = 9, evaluations = 16 }
        y = { set.fitness.terms.one.weight = 7, target = 6 }
        x = { set.fitness.terms.one.weight = 5, target = 6, patience = 2 })");
    CHECK(progress_of("run", "best") == Column{9, 9, 7, 5, 5, 5, 1, 1});
    CHECK(progress_of("run", "stage") == Column{0, 0, 1, 2, 2, 2, 3, 3});
    CHECK(result.at("fitness") == 1);
}

TEST_CASE("a run that stops within a stage is still judged on the config itself") {
    const Sandbox sandbox;
    CHECK(run_weighed("schedule.stages.long = { set.fitness.terms.one.weight = 9, generations = 99 }").at("fitness") ==
          1);
}

TEST_CASE("a ramp follows its expression") {
    const Sandbox sandbox;
    run_weighed(R"(schedule = { type = "ramp", generations = 4, set."fitness.terms.one.weight" = "10 + generation" })");
    CHECK(progress_of("run", "best") == Column{10, 11, 12, 13, 1, 1, 1, 1});
}

TEST_CASE("an adaptive task gets harder only while the population succeeds") {
    const Sandbox sandbox;
    run_weighed(R"([schedule]
        type = "adaptive"
        levels = 4
        raise_above = 6.5
        set."fitness.terms.one.weight" = "8 - 4 * difficulty")");
    CHECK(progress_of("run", "best") == Column{8, 7, 6, 6, 6, 6, 6, 6});
}

TEST_CASE("a stage hands its population on, also when the controller gains inputs") {
    const Sandbox sandbox;
    write("c.toml", R"toml(
        task.steps = 5
        fitness.step = "min(motor)"
        controller.inputs = ["1", "proximity"]
        stop.generations = 21
        schedule.stages.blind = { set.controller.inputs = ["1"], generations = 20 })toml");
    run_in("run", "c.toml");
    const Column mean = progress_of("run", "mean");
    CHECK(mean.front() < 0);
    CHECK(mean.back() > 0.7);
}

TEST_CASE("a run resumes exactly before, at and after a change of stage") {
    const Sandbox sandbox;
    const auto check = [](const std::string& config, Words settings) {
        settings.insert(settings.end(), {"searcher.population=10", "stop={generations=12}", "champion.test_trials=4"});
        std::filesystem::remove_all("whole");
        run_in("whole", config, settings);
        for (const char* first_part : {"stop.generations=1", "stop.generations=2", "stop.generations=5"}) {
            settings.emplace_back(first_part);
            std::filesystem::remove_all("parts");
            run_in("parts", config, settings);
            output_of({"resume", "parts"}, {"stop.generations=12"});
            CHECK_MESSAGE((results_in("parts") == results_in("whole")), config, " ", first_part);
        }
    };
    check("prey_capture", {"schedule.stages.still.generations=2", "schedule.stages.two_moves.generations=2"});
    check("pursuit", {"task.steps=50", "schedule.generations=4"});
    Words short_stages{"task.steps=50", "task.trials=2"};
    for (const std::string stage : {"leave_room", "turn_left", "turn_right", "solve_maze", "lead_back"}) {
        short_stages.push_back("schedule.stages." + stage + ".generations=2");
    }
    check("t_maze_rescue", short_stages);
}

TEST_CASE("a fault in a late stage is found before the run") {
    const Sandbox sandbox;
    write("c.toml", std::string(weighed) + "schedule.stages.late = { set.task.stepz = 3, generations = 1 }");
    const Reply reply = command({"run", "c.toml", "--out", "run"});
    CHECK(reply.status != 0);
    check_mentions(reply.log, {"stepz"});
    CHECK(!std::filesystem::exists("run"));
}

TEST_CASE("a flat first generation points to the page about it") {
    const Sandbox sandbox;
    write("c.toml", weighed);
    check_mentions(command({"run", "c.toml"}).log, {"bootstrap.md"});
    CHECK(command({"run", "c.toml", "--set", "fitness.terms.one.final=speed"}).log.find("bootstrap") ==
          std::string::npos);
}

TEST_CASE("a run can start from the population or the champion of another") {
    const Sandbox sandbox;
    const double reached = run_in("first", "function", {"stop={generations=60}"}).at("fitness");
    for (const std::string file : {"champion", "population"}) {
        run_in(file, "function", {"stop={generations=1}", "seed=2", "first_generation=first/" + file + ".json"});
        CHECK(progress_of(file, "best").front() >= 10 * reached);
        CHECK(progress_of(file, "best").front() > progress_of("first", "best").front() / 5);
    }
}

TEST_CASE("a stage that names a type alone means the same in the stored config") {
    const Sandbox sandbox;
    write("c.toml", R"(task.steps = 20
arena.cylinders = [[0.5, 0.5, 0.3]]
searcher.population = 10
stop.generations = 2
schedule.stages.same = { generations = 5, set.arena.type = "rectangle" })");
    REQUIRE(command({"run", "c.toml", "--out", "first"}).status == 0);
    REQUIRE(command({"run", "first", "--out", "again"}).status == 0);
    CHECK(contents("again/progress.csv") == contents("first/progress.csv"));
    check_mentions(command({"compare", "first", "--target", "0"}).log, {"easier stages", "stop.target"});
}

TEST_CASE("parts are trained against a rival team, and a run that stops among them says so") {
    const Sandbox sandbox;
    write("c.toml", R"(task.steps = 5
robot.count = 2
searcher.population = 6
controller = { type = "hierarchy", primitives = { ahead.type = "ann", back.type = "ann" } }
teams = { a = {}, b.controller.type = "ann" }
schedule.stages = { ahead = { train = "ahead", generations = 2 }, back = { train = "back", generations = 1 } })");
    const Reply early = command({"run", "c.toml", "--out", "run", "--set", "stop.generations=1"});
    CHECK(early.status == 0);
    check_mentions(early.log, {"'ahead'", "champion is random"});
    const Reply late = command({"resume", "run", "--set", "stop.generations=5"});
    CHECK(late.status == 0);
    CHECK(late.log.find("random") == std::string::npos);
}

TEST_CASE("a run reads an input file once, however often it is built again") {
    const Sandbox sandbox;
    write("graph.txt", "a b\nb c\nc a\n");
    const std::unique_ptr<Experiment> experiment =
        build(R"(task = { type = "ant_routing", file = "graph.txt", steps = 5 }
parameters.noise = { key = "task.noise", evolve = [0, 0.2] }
searcher.population = 4
stop.generations = 3
schedule.stages.calm = { generations = 1, set.task.rate = 0.5 })");
    std::filesystem::remove("graph.txt");
    CHECK(evolve(*experiment, {}, [](const Generation&) {}).progress.generations == 3);
}

}  // namespace
}  // namespace brood::test
