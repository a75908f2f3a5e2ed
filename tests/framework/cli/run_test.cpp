#include "support/command.hpp"

#include <nlohmann/json.hpp>

namespace brood::test {
namespace {

namespace fs = std::filesystem;
using nlohmann::json;

Reply brief_run(Words options, std::optional<std::size_t> terminal_width = std::nullopt) {
    options.insert(options.begin(), {"run", "looping_maze", "--set", "stop.generations=3", "--set", "task.steps=20"});
    return command(options, terminal_width);
}

TEST_CASE("a run writes the files of the contract") {
    const Sandbox sandbox;
    const Reply reply = brief_run({"--seed", "7"});
    REQUIRE(reply.status == 0);
    check_mentions(reply.out, {"fitness", "laps", "runs/looping_maze-1"});

    const Words lines = split(contents("runs/looping_maze-1/progress.csv"), '\n');
    REQUIRE(lines.size() == 4);
    CHECK(lines[0].starts_with("generation,evaluations,best,mean,worst,non_finite,diversity,term_step,measure_laps,"));
    CHECK(lines[3].starts_with("2,240,"));

    const json champion = json::parse(contents("runs/looping_maze-1/champion.json"));
    CHECK(champion["format"] == 1);
    CHECK(champion["genome"].size() == 18);

    const json summary = json::parse(contents("runs/looping_maze-1/summary.json"));
    CHECK(summary["seed"] == 7);
    CHECK(summary["generations"] == 3);
    CHECK(summary["evaluations"] == 240);
    for (const char* key : {"version", "robot_steps", "seconds", "fitness", "measures"}) {
        CHECK(summary.contains(key));
    }
    check_mentions(brief_run({}).out, {"runs/looping_maze-2"});
}

TEST_CASE("progress is a bar on a terminal, lines elsewhere, and nothing when quiet") {
    const Sandbox sandbox;
    check_mentions(brief_run({}, 100).log, {"\r[####", "best", "steps/s", "left"});
    const std::string plain = brief_run({}).log;
    check_mentions(plain, {"\ngeneration 0 ", "\ngeneration 2 "});
    CHECK(plain.find_first_of("\r\x1b") == std::string::npos);
    CHECK(brief_run({"--quiet"}).log.empty());
}

TEST_CASE("a folder that holds anything is never written to") {
    const Sandbox sandbox;
    fs::create_directory("out");
    REQUIRE(brief_run({"--out", "out"}).status == 0);
    const std::string champion = contents("out/champion.json");
    const Reply again = brief_run({"--out", "out", "--seed", "2"});
    CHECK(again.status == 2);
    check_mentions(again.log, {"'out' already exists"});
    CHECK(contents("out/champion.json") == champion);
    CHECK(brief_run({"--out", "out/champion.json"}).status == 2);
    CHECK(brief_run({"--out", "out/champion.json/below"}).status == 2);
}

TEST_CASE("bad input exits with 2 before anything is written") {
    const Sandbox sandbox;
    const std::vector<std::pair<Words, std::string>> cases{{{"--set", "robot.count=1000"}, "do not fit"},
                                                           {{"--set", "fitness.step=sped"}, "'speed'"},
                                                           {{"--seed", "-1"}, "from 0 to"},
                                                           {{"--threads", "0"}, "from 1 to 1024"},
                                                           {{"--thread", "1"}, "'--threads'"},
                                                           {{"--simd", "mmx"}, "no instruction set"},
                                                           {{"task.dt=1"}, "its own --set"}};
    for (const auto& [options, cause] : cases) {
        const Reply reply = brief_run(options);
        CHECK(reply.status == 2);
        CHECK(reply.out.empty());
        check_mentions(reply.log, {"error: ", cause});
    }
    CHECK(fs::is_empty("."));
}

TEST_CASE("a config that cannot be read is named") {
    const Sandbox sandbox;
    check_mentions(command({"run", "looping_mase"}).log, {"did you mean 'looping_maze'"});
    check_mentions(command({"run", "no/such.toml"}).log, {"cannot read 'no/such.toml'"});
    write("huge.toml", std::string(5'000'000, '\n'));
    check_mentions(command({"run", "huge.toml"}).log, {"larger than the limit"});
}

TEST_CASE("non-finite fitness is reported, and a hundred in a row stop the run") {
    const Sandbox sandbox;
    const Reply some =
        brief_run({"--quiet", "--set", "fitness.terms.root.final=sqrt(motor[0])", "--set", "controller.inputs=[]"});
    CHECK(some.status == 0);
    check_mentions(some.log, {"were non-finite", "'root'"});
    CHECK(json::parse(contents("runs/looping_maze-1/summary.json"))["non_finite"] > 0);

    const Reply all = brief_run({"--set", "fitness.terms.ratio=1/(x - x)"});
    CHECK(all.status == 1);
    check_mentions(all.log, {"every fitness of generation 0", "'ratio' (1/(x - x))"});
    CHECK(!fs::exists("runs/looping_maze-2/champion.json"));
}

TEST_CASE("eval of a run repeats its summary, and other seeds give other trials") {
    const Sandbox sandbox;
    REQUIRE(brief_run({"--out", "run"}).status == 0);
    const json summary = json::parse(contents("run/summary.json"));
    const json same = json::parse(command({"eval", "run", "--json"}).out);
    CHECK(same["fitness"] == summary["fitness"]);
    CHECK(same["measures"] == summary["measures"]);
    CHECK(json::parse(command({"eval", "run", "--json", "--trace", "t.csv"}).out) == same);
    CHECK(json::parse(command({"eval", "run", "--json", "--seed", "9"}).out)["fitness"] != same["fitness"]);
    CHECK(json::parse(command({"eval", "run", "--json", "--set", "robot.sensor_noise=0.5"}).out)["fitness"] !=
          same["fitness"]);
    CHECK(json::parse(command({"eval", "run", "--json", "--trials", "1e2"}).out)["trial_fitness"].size() == 100);
}

TEST_CASE("eval says what is wrong with a champion") {
    const Sandbox sandbox;
    REQUIRE(brief_run({"--out", "run"}).status == 0);
    check_mentions(command({"eval", "looping_maze"}).log, {"18 genes", "brood run"});
    check_mentions(command({"eval", "run", "--set", "controller.hidden=2"}).log,
                   {"has 18 genes, but this experiment takes 24"});
    const std::vector<std::pair<std::string, std::string>> cases{
        {R"({"format": 1, "genome": [1, )", "damaged"},
        {R"({"format": 99, "genome": []})", "has format 99"},
        {R"({"format": 1, "genome": ["a"]})", "list of numbers"},
        {"[]", "not a champion"},
        {std::string(100'000, '['), "nested"}};
    for (const auto& [text, cause] : cases) {
        write("run/champion.json", text);
        const Reply reply = command({"eval", "run"});
        CHECK(reply.status == 2);
        check_mentions(reply.log, {"champion.json", cause});
    }
}

TEST_CASE("a trace has a row for each robot in each step, and replaces only a trace") {
    const Sandbox sandbox;
    write("c.toml", quiet_robot);
    const Words eval{"eval", "c.toml", "--trials", "2", "--set", "robot.count=3", "--set", "task.steps=4", "--trace"};
    const auto trace_to = [&](const std::string& path) {
        Words words = eval;
        words.push_back(path);
        return command(words).status;
    };
    REQUIRE(trace_to("t.csv") == 0);
    const Words lines = split(contents("t.csv"), '\n');
    REQUIRE(lines.size() == 1 + 2 * 4 * 3);
    CHECK(lines[0].starts_with("trial,step,robot,x,y,heading,"));
    check_mentions(lines[0], {",proximity_7,", ",speed,"});
    CHECK(lines[1].starts_with("0,0,0,1,1,0,"));
    CHECK(lines.back().starts_with("1,3,2,"));
    CHECK(split(lines[1], ',').size() == split(lines[0], ',').size());

    CHECK(trace_to("t.csv") == 0);
    CHECK(trace_to("c.toml") == 2);
    CHECK(contents("c.toml") == quiet_robot);
    CHECK(trace_to("/dev/full") == 1);
}

}  // namespace
}  // namespace brood::test
