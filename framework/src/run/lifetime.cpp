#include "run/lifetime.hpp"

#include "statistics/statistics.hpp"
#include "system/interrupt.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>

namespace brood {
namespace {

constexpr std::size_t most_plotted_robots = 200;
constexpr std::size_t most_plotted_samples = 160;

/// An advance ends after about this much work, so that a large swarm saves in time.
constexpr std::size_t robot_steps_of_an_advance = 1'000'000;

}  // namespace

Lifetime::Lifetime(const Experiment& experiment)
    : experiment_(&experiment),
      runner_(experiment),
      figures_(experiment.blueprint.figure_count()),
      spread_{.interval = experiment.sample_every,
              .robots = std::min(experiment.blueprint.robots, most_plotted_robots)} {
    // NOLINTNEXTLINE(misc-const-correctness): draw changes it.
    Random random(Seed(experiment.seed).branch("genomes"));
    runner_.set_learning(true);
    runner_.start(experiment.draw(random), experiment.trials_for("life", 0, 1)[0]);
    note_spread();
}

std::optional<Generation> Lifetime::advance() {
    const std::size_t robots = experiment_->blueprint.robots;
    for (std::size_t work = 0; work < robot_steps_of_an_advance; work += robots) {
        runner_.step();
        before_ = progress_;
        progress_.steps += 1;
        progress_.robot_steps += robots;
        if (progress_.steps % experiment_->sample_every == 0 || stop_requested() || reached_limit()) {
            break;
        }
    }
    progress_.seconds = seconds();
    return progress_.steps % experiment_->sample_every == 0 ? std::optional(take_sample()) : std::nullopt;
}

std::optional<std::string_view> Lifetime::reached_limit() {
    return runner_.has_ended(0) ? "until" : experiment_->limits.reached(progress_);
}

Generation Lifetime::take_sample() {
    std::vector<double> scores = score_robots();
    note_spread();
    std::ranges::sort(scores);
    progress_.best = scores.back();
    return {.progress = progress_,
            .mean = mean_of(scores),
            .worst = scores.front(),
            .quartiles = {quantile(scores, 0.25), quantile(scores, 0.5), quantile(scores, 0.75)},
            .best_figures = figures_};
}

std::vector<double> Lifetime::score_robots() {
    const Blueprint& blueprint = experiment_->blueprint;
    runner_.score();
    runner_.record(0, figures_.data());
    std::vector<double> scores = runner_.robot_scores(0);
    // One world cannot be ranked last and left behind, as a genome can.
    const std::span<const double> alarms = std::span(figures_).last(blueprint.guards.size());
    if (!std::isfinite(std::accumulate(alarms.begin(), alarms.end(), mean_of(scores)))) {
        throw std::runtime_error(fmt::format("a robot's score is non-finite by step {}: {}", progress_.steps,
                                             non_finite_cause(blueprint, figures_)));
    }
    return scores;
}

/// Whenever the record is full, every other sample goes.
void Lifetime::note_spread() {
    std::vector<double>& values = spread_.values;
    if (progress_.steps % spread_.interval != 0) {
        return;
    }
    if (values.size() == most_plotted_samples * spread_.robots) {
        for (std::size_t index = 0; index < values.size() / 2; ++index) {
            values[index] = values[index + index / spread_.robots * spread_.robots];
        }
        values.resize(values.size() / 2);
        spread_.interval *= 2;
    }
    const float* genes = runner_.batch()[experiment_->assessment->self.genes[experiment_->plotted_gene]];
    for (std::size_t index = 0; index < spread_.robots; ++index) {
        values.push_back(genes[index * experiment_->blueprint.robots / spread_.robots]);
    }
}

Outcome Lifetime::conclude(std::string_view stopped_by) {
    const std::vector<double> scores = score_robots();
    // The learner's own score counts only what the present genes have earned.
    const std::span<const float> own = runner_.batch().in_world(experiment_->assessment->self.score, 0);
    Outcome outcome{.champions = {genome_of(static_cast<std::size_t>(std::ranges::max_element(own) - own.begin()))},
                    .assessment = {.fitness = mean_of(scores), .trials = {mean_of(scores)}, .figures = figures_},
                    .progress = progress_,
                    .stopped_by = stopped_by,
                    .robot_steps = progress_.robot_steps,
                    .non_finite = 0,
                    .non_finite_cause = {}};
    outcome.progress.seconds = seconds();
    return outcome;
}

Genome Lifetime::genome_of(std::size_t robot) {
    Genome genome;
    for (const Row gene : experiment_->assessment->self.genes) {
        genome.genes.push_back(runner_.batch()[gene][robot]);
    }
    return genome;
}

Lineup Lifetime::genomes() {
    Lineup all;
    for (std::size_t robot = 0; robot < experiment_->blueprint.robots; ++robot) {
        all.push_back(genome_of(robot));
    }
    return all;
}

void Lifetime::checkpoint(Archive& archive) {
    checkpoint_progress(archive);
    archive.keep("spread", spread_.values);
    archive.keep("spread_interval", spread_.interval);
    Archive batch = archive.part("batch");
    runner_.batch().checkpoint(batch);
}

}  // namespace brood
