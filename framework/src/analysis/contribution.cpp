#include "analysis/contribution.hpp"

#include "statistics/statistics.hpp"

#include <fmt/core.h>
#include <oneapi/tbb/parallel_for.h>
#include <oneapi/tbb/task_arena.h>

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
    std::vector<std::vector<double>> together(trials);
    std::vector<double> without(trials * robots);
    // Each trial is played once without each robot, and then once with all.
    const auto play_one = [&](std::size_t episode) {
        EpisodeRunner runner(experiment);
        runner.set_learning(false);
        const std::size_t trial = episode / (robots + 1);
        if (const std::size_t robot = episode % (robots + 1); robot < robots) {
            without[trial * robots + robot] = sum_of(play(experiment, runner, genomes, seeds[trial], robot));
        } else {
            together[trial] = play(experiment, runner, genomes, seeds[trial], std::nullopt);
        }
    };
    tbb::task_arena arena(execution.threads > 0 ? static_cast<int>(execution.threads) : tbb::task_arena::automatic);
    arena.execute([&] { tbb::parallel_for(std::size_t{0}, trials * (robots + 1), play_one); });

    std::vector<Contribution> all;
    for (std::size_t robot = 0; robot < robots; ++robot) {
        std::vector<double> own;
        std::vector<double> marginal;
        for (std::size_t trial = 0; trial < trials; ++trial) {
            own.push_back(together[trial][robot]);
            marginal.push_back(sum_of(together[trial]) - without[trial * robots + robot]);
        }
        all.push_back({.own = mean_of(own),
                       .marginal = mean_of(marginal),
                       .error = deviation_of(marginal) / std::sqrt(static_cast<double>(trials))});
    }
    return all;
}

}  // namespace brood
