#include "run/config.hpp"
#include "config/toml.hpp"
#include "support/command.hpp"
#include "system/embedded.hpp"

namespace brood::test {
namespace {

std::string resolved(const std::string& toml, const Words& overrides = {}) {
    return build(toml, overrides)->config_text;
}

TEST_CASE("a config changes its base as --set would") {
    const Sandbox sandbox;
    std::filesystem::create_directory("sub");
    write("sub/first.toml", "base = 'phototaxis'\n[arena.features.lamp]\nreach = 2\n[searcher]\npopulation = 7");
    write("sub/second.toml", "BASE = 'first.toml'\ncontroller.type = 'constant'\nsearcher.population = 8");
    CHECK(command({"check", "sub/second.toml"}).out ==
          command({"check", "phototaxis", "--set", "arena.features.lamp.reach=2", "--set", "controller.type=constant",
                   "--set", "searcher.population=8"})
              .out);

    write("sub/first.toml", "base = 'phototaxis'\n[searcher]\npopulaton = 7");
    check_mentions(command({"check", "sub/second.toml"}).log, {"first.toml:3", "did you mean 'population'"});
    write("sub/first.toml", "base = 'second.toml'");
    check_mentions(command({"check", "sub/second.toml"}).log, {"in a circle"});
    check_mentions(refusal("base = 'nothing'"), {"no shipped config 'nothing'"});
    check_mentions(refusal("", {"base=phototaxis"}), {"only be given in a file"});
}

TEST_CASE("an unknown key is shown with its line and the nearest name") {
    CHECK(refusal("seed = 1\n[searcher]\npopulaton = 80\n") == R"(searcher 'ga' has no parameter 'populaton'
  --> test.toml:3:1
3 | populaton = 80
  | ^^^^^^^^^ did you mean 'population'?
See `brood describe searcher/ga`.)");
    check_mentions(refusal("[robt]\ncount = 2"), {"no key 'robt'", "'robot'", "test.toml:1:2"});
    check_mentions(refusal("[stop]\ngens = 2"), {"[stop] has no key 'gens'", "'generations'"});
    check_mentions(refusal("[[robot.sensors]]\ntype = 'light'\nnose = 1"), {"sensor 'light'", "'noise'", ":3:1"});
    check_mentions(refusal("[arena]\nradius = 1"), {"type = \"circle\""});
    check_mentions(refusal("[task.arena]\nsize = [1, 1]"), {"[arena] is a table of its own"});
    check_mentions(refusal("", {"searcher.selection.sise=2"}), {"--set", "'size'"});
}

TEST_CASE("an unknown type or option is shown with the nearest") {
    check_mentions(refusal("[robot]\ntype = 'kephera'"), {"no robot of type 'kephera'", "'khepera'", ":2:8"});
    check_mentions(refusal("[task]\ntype = 'arna'\n[robot]\ncount = 1"), {"no task of type 'arna'", "'arena'"});
    check_mentions(refusal("[controller]\nactivation = 'sigmod'"), {"did you mean 'sigmoid'"});
    check_mentions(refusal("[searcher]\nselection = 'lottery'"), {"rank, roulette, tournament, truncation"});
    check_mentions(refusal("", {"robot.sensors.proximty.range=1"}), {"did you mean 'proximity'"});
}

TEST_CASE("a wrong value is shown with what is allowed") {
    check_mentions(refusal("[task]\ndt = -1"), {"task.dt must be a number from", "(s), not -1", ":2:6"});
    check_mentions(refusal("[task]\ndt = nan"), {"not nan"});
    check_mentions(refusal("[task]\nsteps = 2.5"), {"whole number", "not 2.5"});
    check_mentions(refusal("[task]\nsteps = 'many'"), {"not \"many\""});
    check_mentions(refusal("[arena]\nsize = [1]"), {"list of 2 numbers"});
    check_mentions(refusal("[arena]\nwalls = [\n[0, 0, 1, 1],\n[0, 0, 1]]"), {"[x0, y0, x1, y1]", ":4:1"});
    check_mentions(refusal("robot = 3"), {"a type of robot"});
    check_mentions(refusal("[robot.sensors]\ntype = 'light'"), {"[[robot.sensors]]"});
    check_mentions(refusal("seed = 2027-01-01"), {"date"});
    check_mentions(refusal("seed = -1"), {"from 0 to"});
    check_mentions(refusal("[task\nsteps = 1"), {"not valid TOML", "test.toml:1:"});
    check_mentions(refusal("[robot]\nmax_speed = 1\nMax-Speed = 2"), {"'max_speed' is given twice", ":3:1"});
}

TEST_CASE("a message carries no control characters, and no more of a long line than helps") {
    const std::string message = refusal(R"("\u001b[2J" = 1)");
    check_mentions(message, {"no key ' [2J'"});
    CHECK(refusal("", {"task.steps=" + std::string(5000, 'a')}).size() < 600);
}

TEST_CASE("ordinary spellings give the same config") {
    const std::string clean = resolved(
        "[task]\nsteps = 1000\ndt = 1.0\n[robot]\ntype = \"epuck\"\nmax_speed = 0.01\n"
        "[searcher]\ncrossover = { type = \"one_point\" }\n");
    CHECK(
        resolved("\xEF\xBB\xBF[Task]\r\nSTEPS = 1e3\r\ndt = 1\r\n\r\n[ROBOT]\r\nType = 'EPuck'\r\nMax-Speed = 1e-2\r\n"
                 "[searcher]\r\ncrossover = 'One-Point'") == clean);
    CHECK(resolved("", {"Task.Steps=1E3", "task.dt = 1", "robot.max-speed=.01", "robot.type=e-puck",
                        "searcher.crossover=one-point"}) == clean);
}

TEST_CASE("a resolved config resolves to itself") {
    const Words settings{"robot.sensors.floor.type=floor", "arena.features=['zone', 'zone', 'light']",
                         "robot.start=[0.5,0.5]",          R"(fitness.step="in_zone2 *\n\tspeed")",
                         "measures.Mean-Speed=speed",      "stop.target=1e-7"};
    const std::string once = resolved("", settings);
    CHECK(resolved(once) == once);
    for (const ShippedConfig& config : shipped_configs()) {
        const std::string text = resolved(std::string(config.text));
        // One that reads a file names the copy in its run folder, and resolves only there.
        CHECK((text.find("\"inputs/") != std::string::npos || resolved(text) == text));
    }
}

TEST_CASE("setting another type starts the table afresh, before the other settings") {
    const std::string config =
        "[controller]\nhidden = [3]\n[searcher]\nselection = { type = 'tournament', size = 7 }\n";
    check_mentions(resolved(config, {"controller.outputs=[1,0]", "controller.type=constant"}),
                   {"outputs = [1.0, 0.0]"});
    check_mentions(resolved(config, {"controller.type=ANN"}), {"hidden = [3]"});
    check_mentions(resolved(config, {"searcher.selection.type=rank"}), {"{ type = \"rank\", pressure = 2.0 }"});
    check_mentions(resolved("searcher.selection = 'rank'", {"searcher.selection.pressure=1.5"}), {"pressure = 1.5"});
    check_mentions(resolved("[fitness.terms]\na = 'speed'", {"fitness.terms.a.weight=3"}),
                   {"{ step = \"speed\", weight = 3.0 }"});
    check_mentions(resolved("arena.size = [1, 2]", {"arena.size.1=3"}), {"size = [1.0, 3.0]"});
}

TEST_CASE("a setting reaches an entry by the name or place that `brood check` shows") {
    check_mentions(resolved("robot.sensors = 'light'", {"robot.sensors.0.range=0.2"}), {"range = 0.2"});
    check_mentions(resolved("arena.features = ['light', 'light']", {"arena.features.light2.reach=7"}), {"reach = 7.0"});
    check_mentions(resolved("", {"arena.size.0=2"}), {"size = [2.0, 1.0]"});
    check_mentions(resolved("", {"robot.sensors.proximity=floor", "fitness.step=speed"}),
                   {"type = \"floor\"\nname = \"proximity\""});
}

TEST_CASE("a key in the wrong table is sent to the right one") {
    check_mentions(refusal("searcher.generations = 5"), {"belongs in [stop]"});
    check_mentions(refusal("population = 5"), {"belongs in [searcher]"});
    check_mentions(refusal("[task]\nseed = 5"), {"belongs at the top"});
}

TEST_CASE("a faulty setting is refused") {
    check_mentions(refusal("", {"task.steps"}), {"KEY=VALUE"});
    check_mentions(refusal("", {"task..steps=1"}), {"is empty"});
    check_mentions(refusal("", {"arena.size=[1,"}), {"not a TOML value"});
    check_mentions(refusal("seed = 1", {"seed.x=1"}), {"not a table"});
    check_mentions(refusal("arena.size = [1, 2]", {"arena.size.2=3"}), {"no item 2"});
    check_mentions(refusal("", {"task.steps=1\nseed=2"}), {"whole number"});
}

TEST_CASE("sensors extend a preset, or change its sensor of the same name") {
    const auto inputs = [](const std::string& toml) { return build(toml)->blueprint.wiring.input_names.size(); };
    CHECK(inputs("") == 8);
    CHECK(inputs("[[robot.sensors]]\ntype = 'infrared'\nangles_deg = [0]") == 8 + 1);
    CHECK(inputs("[[robot.sensors]]\ntype = 'light'\n[[robot.sensors]]\ntype = 'floor'") == 8 + 4 + 1);
    CHECK(inputs("[[robot.sensors]]\ntype = 'infrared'\nname = 'far'\nangles_deg = [0, 90]") == 8 + 2);
    CHECK(inputs("[[robot.sensors]]\nname = 'proximity'\nangles_deg = [0, [90, 45]]") == 2);
    check_mentions(resolved("[robot.sensors.proximity]\nrange = 0.2"), {"range = 0.2", "[64.0, 85.0]"});
    check_mentions(refusal("[[robot.sensors]]\ntype = 'light'\nname = 'speed'"), {"'speed' clashes"});
    check_mentions(refusal("[[robot.sensors]]\ntype = 'light'\nname = 'pi'"), {"cannot be called 'pi'"});
}

TEST_CASE("deep nesting is refused") {
    std::string key = "a";
    for (int level = 0; level < 500'000; ++level) {
        key += ".a";
    }
    check_mentions(refusal(key + " = 1"), {"nested more than 32"});
    check_mentions(refusal("[" + key + "]"), {"nested more than 32"});
    check_mentions(refusal("", {key + "=1"}), {"nested more than 32"});
    check_mentions(refusal("a = " + std::string(100'000, '[')), {"nested"});
    CHECK(refusal("# " + key).empty());
}

TEST_CASE("an experiment that cannot fit in memory is refused at the key that makes it so") {
    check_mentions(refusal("", {"robot.count=3e5", "arena.size=[2000,2000]", "robot.start_area=[0,0,60,60]",
                                "robot.sensors.proximity.range=50"}),
                   {"cannot fit in memory"});
    check_mentions(refusal("[searcher]\npopulation = 1e11"), {"cannot fit in memory", "test.toml:2:14"});
    check_mentions(refusal("[controller]\nhidden = [1e6, 1e6]"), {"cannot fit in memory", "test.toml:1:1"});
    check_mentions(refusal("", {"searcher.population=1e6", "task.trials=1e6"}), {"cannot fit in memory"});
    check_mentions(refusal("", {"robot.count=3e5", "arena.size=[100,100]", "robot.sensors.proximity.range=100"}),
                   {"cannot fit in memory"});
}

TEST_CASE("the points of a long formula are not taken for nesting") {
    std::string sum = "0";
    std::string key = "a";
    for (int term = 0; term < 150; ++term) {
        sum += " + 0.5";
        key += ".a";
    }
    const std::string formula = "fitness.step = \"\"\"\n" + sum + "\"\"\"\n";
    CHECK(refusal(formula).empty());
    check_mentions(refusal(formula + key + " = 1"), {"nested"});
}

}  // namespace
}  // namespace brood::test
