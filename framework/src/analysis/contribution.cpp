#include "analysis/contribution.hpp"

#include "run/evolution.hpp"

#include <fmt/core.h>
#include <oneapi/tbb/parallel_for.h>
#include <oneapi/tbb/task_arena.h>

#include <array>
#include <cmath>
#include <numeric>

namespace brood {
namespace {

/// Each robot's fitness in one trial. The absent one has 0.
std::vector<double> play(const Experiment& experiment, EpisodeRunner& runner, const Lineup& lineup, Seed trial,
                         std::optional<std::size_t> absent) {
    runner.start(lineup, trial);
    if (absent && !call(*runner.experiment().task, &Task::withdraw, Column(runner.batch(), *absent))) {
        throw InputError(fmt::format("{} cannot leave a robot out", experiment.task->entry().title()));
    }
    do {
        runner.step();
    } while (runner.batch().step() < experiment.scored_length.steps && !runner.has_ended(0));
    runner.score();
    std::vector<double> scores = runner.robot_scores(0);
    if (absent) {
        scores[*absent] = 0;
    }
    return scores;
}

double sum_of(const std::vector<double>& values) {
    return std::accumulate(values.begin(), values.end(), 0.0);
}

}  // namespace

std::vector<Contribution> contributions(const Experiment& experiment, const Lineup& genomes, std::size_t trials,
                                        const Execution& execution) {
    const std::size_t robots = experiment.blueprint.robots;
    const std::vector<Seed> seeds = experiment.trials_for("test", 0, trials);
    std::vector<std::vector<double>> own(robots, std::vector<double>(trials));
    std::vector<std::vector<double>> marginal = own;
    const auto run_trial = [&](std::size_t trial) {
        EpisodeRunner runner(experiment);
        runner.set_learning(false);
        const std::vector<double> together = play(experiment, runner, genomes, seeds[trial], std::nullopt);
        for (std::size_t robot = 0; robot < robots; ++robot) {
            own[robot][trial] = together[robot];
            marginal[robot][trial] = sum_of(together) - sum_of(play(experiment, runner, genomes, seeds[trial], robot));
        }
    };
    tbb::task_arena arena(execution.threads > 0 ? static_cast<int>(execution.threads) : tbb::task_arena::automatic);
    arena.execute([&] { tbb::parallel_for(std::size_t{0}, trials, run_trial); });

    const auto count = static_cast<double>(trials);
    std::vector<Contribution> all;
    for (std::size_t robot = 0; robot < robots; ++robot) {
        const Assessment differences{
            .fitness = sum_of(marginal[robot]) / count, .trials = marginal[robot], .figures = {}};
        all.push_back({.own = sum_of(own[robot]) / count,
                       .marginal = differences.fitness,
                       .error = differences.deviation() / std::sqrt(count)});
    }
    return all;
}

}  // namespace brood
