#include "support/command.hpp"

#include <fmt/core.h>

namespace brood::test {
namespace {

namespace fs = std::filesystem;

/// A finished run with a given fitness, whose target is 5.
void fake_run(const std::string& folder, int population, int seed, const std::string& fitness, int evaluations = 1000) {
    const bool solved = fitness != "null" && std::stod(fitness) >= 5;
    fs::create_directories(folder);
    write(folder + "/experiment.toml",
          fmt::format("seed = {}\nsearcher.population = {}\nstop.target = 5", seed, population));
    write(folder + "/champion.json", "{}");
    write(
        folder + "/summary.json",
        fmt::format(R"({{"seed": {0}, "generations": 1, "evaluations": {1}, "robot_steps": {1}, "stop": {{"target": 5}},
                          "stopped_by": "{2}", "solved": {3}, "fitness": {4}, "measures": {{"laps": -{0}}}}})",
                    seed, evaluations, solved ? "target" : "generations", solved, fitness));
}

void fake_runs() {
    for (int seed = 1; seed <= 3; ++seed) {
        fake_run(fmt::format("r/a{}", seed), 10, seed, std::to_string(seed));
        fake_run(fmt::format("r/b{}", seed), 20, seed, std::to_string(seed + 3), seed == 1 ? 1000 : 100 * seed);
        fake_run(fmt::format("r/c{}", seed), 30, seed, std::to_string(seed + 0.5));
    }
}

TEST_CASE("compare gives each setting's figures and each pair's test") {
    const Sandbox sandbox;
    fake_runs();
    const Reply reply = command({"compare", "r", "--format", "csv"});
    CHECK(reply.log.empty());
    const Words lines = split(reply.out, '\n');
    REQUIRE(lines.size() == 7);
    CHECK(lines[0] ==
          "figure,setting,versus,runs,median,q1,q3,ci_low,ci_high,success_rate,evaluations_to_success,u,p,p_holm,a12");
    CHECK(lines[1] == "fitness,searcher.population=10,,3,2,1.5,2.5,1,3,0,,,,,");
    CHECK(lines[2] == "fitness,searcher.population=20,,3,5,4.5,5.5,4,6,0.6666666666666666,250,,,,");
    const Words pair = split(lines[4], ',');
    CHECK(pair[2] == "searcher.population=20");
    CHECK(std::stod(pair[12]) == Near{0.1, 1e-12});
    CHECK(std::stod(pair[13]) == Near{0.3, 1e-12});
    CHECK(pair[14] == "0");
    check_mentions(command({"compare", "r", "--measure", "Laps"}).out, {"median Laps", "-2.5 to -1.5"});
    check_mentions(command({"compare", "r", "--measure", "lap"}).log, {"did you mean 'laps'"});
}

TEST_CASE("compare says what it leaves out, and when budgets differ") {
    const Sandbox sandbox;
    fake_runs();
    fake_run("r/copy", 10, 1, "1");
    fake_run("r/spoilt", 10, 4, "null");
    fake_run("r/unfinished", 10, 5, "1");
    fs::remove("r/unfinished/summary.json");
    fake_run("r/rich", 40, 1, "1", 2000);
    check_mentions(command({"compare", "r"}).out, {"Unfinished runs left out: 1", "config and seed: 1", "rank last",
                                                   "budgets differ", "1000 to 2000 evaluations"});
    check_mentions(command({"compare", "r", "--format", "csv"}).log, {"budgets differ"});
    check_mentions(command({"compare", "nowhere"}).log, {"'nowhere' is not a run"});
    check_mentions(command({"compare", "r", "--format", "latx"}).log, {"'latex'"});
}

TEST_CASE("labels stay text in every format, and champions can be scored again in one world") {
    const Sandbox sandbox;
    write("c.toml", R"(
task.steps = 10
stop.generations = 3
searcher.population = 6
fitness.final = "travelled"
study.seeds = 3
study.vary.robot.max_speed = [0.01, 0.1]
study.labels.robot.max_speed = ['a|<b>*', '\input{x} & 5%']
)");
    REQUIRE(command({"run", "c.toml", "--out", "s"}).status == 0);
    check_mentions(command({"compare", "s"}).out, {"max_speed=a|<b>*", "differ in robot.max_speed"});
    check_mentions(command({"compare", "s", "--format", "markdown"}).out,
                   {R"(| max\_speed=a\|&lt;b>\* | 3 |)", "|---|--:|"});
    check_mentions(command({"compare", "s", "--format", "latex"}).out,
                   {R"(\textbackslash{}input\{x\} \& 5\% & 3 &)", "\\begin{tabular}{lrrrr}"});
    check_mentions(command({"compare", "s", "--format", "svg"}).out, {"a|&#60;b&#62;*"});

    const Reply levelled = command({"compare", "s", "--format", "csv", "--set", "robot.max_speed=0", "--trials", "2"});
    CHECK(levelled.log.empty());
    CHECK(split(split(levelled.out, '\n')[2], ',')[4] == "0");
    check_mentions(command({"compare", "s", "--set", "measures.one=1", "--measure", "one"}).out, {"1 to 1"});

    const Words judged = split(command({"compare", "s", "--format", "csv", "--target", "0.02"}).out, '\n');
    CHECK(split(judged[1], ',')[9] == "0");
    CHECK(split(judged[2], ',')[9] == "1");
    CHECK(split(judged[2], ',')[10] == "6");
}

TEST_CASE("scores that differ by rounding alone are ties, but large whole numbers are not") {
    const Sandbox sandbox;
    const auto u = [](const std::string& first, const std::string& second) {
        fake_run("r/a", 10, 1, first);
        fake_run("r/b", 20, 1, second);
        return split(split(command({"compare", "r", "--format", "csv"}).out, '\n')[3], ',')[11];
    };
    CHECK(u("0.28750000707", "0.28750000289") == "0.5");
    CHECK(u("0.28751", "0.2875") == "1");
    CHECK(u("100000001", "100000000") == "1");
}

TEST_CASE("a box plot has a dot for each run, and a bar at each median") {
    const Sandbox sandbox;
    fake_runs();
    const std::string svg = command({"compare", "r", "--format", "svg"}).out;
    // The axis runs from 1 to 6, between 24 and 404.
    check_mentions(svg, {R"(<circle cx="24.0")", R"(<circle cx="404.0")", R"(<path d="M100.0 24v18")",
                         R"(<path d="M328.0 72v18")", "searcher.population=30"});
    check_mentions(command({"report", "r", "--out", "figure.svg"}).log, {"--format svg"});
}

}  // namespace
}  // namespace brood::test
