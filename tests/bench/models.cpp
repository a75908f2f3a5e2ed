// The cost of the richer worlds, and of the insects' models.

#include "enki_peer.hpp"
#include "parts.hpp"
#include "timed_run.hpp"

#include <fmt/core.h>

namespace bench {
namespace {

void print_times_enki(std::string_view what, Workload yardstick, const std::string& config, const Words& settings) {
    print_row(what,
              [&](int round) { return time_run(config, one_thread(round, settings)).rate() / enki_rate(yardstick); });
}

/// In nanoseconds, with the published rule. Diffusion and the measures are part of it.
double cost_of_agent_step(const std::string& config, Words settings) {
    // An ant that waits costs next to nothing, and how many wait depends on the traffic.
    if (config.ends_with("_routing")) {
        settings.emplace_back("task.c=0");
    }
    settings.insert(settings.end(),
                    {"parameters={}", "searcher={population=1}", "stop={generations=1}", "task.trials=1",
                     "champion={validation_trials=1, test_trials=1}", "measures={moves={final='agent_steps / time'}}"});
    const TimedRun run = time_run(config, one_thread(0, settings));
    return 1e9 * run.own_seconds / (run.robot_steps * run.measures.at("moves"));
}

}  // namespace

void worlds(const std::string& folder) {
    fmt::print("| workload | times Enki |\n|---|--:|\n");
    print_times_enki("the swarm on chipmunk", Workload::swarm, folder + "/swarm.toml",
                     {"task.engine=chipmunk", "stop={generations=1}"});
    print_times_enki("homing", Workload::maze, "homing", {"stop.generations=150"});
    print_times_enki("garbage_collector", Workload::maze, "garbage_collector", {"stop.generations=20"});
    print_times_enki("predator_prey", Workload::maze, "predator_prey", {"stop.generations=40"});
}

void insects(const std::string& /*folder*/) {
    const std::vector<std::pair<std::string, Words>> ten_times{
        {"binary_bridge", {"task.steps=10000"}},
        {"ant_spanning_tree", {"task.agents=200"}},
        {"army_ants", {"task.agents=100", "task.size=380"}},
        {"ant_routing", {"task.nodes=300"}},
        {"road_routing", {"task.grid=[19,19]"}},
        {"ant_clustering", {"task.items=4000", "task.agents=200"}},
        {"ant_sorting", {"task.members=2000", "task.agents=200", "task.size=500"}},
        {"graph_partition", {"task.members=250", "task.agents=50", "task.size=158"}},
        {"brood_sorting", {"task.items=1500", "task.agents=100", "task.size=95"}},
        {"template_walls", {"task.items=3000", "task.agents=200", "task.radius=50", "task.size=190"}},
        {"desire_paths", {"task.agents=300", "task.size=190"}},
        {"wasp_nest", {"task.agents=200", "task.size=34"}},
        {"termite_chamber", {"task.agents=1000", "task.size=78"}}};
    fmt::print("| model | ns for an agent-step | at ten times the size |\n|---|--:|--:|\n");
    for (const auto& [config, larger] : ten_times) {
        fmt::print("| {} | {:.0f} | {:.0f} |\n", config, cost_of_agent_step(config, {}),
                   cost_of_agent_step(config, larger));
    }
}

}  // namespace bench
