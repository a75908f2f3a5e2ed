#include "conformance/conformance.hpp"
#include <map>
#include "run/config.hpp"
#include "support/command.hpp"

namespace brood::test {
namespace {

Words failed_checks(const Config& config, const Registry& components) {
    Words names;
    for (const Verdict& verdict : check_conformance(config, components)) {
        if (verdict.failure) {
            names.emplace_back(verdict.check);
        }
    }
    return names;
}

void shorten(Config& config, const Entry& entry) {
    if (entry.kind->name == "searcher") {
        config.set("task.steps", 5).set("robot.count", 1);
        return;
    }
    // One step of an insects' model is thousands of moves.
    const bool is_costly = entry.kind->name == "task" && entry.name != "arena";
    config.set("searcher.population", is_costly ? 3 : 10);
    if (is_costly && load_config(config.source, config.overrides, registry()).find("task")->find("steps") != nullptr) {
        config.set("task.steps", 6);
    }
}

TEST_CASE("every built-in and example component conforms") {
    for (const Entry& entry : registry().entries()) {
        CAPTURE(entry.title());
        if (entry.kind->name == "behaviour" || entry.kind->name == "condition" || entry.name.starts_with("q_")) {
            continue;
        }
        Config config = config_to_try(entry, registry()).value_or(Config::parse("no place for it"));
        shorten(config, entry);
        if (entry.kind->name != "task" || entry.name == "arena") {
            config.set("arena.features.home.type", "zone").set("arena.features.lamp.type", "light");
        }
        if (entry.name == "structure") {
            config.set("controller.type", "neat");
        }
        if (entry.name == "aco" || entry.name == "redraw") {
            config.set("genotype.type", "integer");
        }
        if (entry.name == "order" || entry.name == "swap" || entry.name == "inversion" || entry.name == "insertion") {
            config.set("genotype.type", "permutation");
        }
        const std::map<std::string_view, Words> needs{
            {"gripper", {"arena.features.objects={type='objects', count=20, radius=0.01}"}},
            {"chipmunk",
             {"arena.features.objects={type='objects', count=9, corners=[[0.03,0],[0,0.03],[-0.03,-0.03]]}"}},
            {"gun", {"robot.count=4", "teams.all.sides=2"}},
            {"sheep", {}},
            {"battery", {"arena.features.battery.charger=home"}},
            {"hierarchy", {"controller.primitives=['ann', 'braitenberg']"}},
            {"modular", {"controller.modules=[{type='ann', drives='motor_1'}]"}}};
        if (const auto needed = needs.find(entry.name); needed != needs.end()) {
            config.overrides.insert(config.overrides.begin(), "arena.features.home.type=zone");
            config.overrides.insert(config.overrides.end(), needed->second.begin(), needed->second.end());
        }
        if (entry.name == "cargo") {
            config.overrides.insert(config.overrides.begin(),
                                    {"arena.features.source.type=zone", "arena.features.sink.type=zone"});
        }
        if (entry.kind->name == "robot") {
            config.set("fitness.step", "speed").set("arena.size", "[3, 3]");
        }
        CHECK(failed_checks(config, registry()) == Words{});
    }
}

TEST_CASE("so do the learners and behaviours, where they have work to do") {
    Config transport = Config::load("transport").set("robot.max_speed", 3).set("task.dt", 0.2);
    transport.set("learner.evaluation", "true").set("learner.imitation", "true").set("learner.exceptional", 0);
    CHECK(failed_checks(transport, registry()) == Words{});
    CHECK(failed_checks(Config::load("automode_foraging").set("searcher", "{type='ga', population=6}"), registry()) ==
          Words{});
    for (const char* name : {"hit_foraging_best", "medea_foraging"}) {
        Config config =
            Config::load(name).set("arena.size", "[1, 1]").set("robot.count", 21).set("robot.radio_loss", 0.3);
        config.set("robot.radio_bandwidth", 150).set("robot.variants.small", "{count=7, diameter=0.045}");
        config.set(name[0] == 'h' ? "learner.maturation" : "learner.lifetime", 9).set("learner.window", 20);
        CHECK(failed_checks(config, registry()) == Words{});
    }
}

TEST_CASE("so do networks whose shapes differ from world to world") {
    const Config config = Config::parse(
        "controller = {type = 'neat', recurrent = true, add_node = 0.9, add_radial = 0.9}\nsearcher.population = 40");
    CHECK(failed_checks(config, registry()) == Words{});
}

TEST_CASE("each check catches its fault") {
    Registry components = registry();
    components.load(fixture("faulty"));
    const auto failures = [&](const char* key, const std::string& value) {
        return failed_checks(Config::parse("searcher.population = 4").set(key, value), components);
    };
    const auto of_controller = [&](const std::string& fault) {
        return failures("controller", "{type='faulty', fault='" + fault + "'}");
    };
    CHECK(of_controller("none") == Words{});
    CHECK(of_controller("nan_in_some").front() == "finite outputs");
    CHECK(of_controller("static").front() == "repeatability");
    CHECK(of_controller("mixes") == Words{"independence between columns"});
    CHECK(of_controller("index") == Words{"independence between columns"});
    CHECK(of_controller("member").front() == "reset");
    CHECK(of_controller("scratch") == Words{"save and restore"});
    CHECK(failures("searcher", "forgetful") == Words{"save and restore"});
}

TEST_CASE("brood check reports on each component of a plugin") {
    const Reply good = command({"check", "--plugin", BROOD_EXAMPLES, "--set", "arena.features.home.type=zone", "--set",
                                "searcher.population=4"});
    CHECK(good.status == 0);
    check_mentions(good.out, {"controller 'simple_perceptron'", "fitness 'patience'", "ok    save and restore"});

    const Reply needy = command({"check", "--plugin", BROOD_EXAMPLES, "--set", "searcher.population=4"});
    CHECK(needy.status == 2);
    check_mentions(needy.log, {"needs a zone named 'home'", "Give a CONFIG"});

    const Reply bad = command(
        {"check", "looping_maze", "--plugin", fixture("faulty"), "--set", "controller={type='faulty', fault='mixes'}"});
    CHECK(bad.status == 1);
    check_mentions(bad.log, {"FAIL  independence between columns", fixture("faulty")});
    CHECK(command({"check"}).status == 2);
}

}  // namespace
}  // namespace brood::test
