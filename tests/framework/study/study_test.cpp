#include "support/command.hpp"
#include "support/process.hpp"

#include <nlohmann/json.hpp>

#include <algorithm>

namespace brood::test {
namespace {

namespace fs = std::filesystem;

const char* const base =
    "seed = 5\ntask.steps = 10\nstop.generations = 2\nsearcher.population = 6\nmeasures.far.final = 'travelled'\n";

const char* const crossed = R"(
[study]
seeds = 2
[study.vary]
"Searcher.Population" = [4, 8]
controller = [{ hidden = [2], label = "deep" }, { recurrent = true }]
[study.labels]
searcher.population = ["few", "many"]
)";

Reply run_study(const std::string& study, const std::string& folder, const Words& options = {}) {
    write("c.toml", base + study);
    Words words{"run", "c.toml", "--out", folder, "--quiet"};
    words.insert(words.end(), options.begin(), options.end());
    return command(words);
}

TEST_CASE("a study crosses its factors, and has a row and a folder for each run") {
    const Sandbox sandbox;
    REQUIRE(run_study(crossed, "s").status == 0);
    const Words lines = split(contents("s/results.csv"), '\n');
    REQUIRE(lines.size() == 1 + 2 * 2 * 2);
    CHECK(lines[0] ==
          "setting,searcher.population,controller,seed,fitness,solved,generations,evaluations,robot_steps,far,folder");
    CHECK(lines[1].starts_with("\"population=few, controller=deep\",few,deep,5,"));
    CHECK(lines[8].starts_with("\"population=many, controller={ recurrent = true }\",many,{ recurrent = true },6,"));
    CHECK(lines[6].ends_with(",3-population-many-controller-deep/seed-6"));

    REQUIRE(run_study("", "alone", {"--seed", "6", "--set", "searcher.population=8", "--set", "controller.hidden=[2]"})
                .status == 0);
    CHECK(results_in("s/3-population-many-controller-deep/seed-6") == results_in("alone"));
    CHECK(std::stod(split(lines[6], ',')[5]) == nlohmann::json::parse(contents("alone/summary.json"))["fitness"]);
}

TEST_CASE("a study gives the same bytes on any threads, from its stored config, in shards, and when extended") {
    const Sandbox sandbox;
    REQUIRE(run_study(crossed, "one", {"--threads", "1"}).status == 0);
    const std::string expected = results_in("one");
    REQUIRE(command({"run", "one", "--out", "again", "--threads", "11"}).status == 0);
    CHECK(results_in("again") == expected);

    Process first("exec $brood run c.toml --out parts --shard 0/3");
    Process second("exec $brood run c.toml --out parts --shard 1/3");
    CHECK(first.wait().status == 0);
    CHECK(second.wait().status == 0);
    CHECK(split(contents("parts/results.csv"), '\n').size() == 1 + 6);
    CHECK(run_study(crossed, "parts", {"--shard", "2/3"}).status == 0);
    CHECK(run_study(crossed, "parts", {"--shard", "2/3"}).status == 0);
    CHECK(results_in("parts") == expected);
    check_mentions(run_study(crossed, "parts", {"--shard", "2/3", "--seed", "9"}).log, {"holds another study"});

    REQUIRE(run_study(crossed, "grown", {"--set", "study.seeds=1", "--set", "stop.generations=1"}).status == 0);
    CHECK(command({"resume", "grown", "--set", "study.seeds=2", "--set", "stop.generations=2"}).status == 0);
    CHECK(results_in("grown") == expected);
    check_mentions(command({"resume", "grown", "--set", "stop.generations=1"}).log, {"not shortened"});
    check_mentions(command({"resume", "grown", "--set", "study.seeds=1"}).log, {"only be given more"});
    CHECK(run_study(crossed, "grown").status == 2);
    CHECK(results_in("grown") == expected);
}

TEST_CASE("a study that is partly extended compares only its longer runs, and can be given a lower limit") {
    const Sandbox sandbox;
    REQUIRE(run_study(crossed, "s").status == 0);
    REQUIRE(command({"resume", "s", "--shard", "0/2", "--set", "stop.generations=3"}).status == 0);
    check_mentions(command({"compare", "s"}).out, {"Unfinished runs left out: 4"});
    REQUIRE(command({"resume", "s", "--shard", "8/9", "--set", "stop.generations=1000"}).status == 0);
    CHECK(command({"resume", "s", "--set", "stop.generations=3"}).status == 0);
    CHECK(split(contents("s/results.csv"), '\n').size() == 9);
    check_mentions(command({"resume", "s/3-population-many-controller-deep/seed-6", "--set", "stop.generations=9"}).log,
                   {"part of a study"});
}

TEST_CASE("a stored study keeps the order of its factors, which names its folders") {
    const Sandbox sandbox;
    const char* const tables_first = R"(
[study]
seeds = 2
[study.vary]
controller = [{ hidden = [2] }, { recurrent = true }]
"searcher.population" = [4, 8]
)";
    REQUIRE(run_study(tables_first, "s").status == 0);
    const std::string results = contents("s/results.csv");
    CHECK(command({"compare", "s"}).status == 0);
    REQUIRE(command({"resume", "s"}).status == 0);
    CHECK(contents("s/results.csv") == results);
}

