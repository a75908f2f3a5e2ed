// The speed and the results of the searchers, for docs/speed.md and docs/search.md.

#include "enki_peer.hpp"
#include "pagmo_peer.hpp"
#include "parts.hpp"
#include "timed_run.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <numeric>

namespace bench {
namespace {

void against_pagmo(const std::string& searcher, const std::string& peer, unsigned generations) {
    constexpr unsigned size = 100;
    std::map<std::string, std::vector<double>> figures;
    for (int round = 0; round < (searcher == "cmaes" ? rounds : 3 * rounds); ++round) {
        const PeerSearch theirs = pagmo_search(peer, size, size, generations, 2001 + round);
        const TimedRun ours = time_run(
            "function",
            one_thread(round, {"task.dimensions=100", "genotype.range=[-5,10]", "searcher.type=" + searcher,
                               "searcher.population=100", fmt::format("stop.evaluations={}", size * generations)}));
        figures["our rate"].push_back(size * generations / ours.cpu_seconds);
        figures["their rate"].push_back(theirs.rate);
        figures["our value"].push_back(ours.measures.at("value"));
        figures["their value"].push_back(theirs.value);
    }
    fmt::print("| {} | {} | {:.0f} | {:.0f} | {:.1f} | {:.3g} | {:.3g} |\n", searcher, size * generations,
               median(figures["our rate"]), median(figures["their rate"]),
               median(figures["our rate"]) / median(figures["their rate"]), median(figures["our value"]),
               median(figures["their value"]));
}

void print_costs(const std::string& config, const Words& settings, double target, int seeds = 100) {
    Words options{"--seed", "2001", "--set", fmt::format("study.seeds={}", seeds)};
    for (const std::string& setting : settings) {
        options.insert(options.end(), {"--set", setting});
    }
    const TimedRun study = time_run(config, options);
    std::vector<double> costs;
    int solved = 0;
    for (const brood::ProgressTable& run : study.progress.begin()->second) {
        costs.push_back(run.column("evaluations").back());
        solved += run.column("best").back() >= target ? 1 : 0;
    }
    fmt::print("| {} {} | {} of {} | {:.0f} | {:.0f} |\n", config, fmt::join(settings, " "), solved, seeds,
               std::accumulate(costs.begin(), costs.end(), 0.0) / seeds, median(costs));
}

}  // namespace

void searchers(const std::string& folder) {
    fmt::print("| searcher | evaluations | brood, a second | pagmo, a second | ratio | brood's value | pagmo's |\n");
    for (const unsigned generations : {1000, 10'000}) {
        against_pagmo("ga", "sga", generations);
        against_pagmo("pso", "pso", generations);
    }
    against_pagmo("cmaes", "cmaes", 500);

    fmt::print("\n| controller in the maze | times Enki |\n");
    for (const std::string controller :
         {"'braitenberg'", "'neat'", "'fsm'", "'program'", "'gep'", "'rbn'", "{hidden=[4], layers='elman'}",
          "{hidden=[4], layers='gru'}", "{hidden=[4], layers='full'}", "{hidden=[4], layers='ctrnn'}",
          "{plasticity=0.01}"}) {
        const bool has_structure = controller.starts_with("'") && controller != "'braitenberg'";
        const Words settings{"controller=" + controller, has_structure ? "genotype=structure" : "genotype.type=real"};
        print_row(controller, [&](int round) {
            return time_run(folder + "/maze.toml", one_thread(round, settings)).rate() / enki_rate(Workload::maze);
        });
    }

    fmt::print("\n| task | solved | mean evaluations | median |\n");
    print_costs("double_pole", {}, 100'000);
    print_costs("double_pole", {"controller.hidden=[6]"}, 100'000);
    print_costs("double_pole_no_velocity", {}, 100'000);
    print_costs("double_pole_no_velocity",
                {"controller={bias=false, layers='elman', hidden=[3]}", "searcher.patience=100"}, 100'000, 30);
    print_costs("xor", {}, 16);
    for (const char* maze : {"medium_maze", "hard_maze"}) {
        print_costs(maze, {}, 2.95, 40);
        print_costs(maze, {"searcher={type='neat', population=250}"}, 2.95, 40);
    }
    for (const char* config : {"searcher_study", "controller_study"}) {
        for (const auto& [setting, scores] : time_run(config, {"--seed", "2001"}).fitness) {
            fmt::print("| {} | {:.2f} |\n", setting, median(scores));
        }
    }
}

}  // namespace bench
