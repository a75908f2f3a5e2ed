#include "run/checkpoint.hpp"
#include "run/folder.hpp"
#include "support/components.hpp"
#include "support/process.hpp"

#include <fmt/core.h>

#include <chrono>
#include <csignal>
#include <thread>

namespace brood::test {
namespace {

namespace fs = std::filesystem;
using Clock = std::chrono::steady_clock;

constexpr const char* short_run = R"toml(
task.steps = 30
searcher.population = 20
stop.generations = 12
fitness.terms = { pace = "speed", risky = { final = "sqrt(motor[0] + 0.9)" } }
measures.far.final = "displacement"
)toml";

Reply run_into(const std::string& folder, const Words& options = {}) {
    write("c.toml", short_run);
    Words words{"run", "c.toml", "--out", folder, "--checkpoint-every", "0"};
    words.insert(words.end(), options.begin(), options.end());
    return command(words);
}

Reply extend(const std::string& folder, int generations) {
    return command({"resume", folder, "--set", fmt::format("stop.generations={}", generations)});
}

/// Kills brood at random moments, from before it has written anything to after it has finished.
void check_survives_kills(const std::string& options, int kills) {
    write("c.toml", short_run);
    const Clock::time_point start = Clock::now();
    REQUIRE(Process("exec $brood run c.toml --checkpoint-every 0 --out whole " + options).wait().status == 0);
    const std::chrono::duration<double> length = Clock::now() - start;
    const std::string expected = results_in("whole");

    Random random{Seed{8}};
    const auto carry_on = [&] {
        return "exec $brood " +
               (is_experiment_folder("broken") ? "resume broken" : "run c.toml --out broken " + options) +
               " --checkpoint-every 0";
    };
    for (int killed = 0; killed < kills;) {
        fs::remove_all("broken");
        for (int round = 0; round < 2; ++round) {
            Process process(carry_on());
            std::this_thread::sleep_for(length * random.uniform(0, round == 0 ? 1 : 0.5));
            process.send(SIGKILL);
            const Reply reply = process.wait();
            REQUIRE_MESSAGE(reply.status <= 0, reply.log);
            killed += reply.status < 0 ? 1 : 0;
        }
        const Reply reply = Process(carry_on()).wait();
        REQUIRE_MESSAGE(reply.status == 0, reply.log);
        REQUIRE((results_in("broken") == expected));
    }
}

TEST_CASE("a run that is killed at 50 random moments ends in the same bytes") {
    const Sandbox sandbox;
    check_survives_kills("--set stop.generations=100", 50);
}

TEST_CASE("so does a study") {
    const Sandbox sandbox;
    check_survives_kills("--set study.seeds=3 --set 'study.vary.searcher.elites=[0,1]'", 20);
}

TEST_CASE("extending a finished run equals having asked for the longer one") {
    const Sandbox sandbox;
    REQUIRE(run_into("long", {"--set", "stop.generations=30"}).status == 0);
    REQUIRE(run_into("short").status == 0);
    check_mentions(command({"resume", "short"}).out, {"has finished"});
    CHECK(extend("short", 13).status == 0);
    CHECK(extend("short", 30).status == 0);
    CHECK(results_in("short") == results_in("long"));
}

TEST_CASE("resume refuses what would not be the same run, and changes nothing") {
    const Sandbox sandbox;
    REQUIRE(run_into("run").status == 0);
    const std::string before = results_in("run");
    check_mentions(extend("run", 5).log, {"not shortened"});
    check_mentions(command({"resume", "run", "--set", "stop.target=0"}).log, {"past that stop.target"});
    check_mentions(command({"resume", "run", "--set", "task.steps=5"}).log, {"cannot change 'task.steps'"});
    check_mentions(command({"resume", "c.toml"}).log, {"not the folder of a run"});
    CHECK(command({"resume", "run", "--set", "study.seeds=2"}).status == 2);
    CHECK(results_in("run") == before);

    std::string config = contents("run/experiment.toml");
    write("run/experiment.toml", config.replace(config.find("steps = 30"), 10, "steps = 31"));
    check_mentions(extend("run", 20).log, {"has been changed"});
}

TEST_CASE("a run whose checkpoints were deleted is not replaced by a shorter one") {
    const Sandbox sandbox;
    REQUIRE(run_into("run").status == 0);
    fs::remove("run/checkpoint.bin");
    fs::remove("run/checkpoint.previous.bin");
    const std::string before = results_in("run");
    check_mentions(extend("run", 2).log, {"not shortened"});
    CHECK(results_in("run") == before);
}

TEST_CASE("a damaged newest checkpoint falls back to the one before") {
    const Sandbox sandbox;
    REQUIRE(run_into("long", {"--set", "stop.generations=14"}).status == 0);
    REQUIRE(run_into("original").status == 0);
    const std::string good = contents("original/checkpoint.bin");
    std::string flipped = good;
    flipped[good.size() / 2] ^= 1;
    for (const std::string& damaged : {flipped, good.substr(0, good.size() - 8), good.substr(0, 10), std::string()}) {
        fs::remove_all("run");
        fs::copy("original", "run");
        write("run/checkpoint.bin", damaged);
        const Reply reply = extend("run", 14);
        CHECK(reply.status == 0);
        check_mentions(reply.log, {"checkpoint.bin' is damaged", "the checkpoint before"});
        CHECK(results_in("run") == results_in("long"));
        CHECK(read_checkpoint("run/checkpoint.previous.bin").has_value());
    }
}

TEST_CASE("with no sound checkpoint, resume says how to start again and loses nothing") {
    const Sandbox sandbox;
    REQUIRE(run_into("long", {"--set", "stop.generations=14"}).status == 0);
    REQUIRE(run_into("run").status == 0);
    write("run/progress.csv", "saved;by;a;spreadsheet\n");
    const std::string before = results_in("run");
    const Reply reply = extend("run", 14);
    CHECK(reply.status == 2);
    check_mentions(reply.log, {"progress.csv is not as it was", "delete its checkpoint.* files"});
    CHECK(results_in("run") == before);

    fs::remove("run/checkpoint.bin");
    fs::remove("run/checkpoint.previous.bin");
    CHECK(extend("run", 14).status == 0);
    CHECK(results_in("run") == results_in("long"));
}

TEST_CASE("a checkpoint of a later format is refused, not passed over") {
    const Sandbox sandbox;
    REQUIRE(run_into("run").status == 0);
    write("run/checkpoint.bin", contents("run/checkpoint.bin").replace(0, 18, "brood checkpoint 2"));
    check_mentions(extend("run", 14).log, {"has format 2"});
}

TEST_CASE("a disk that fills up gives a clear error, and the run goes on once there is room") {
    const Sandbox sandbox;
    REQUIRE(run_into("long", {"--set", "stop.generations=400"}).status == 0);
    // In blocks of 512 bytes: too small for the config, then for a checkpoint, then for the whole progress.csv.
    for (const int limit : {1, 8, 60}) {
        fs::remove_all("run");
        REQUIRE(run_into("run").status == 0);
        const std::string champion = contents("run/champion.json");
        const Reply reply =
            Process(fmt::format("ulimit -f {}; exec $brood resume run --quiet --set stop.generations=400", limit))
                .wait();
        CHECK(reply.status == 1);
        check_mentions(reply.log, {"cannot write 'run/", "brood resume run"});
        CHECK(contents("run/champion.json") == champion);
        CHECK(contents("run/progress.csv").ends_with('\n'));
        CHECK(extend("run", 400).status == 0);
        CHECK((results_in("run") == results_in("long")));
    }
}

TEST_CASE("every searcher resumes exactly, from wherever it is in its own cycle") {
    const Sandbox sandbox;
    write("f.toml", "task.steps = 2\ncontroller.inputs = ['x']\nfitness.final = 'sin(9 * motor[0]) * motor[1]'");
    Words searchers{"{type='cmaes', patience=4}", "{type='cmaes', covariance='separable'}",
                    "{type='ga', islands=2, offspring=3}"};
    std::ranges::transform(types_of("searcher"), std::back_inserter(searchers),
                           [](const std::string& name) { return "'" + name + "'"; });
    for (const std::string& searcher : searchers) {
        CAPTURE(searcher);
        const auto start = [&](const std::string& folder, int generations) {
            fs::remove_all(folder);
            REQUIRE(command({"run", "f.toml", "--out", folder, "--threads", "1", "--set", "searcher=" + searcher,
                             "--set", searcher == "'aco'" ? "genotype=integer" : "genotype=real", "--set",
                             fmt::format("stop.generations={}", generations)})
                        .status == 0);
        };
        start("whole", 90);
        start("parts", 23);
        REQUIRE(extend("parts", 51).status == 0);
        REQUIRE(extend("parts", 90).status == 0);
        CHECK((results_in("parts") == results_in("whole")));
    }
}

TEST_CASE("two processes cannot write one run folder") {
    const Sandbox sandbox;
    write("c.toml", short_run);
    const Process first("exec $brood run c.toml --out run --threads 1 --set stop.generations=1e9");
    wait_for_file("run/progress.csv");
    const Reply second = command({"resume", "run"});
    CHECK(second.status == 2);
    check_mentions(second.log, {"another process is writing to 'run'"});
    CHECK(run_into("run").status == 2);
}

TEST_CASE("Ctrl-C and SIGTERM save and stop") {
    const Sandbox sandbox;
    write("c.toml", short_run);
    for (const int signal : {SIGINT, SIGTERM}) {
        fs::remove_all("run");
        fs::remove_all("whole");
        Process process("exec $brood run c.toml --out run --set stop.generations=1e9 --checkpoint-every 1000");
        wait_for_file("run/progress.csv");
        process.send(signal);
        const Reply reply = process.wait();
        CHECK(reply.status == 1);
        check_mentions(reply.log, {"interrupted", "brood resume run"});
        CHECK(fs::exists("run/checkpoint.bin"));

        const auto generations = static_cast<int>(split(contents("run/progress.csv"), '\n').size()) + 2;
        CHECK(extend("run", generations).status == 0);
        REQUIRE(run_into("whole", {"--set", fmt::format("stop.generations={}", generations)}).status == 0);
        CHECK((results_in("run") == results_in("whole")));
    }
}

TEST_CASE("a signal does not wait for the end of a generation that would take hours") {
    const Sandbox sandbox;
    write("c.toml", short_run);
    Process process("exec $brood run c.toml --out run --set task.steps=1e9 --set task.trials=100");
    wait_for_file("run/progress.csv");
    process.send(SIGTERM);
    check_mentions(process.wait().log, {"interrupted"});
}

}  // namespace
}  // namespace brood::test