TEST_CASE("two studies that differ only in their seeds are pooled") {
    const Sandbox sandbox;
    REQUIRE(run_study(crossed, "a").status == 0);
    REQUIRE(run_study(crossed, "b", {"--seed", "7"}).status == 0);
    check_mentions(command({"compare", "a", "b", "--format", "csv"}).out, {"\"population=few, controller=deep\",,4,"});
}

TEST_CASE("a study whose config was edited is not mixed with its earlier runs") {
    const Sandbox sandbox;
    REQUIRE(run_study(crossed, "s").status == 0);
    std::string config = contents("s/experiment.toml");
    write("s/experiment.toml", config.replace(config.find("steps = 10"), 10, "steps = 11"));
    check_mentions(command({"resume", "s", "--set", "study.seeds=3"}).log,
                   {"not what the study's config now asks for"});
}

TEST_CASE("defaults that follow from other keys follow each setting") {
    const Sandbox sandbox;
    REQUIRE(run_study(
                "[study]\nseeds = 1\nvary.robot.sensors = [[], ['floor']]\nvary.robot.type = ['khepera', 'epuck']", "s")
                .status == 0);
    const std::string config = contents("s/4-sensors-floor-robot-epuck/seed-5/experiment.toml");
    check_mentions(config, {R"(inputs = ["proximity", "floor"])", "diameter = 0.07"});
}

TEST_CASE("a budget in robot-steps gives each setting about as many") {
    const Sandbox sandbox;
    const std::string study = "[study]\nseeds = 1\nvary.task.trials = [1, 5]";
    REQUIRE(run_study(study, "s", {"--set", "stop={robot_steps=3000}"}).status == 0);
    CHECK(split(contents("s/1-trials-1/seed-5/progress.csv"), '\n').size() == 1 + 50);
    CHECK(split(contents("s/2-trials-5/seed-5/progress.csv"), '\n').size() == 1 + 10);
}

TEST_CASE("a run that fails does not stop the others") {
    const Sandbox sandbox;
    const Reply reply = run_study("[study]\nseeds = 2\nvary.fitness.step = ['0/0', 'speed']", "s");
    CHECK(reply.status == 1);
    check_mentions(reply.log, {"seed-6' failed", "non-finite", "2 runs failed"});
    CHECK(split(contents("s/results.csv"), '\n').size() == 3);
}

