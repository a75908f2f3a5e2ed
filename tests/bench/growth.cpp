// Whether cost grows faster than work: each thing at its usual size, and at ten times that.

#include "enki_peer.hpp"
#include "parts.hpp"
#include "run/config.hpp"
#include "system/embedded.hpp"
#include "timed_run.hpp"

#include <brood/registry.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <stdexcept>

namespace bench {
namespace {

const brood::Registry& registry() {
    static const brood::Registry components = brood::built_in_components();
    return components;
}

Words joined(Words first, const Words& second) {
    first.insert(first.end(), second.begin(), second.end());
    return first;
}

/// So that the search is all that takes time.
Words briefly(const Words& settings) {
    return joined(settings, {"champion={finalists=1, validation_trials=1, test_trials=1}"});
}

double nanoseconds_per_step(const std::string& config, const Words& settings) {
    const TimedRun run = time_run(config, one_thread(0, briefly(settings)));
    return 1e9 * run.own_seconds / run.robot_steps;
}

Words names_of(std::string_view kind) {
    Words names;
    for (const brood::Entry& entry : registry().entries()) {
        if (entry.kind->name == kind) {
            names.emplace_back(entry.name);
        }
    }
    return names;
}

struct Sizes {
    std::string name;
    Words usual;
    Words larger;
};

std::vector<Sizes> controller_sizes() {
    const auto layers = [](const std::string& kind) {
        const std::string table = fmt::format("controller={{layers='{}', hidden=[4]}}", kind);
        return Sizes{kind, {table}, {"controller.hidden=[40]"}};
    };
    const auto type = [](const std::string& name, const Words& larger) {
        return Sizes{name, {"controller.type=" + name}, larger};
    };
    const auto structure = [](const std::string& name, const Words& larger) {
        return Sizes{name, {"controller.type=" + name, "genotype.type=structure"}, larger};
    };
    const auto composite = [](const std::string& name, const std::string& keys, const std::string& first_part) {
        return Sizes{name,
                     {fmt::format("controller={{type='{}', {}}}", name, keys)},
                     {fmt::format("controller.{}.hidden=[40]", first_part)}};
    };
    return {
        type("ann", {"controller.hidden=[20]"}),
        {"plastic", {"controller.plasticity=0.1"}, {"controller.hidden=[20]"}},
        layers("elman"),
        layers("full"),
        layers("ctrnn"),
        layers("gru"),
        type("braitenberg", {}),
        structure("neat", {"controller.most_hidden=240", "controller.add_node=0.3"}),
        structure("fsm", {"controller.most_states=40", "controller.first_states=20"}),
        structure("program", {"controller.most_lines=320", "controller.first_lines=80"}),
        structure("gep", {"controller.modules=20"}),
        structure("rbn", {"controller.nodes=56"}),
        type("emergent_modular", {"controller.modules=20"}),
        type("constant", {}),
        {"formula", {"controller={type='formula', outputs=['1 - 2 * proximity[4]', '1 - 2 * proximity[1]']}"}, {}},
        {"q_table",
         {"controller={type='q_table', inputs=['proximity[2:4]'], behaviours=['exploration', 'stop']}"},
         {"controller.inputs=['proximity[0:6]']"}},
        composite("hierarchy", "arbitrator='ann', primitives=[{type='ann', hidden=[4]}, {type='ann'}]", "primitives.0"),
        composite("modular", "modules=[{type='ann', hidden=[4], drives=['motor_0']}, {type='ann', drives=['motor_1']}]",
                  "modules.0")};
}

/// Whichever of a searcher's keys says how many genomes it asks for, made ten times as large.
std::optional<std::string> more_genomes(const brood::Value& searcher, const std::string& path = "searcher") {
    if (const brood::Value* inner = searcher.find("inner")) {
        return more_genomes(*inner, path + ".inner");
    }
    for (const char* key : {"population", "pairs", "ants", "neighbours", "candidates"}) {
        if (const brood::Value* count = searcher.find(key); count != nullptr && count->is_number()) {
            return fmt::format("{}.{}={}", path, key, 10 * count->integer);
        }
    }
    return std::nullopt;
}

brood::Value resolved(const std::string& config, const Words& settings) {
    return brood::load_config(brood::find_config(config), settings, registry());
}

Words searcher_settings(const std::string& type) {
    const std::map<std::string, Words> needs{
        {"aco", {"genotype.type=integer"}},
        {"map_elites", {"searcher.descriptor=['value']", "searcher.ranges=[[0, 1e8]]"}},
        {"novelty", {"searcher.descriptor=['value']"}}};
    const Words common{"searcher.type=" + type, "task.dimensions=100", "stop={evaluations=20000}"};
    return needs.contains(type) ? joined(common, needs.at(type)) : common;
}

/// A heptagon with one of everything that a sensor can see, and 20 robots for each square metre.
Words furnished_arena(const std::string& sensor, int scale) {
    const double radius = 0.85 * std::sqrt(scale);
    return {fmt::format("arena={{type='polygon', sides=7, radius={}, features=[{{type='light'}}, {{type='zone'}}, "
                        "{{type='items', count={}}}]}}",
                        radius, 13 * scale),
            fmt::format("robot={{type='bare', count={}, sensors=[{{type='{}'}}]}}", 40 * scale, sensor),
            "fitness.step=speed", "task.steps=200", fmt::format("stop.generations={}", 10 / scale)};
}

void print_growth(std::string_view what, double usual, double larger) {
    fmt::print("| {} | {:.3g} | {:.3g} | {:.1f} |\n", what, usual, larger, larger / usual);
    std::fflush(stdout);
}

void searcher_growth() {
    fmt::print(
        "| searcher | µs an evaluation, of 100 genes | of 1,000 | with ten times the population |\n"
        "|---|--:|--:|--:|\n");
    for (const std::string& type : names_of("searcher")) {
        const Words settings = searcher_settings(type);
        const auto cost = [&](const std::string& change) {
            const TimedRun run = time_run("function", one_thread(0, briefly(joined(settings, {change}))));
            return 1e6 * run.own_seconds / run.evaluations;
        };
        const std::string more =
            more_genomes(*resolved("function", settings).find("searcher")).value_or("searcher.population=170");
        fmt::print("| {} | {:.3g} | {:.3g} | {:.3g} |\n", type, cost("task.dimensions=100"),
                   cost("task.dimensions=1000"), cost(more));
    }
}

void sensor_growth(const std::string& swarm) {
    fmt::print("\n| sensor | ns a robot-step, among 40 | among 400 | ratio |\n|---|--:|--:|--:|\n");
    for (const std::string& sensor : names_of("sensor")) {
        print_growth(sensor, nanoseconds_per_step(swarm, furnished_arena(sensor, 1)),
                     nanoseconds_per_step(swarm, furnished_arena(sensor, 10)));
    }
}

void config_growth() {
    fmt::print("\n| config | ns a robot-step | at ten times the size | ratio |\n|---|--:|--:|--:|\n");
    for (const brood::ShippedConfig& shipped : brood::shipped_configs()) {
        const std::string name(shipped.name);
        const brood::Value config = resolved(name, {});
        if (name.ends_with("_study")) {
            continue;
        }
        Words usual{"stop={steps=300}"};
        std::string larger = "stop={steps=3000}";
        if (!brood::is_online(config)) {
            usual = {"stop={generations=1}"};
            const std::int64_t trials = config.find("task")->find("trials")->integer;
            larger = more_genomes(*config.find("searcher")).value_or(fmt::format("task.trials={}", 10 * trials));
        }
        print_growth(name, nanoseconds_per_step(name, usual), nanoseconds_per_step(name, joined(usual, {larger})));
    }
}

/// Each command's seconds, on a run and a study with `scale` times the generations, seeds and trials.
std::vector<std::pair<std::string, double>> command_times(int scale) {
    const Scratch scratch;
    const auto times = [&](std::string_view key, int count) { return fmt::format("{}={}", key, count * scale); };
    const std::string run = scratch.path / "run";
    const std::string study = scratch.path / "study";
    const std::vector<Words> commands{
        {"run", "looping_maze", "--quiet", "--out", run, "--set", times("stop.generations", 100)},
        {"resume", run, "--quiet", "--set", times("stop.generations", 200)},
        {"run", "phototaxis", "--quiet", "--out", study, "--set", "stop.generations=2", "--set",
         times("study.seeds", 10)},
        {"eval", run, times("--trials", 30), "--trace", scratch.path / "trace.csv"},
        {"report", run},
        {"compare", study},
        {"mark", "phototaxis", scratch.path / "study" / "1-all"},
        {"export", run, "--format", "c"},
        {"analyse", "landscape", run, times("--samples", 200)},
        {"check", "hit_foraging", "--set", times("robot.count", 150)},
        {"list"},
        {"describe", "searcher/ga"},
        {"docs", "schema"},
        {"new", "experiment", scratch.path / "fresh"}};
    std::vector<std::pair<std::string, double>> seconds;
    for (const Words& words : commands) {
        const bool is_study = words[0] == "run" && words[4] == study;
        seconds.emplace_back(is_study ? "run, of a study" : words[0], time_command(words, scratch).seconds);
    }
    return seconds;
}

void command_growth() {
    fmt::print("\n| command | seconds | at ten times the size | ratio |\n|---|--:|--:|--:|\n");
    const auto usual = command_times(1);
    const auto larger = command_times(10);
    for (std::size_t index = 0; index < usual.size(); ++index) {
        print_growth(usual[index].first, usual[index].second, larger[index].second);
    }
}

}  // namespace

void controllers(const std::string& folder) {
    const std::string maze = folder + "/maze.toml";
    const std::vector<Sizes> all = controller_sizes();
    for (const std::string& type : names_of("controller")) {
        if (std::ranges::find(all, type, &Sizes::name) == all.end()) {
            throw std::runtime_error(fmt::format("the benchmark has no sizes for the controller '{}'", type));
        }
    }
    fmt::print("| controller in the maze | times Enki | cost at ten times the size |\n|---|--:|--:|\n");
    for (const auto& [name, usual, larger] : all) {
        const Words settings = joined(usual, {"stop.generations=100"});
        const double rate = time_run(maze, one_thread(0, settings)).rate();
        const double enki = enki_rate(Workload::maze);
        const double cost =
            larger.empty() ? NAN : rate / time_run(maze, one_thread(0, joined(settings, larger))).rate();
        fmt::print("| {} | {:.0f} | {:.1f} |\n", name, rate / enki, cost);
    }
}

void growth(const std::string& folder) {
    searcher_growth();
    sensor_growth(folder + "/swarm.toml");
    command_growth();
    config_growth();
}

}  // namespace bench
