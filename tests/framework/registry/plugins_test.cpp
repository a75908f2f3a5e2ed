#include "support/command.hpp"

#include <nlohmann/json.hpp>

#include <cstdlib>

namespace brood::test {
namespace {

namespace fs = std::filesystem;

Reply run_with(const std::string& plugin, const Words& settings) {
    Words words{"run", "looping_maze", "--plugin", plugin, "--out", "run", "--threads", "1", "--quiet"};
    for (const std::string& setting :
         Words{"stop.generations=5", "task.steps=10", "task.trials=1", "searcher.population=20"}) {
        words.insert(words.end(), {"--set", setting});
    }
    for (const std::string& setting : settings) {
        words.insert(words.end(), {"--set", setting});
    }
    fs::remove_all("run");
    return command(words);
}

TEST_CASE("a plugin that cannot be loaded is named with the cause, before anything is written") {
    const Sandbox sandbox;
    write("text.so", "not a library");
    write("empty.so", "");
    write("cut.so", contents(fixture("faulty")).substr(0, 20'000));
    const std::vector<std::pair<std::string, std::string>> cases{
        {"missing.so", "cannot be found"},
        {"text.so", "is not a library"},
        {"empty.so", "is not a library"},
        {"cut.so", "is damaged"},
        {fixture("not_a_plugin"), "was not built with brood's headers"},
        {fixture("no_components"), "has no components"},
        {fixture("other_version"), "interface version 9999"},
        {fixture("repeats_name"), "'epuck'"},
        {fixture("bad_fallback"), "the fallback of 'mass' must be a number from 0 to 1"}};
    for (const auto& [plugin, cause] : cases) {
        const Reply reply = run_with(plugin, {});
        CHECK(reply.status == 2);
        check_mentions(reply.log, {plugin, cause});
        CHECK(!fs::exists("run"));
    }
}

TEST_CASE("a plugin loads whole or not at all, and only once") {
    Registry components = registry();
    CHECK_THROWS_AS(components.load(fixture("repeats_name")), InputError);
    CHECK(components.find("robot", "fresh") == nullptr);
    components.load(fixture("faulty"));
    CHECK_NOTHROW(components.load(fixture("faulty")));

    const Sandbox sandbox;
    fs::copy(fixture("faulty"), "twin.so");
    check_mentions(command({"list", "--plugin", fixture("faulty"), "--plugin", "twin.so"}).log,
                   {"twin.so repeats the name", fixture("faulty")});
}

TEST_CASE("a component that throws or gives NaN is named with its plugin") {
    const Sandbox sandbox;
    const std::string faulty = "controller.type=faulty";
    const std::vector<std::pair<Words, Words>> cases{
        {{faulty, "controller.fault=constructor"}, {"controller 'faulty'", "no fuel"}},
        {{faulty, "controller.fault=throws"}, {"controller 'faulty'", "off the map"}},
        {{faulty, "controller.fault=throws_int"}, {"not a std::exception"}},
        {{faulty, "controller.fault=sizes"}, {"Eigen's check failed"}},
        {{faulty, "controller.fault='nan'"}, {"controller 'faulty'", "NaN or infinity to its outputs"}},
        {{"robot.sensors=spoilt", "robot.count=9"}, {"sensor 'spoilt'", "NaN or infinity to the signal 'spoilt'"}},
        {{"robot.actuators=spoilt", "robot.count=9"}, {"actuator 'spoilt'", "spin"}},
        {{"task.engine=spoilt", "robot.count=9"}, {"engine 'spoilt'", "pose"}},
        {{faulty, "controller.fault=stray"}, {"never got from setup"}},
        {{"fitness.type=spoilt"}, {"fitness 'spoilt'", "'hope'"}},
        {{"searcher.mutation=spoilt"}, {"mutation 'spoilt'", "NaN"}},
        {{"searcher.selection=wild"}, {"selection 'wild'", "does not exist"}}};
    for (const auto& [settings, parts] : cases) {
        const Reply reply = run_with(fixture("faulty"), settings);
        CHECK(reply.status == 1);
        check_mentions(reply.log, parts);
        check_mentions(reply.log, {fixture("faulty")});
        CHECK(!fs::exists("run/champion.json"));
    }
}

TEST_CASE("a failure in mid-run leaves the generations before it whole") {
    const Sandbox sandbox;
    CHECK(run_with(fixture("faulty"), {"controller.type=faulty", "controller.fault=throws_late"}).status == 1);
    const std::string progress = contents("run/progress.csv");
    CHECK(split(progress, '\n').size() == 4);
    CHECK(progress.ends_with('\n'));
}

TEST_CASE("genomes whose controller gives NaN rank last, and the run goes on") {
    const Sandbox sandbox;
    const Reply reply = run_with(fixture("faulty"), {"controller.type=faulty", "controller.fault=nan_in_some"});
    CHECK(reply.status == 0);
    check_mentions(reply.log, {"were non-finite", "controller 'faulty'", fixture("faulty")});
    CHECK(nlohmann::json::parse(contents("run/champion.json"))["genome"][1] <= 0);
}

TEST_CASE("a run records its plugins, never loads them, and says which to pass") {
    const Sandbox sandbox;
    fs::copy(BROOD_EXAMPLES, "my plugin.so");
    const std::string path = fs::canonical("my plugin.so");
    REQUIRE(run_with("my plugin.so", {"controller.type=batch_perceptron"}).status == 0);
    CHECK(nlohmann::json::parse(contents("run/summary.json"))["plugins"][0] == path);

    const Reply without = command({"eval", "run"});
    CHECK(without.status == 2);
    check_mentions(without.log, {"no controller of type 'batch_perceptron'", "--plugin '" + path + "'"});
    CHECK(command({"eval", "run", "--plugin", path}).status == 0);

    REQUIRE(run_with(path, {}).status == 0);
    CHECK(contents("run/experiment.toml").find("plugins") == std::string::npos);
}

TEST_CASE("a run is not resumed with a plugin that has changed") {
    const Sandbox sandbox;
    write("changed.so", contents(BROOD_EXAMPLES) + "rebuilt");
    REQUIRE(run_with(BROOD_EXAMPLES, {"controller.type=batch_perceptron"}).status == 0);
    const Reply reply = command({"resume", "run", "--plugin", "changed.so", "--set", "stop.generations=6"});
    CHECK(reply.status == 2);
    check_mentions(reply.log, {"a plugin has changed", "plugin_checksums"});
    CHECK(command({"resume", "run", "--plugin", BROOD_EXAMPLES, "--set", "stop.generations=6"}).status == 0);
}

TEST_CASE("BROOD_PLUGIN_PATH loads the plugins in its folders, and nothing else does") {
    const Sandbox sandbox;
    fs::create_directory("mine");
    fs::copy(BROOD_EXAMPLES, "mine/a.so");
    fs::copy(fixture("not_a_plugin"), "mine/b.so");
    fs::copy(fixture("faulty"), "here.so");
    setenv("BROOD_PLUGIN_PATH", ":nowhere:mine:", 1);
    const Reply reply = command({"list", "controller"});
    unsetenv("BROOD_PLUGIN_PATH");
    check_mentions(reply.out, {"batch_perceptron", "mine/a.so"});
    check_mentions(reply.log, {"'nowhere'"});
    CHECK(reply.out.find("faulty") == std::string::npos);
}

TEST_CASE("results from different builds of a plugin do not mix unnoticed") {
    const Sandbox sandbox;
    write("changed.so", contents(BROOD_EXAMPLES) + "rebuilt");
    REQUIRE(run_with(BROOD_EXAMPLES, {"controller.type=batch_perceptron"}).status == 0);
    CHECK(command({"eval", "run", "--plugin", BROOD_EXAMPLES}).log.empty());
    check_mentions(command({"eval", "run", "--plugin", "changed.so"}).log, {"another build"});
    REQUIRE(command({"run", "run", "--plugin", "changed.so", "--seed", "2", "--out", "later"}).status == 0);
    check_mentions(command({"compare", "run", "later"}).out, {"different builds", "p (Holm)"});
}

}  // namespace
}  // namespace brood::test