TEST_CASE("a faulty study is refused before anything is written") {
    const Sandbox sandbox;
    const std::string ten = "[1,2,3,4,5,6,7,8,9,10]\n";
    const std::vector<std::pair<std::string, Words>> cases{
        {"'searcher.populaton' = [1]", {"did you mean 'population'", "c.toml:7:1"}},
        {"robot.count = [1,\n5000]", {"do not fit", "c.toml:8:1", "setting count=5000"}},
        {"task.steps = 5", {"needs a list"}},
        {"task.steps = []", {"needs a list"}},
        {"task.steps = [5, 5]", {"lists '5' twice"}},
        {"task.steps = [5]\n'task.steps' = [6]", {"given twice"}},
        {"seed = [1, 2]", {"cannot vary 'seed'"}},
        {"task.steps = [5]\n[study.labels]\ntask.steps = ['a', 'b']", {"1 values but 2 labels"}},
        {"task.steps = [5]\n[study.labels]\ntask.stepz = ['a']", {"not varied", "'task.steps'"}},
        {"a=" + ten + "b=" + ten + "c=" + ten + "d=" + ten + "e=" + ten, {"more than 10000 settings"}}};
    for (const auto& [vary, parts] : cases) {
        const Reply reply = run_study("[study.vary]\n" + vary, "s");
        CHECK(reply.status == 2);
        check_mentions(reply.log, parts);
    }
    check_mentions(run_study(crossed, "s", {"--set", "controller.hidden=3"}).log, {"would be undone"});
    check_mentions(run_study(crossed, "s", {"--shard", "3/3"}).log, {"from 0 to N - 1"});
    CHECK(!fs::exists("s"));
}

TEST_CASE("text from a config makes no formula, and no path outside the study") {
    const Sandbox sandbox;
    fs::create_directories("a/b");
    const std::string study = R"toml(
[study]
seeds = 1
vary.task.steps = [1, 2, 3, 4, 5, 6]
vary.fitness.step = ["-speed"]
vary.robot.start_heading_deg = [-90]
labels.task.steps = ["../../../out", "=cmd()", " +1+x", "x;@SUM(1)", "say \"hi\"\n=1", "/etc/.."]
)toml";
    REQUIRE(run_study(study, "a/b/s").status == 0);
    const std::string results = contents("a/b/s/results.csv");
    check_mentions(results, {",'=cmd(),", ", '+1+x,", "\"x;'@SUM(1)\"", R"("say ""hi"" =1")", ",'-speed,-90,"});
    CHECK(split(results, '\n').size() == 7);
    for (const fs::directory_entry& entry : fs::recursive_directory_iterator("a")) {
        const std::string path = entry.path().string();
        CHECK((path == "a/b" || path.starts_with("a/b/s")));
        CHECK(path.find_first_of(" =;@\"\n") == std::string::npos);
    }
    CHECK(std::distance(fs::directory_iterator("."), {}) == 2);
}

TEST_CASE("check lists a study's settings, and prints a config that is the same study") {
    const Sandbox sandbox;
    write("c.toml", std::string(base) + crossed);
    const std::string printed = command({"check", "c.toml"}).out;
    check_mentions(printed, {"4 settings x 2 seeds = 8 runs", "#   3  population=many, controller=deep"});
    write("d.toml", printed);
    CHECK(command({"check", "d.toml"}).out == printed);
    check_mentions(command({"check", "c.toml", "--set", "study.vary.searcher.population=[2,3]"}).out,
                   {"\"searcher.population\" = [2, 3]"});
}

TEST_CASE("a study of imported controllers can be extended") {
    const Sandbox sandbox;
    write("c.toml", "task.steps = 5\nstop.generations = 1\nsearcher.population = 4\n");
    REQUIRE(command({"run", "c.toml", "--out", "one"}).status == 0);
    REQUIRE(command({"run", "c.toml", "--out", "two", "--seed", "2"}).status == 0);
    write("s.toml",
          contents("c.toml") + "study = { seeds = 1, vary.controller = [{ from = 'one' }, { from = 'two' }] }");
    REQUIRE(command({"run", "s.toml", "--out", "study"}).status == 0);
    CHECK(command({"resume", "study", "--set", "study.seeds=2"}).status == 0);
    CHECK(std::filesystem::exists("study/2-controller-from-two/seed-2/summary.json"));
}

}  // namespace
}  // namespace brood::test
