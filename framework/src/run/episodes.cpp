#include "run/episodes.hpp"

#include "system/interrupt.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <numeric>
#include <utility>

namespace brood {

EpisodeRunner::EpisodeRunner(const Experiment& experiment)
    : experiment_(&experiment),
      batch_(experiment.blueprint),
      figure_rows_(experiment.blueprint.figure_rows()),
      learning_(!experiment.is_online()),
      parameters_(experiment.space.size) {}

void EpisodeRunner::watch(Watcher watcher) {
    watcher_ = std::move(watcher);
    batch_.want_everything();
}

std::uint64_t EpisodeRunner::run(std::span<const Episode> episodes) {
    const std::size_t steps = experiment_->length.steps;
    const bool may_end_early = !experiment_->blueprint.endings.empty();
    std::uint64_t robot_steps = 0;
    start(episodes);
    while (running_count_ > 0) {
        if (stop_overdue()) {
            throw Interrupted();
        }
        step();
        robot_steps += running_count_ * batch_.robots_per_world();
        if (batch_.step() == steps || may_end_early) {
            finish_ended_worlds(batch_.step() == steps);
            drop_finished_worlds();
        }
    }
    return robot_steps;
}

void EpisodeRunner::start(std::span<const Episode> episodes) {
    trials_.clear();
    running_.clear();
    for (const Episode& episode : episodes) {
        trials_.push_back(episode.trial);
        running_.push_back(&episode);
    }
    running_count_ = episodes.size();
    batch_.start(trials_);
    for (std::size_t world = 0; world < episodes.size(); ++world) {
        bind_genes(*episodes[world].genome, world);
    }
    call(*experiment_->task, &Stage::reset, batch_);
    call(*experiment_->controller, &Stage::reset, batch_);
    call(*experiment_->fitness, &Stage::reset, batch_);
    if (experiment_->learner) {
        experiment_->assessment->reset(batch_);
        call(*experiment_->learner, &Stage::reset, batch_);
    }
    remember_signals();
    batch_.fill_padding();
    check_guards();
}

void EpisodeRunner::bind_genes(const Genome& genome, std::size_t world) {
    const auto bind = [&](const Genome& one, std::size_t first_robot, std::size_t robots) {
        experiment_->decode(one, parameters_);
        const float* values = parameters_.data();
        for (const GeneBlock& block : experiment_->blueprint.genes) {
            float* cells = batch_.in_world(block.rows[0], world).data() + first_robot;
            const std::size_t stride = batch_.stride();
            for (std::size_t robot = 0; robot < robots; ++robot) {
                for (std::size_t gene = 0; gene < block.rows.count; ++gene) {
                    cells[gene * stride + robot] = values[gene];
                }
            }
            values += block.rows.count;
        }
    };
    const std::size_t length = experiment_->genotype->length();
    if (genome.genes.size() <= length) {
        bind(genome, 0, batch_.robots_per_world());
        return;
    }
    for (std::size_t robot = 0; robot < batch_.robots_per_world(); ++robot) {
        const std::span<const double> part =
            std::span(genome.genes).subspan(robot * length % genome.genes.size(), length);
        part_.genes.assign(part.begin(), part.end());
        bind(part_, robot, 1);
    }
}

void EpisodeRunner::step() {
    batch_.advance();
    experiment_->blueprint.wiring.feed(batch_);
    call(*experiment_->controller, &Stage::step, batch_);
    remember_signals();
    experiment_->blueprint.wiring.deliver(batch_);
    if (experiment_->learner) {
        experiment_->assessment->hold_resting(batch_);
    }
    call(*experiment_->task, &Stage::step, batch_);
    call(*experiment_->fitness, &Stage::step, batch_);
    if (experiment_->learner) {
        experiment_->assessment->step(batch_);
    }
    if (experiment_->learner && learning_) {
        call(*experiment_->learner, &Stage::step, batch_);
    }
    for (const Tally& measure : experiment_->measures) {
        measure.observe(batch_);
    }
    check_guards();
    if (watcher_) {
        watcher_(batch_);
    }
}

void EpisodeRunner::remember_signals() {
    for (const auto& [signal, earlier] : experiment_->blueprint.earlier) {
        batch_.copy({signal, 1}, {earlier.index, 1});
    }
}

void EpisodeRunner::check_guards() {
    for (const Guard& guard : experiment_->blueprint.guards) {
        guard.check(batch_);
    }
}

void EpisodeRunner::score() {
    call(*experiment_->fitness, &Fitness::score, batch_);
    if (std::any_of(batch_[Row{}], batch_[Row{}] + batch_.columns(), [](float value) { return value != 0; })) {
        throw std::logic_error(
            fmt::format("a component wrote to a Row that it never got from setup; the plugins in use are: {}",
                        fmt::join(experiment_->plugins, ", ")));
    }
    for (const Tally& measure : experiment_->measures) {
        measure.score(batch_);
    }
    for (const Expression& descriptor : experiment_->blueprint.descriptors) {
        descriptor.evaluate(batch_);
    }
    if (experiment_->learner) {
        experiment_->assessment->measure_diversity(batch_);
    }
}

void EpisodeRunner::finish_ended_worlds(bool time_is_up) {
    bool scored = false;
    for (std::size_t world = 0; world < running_.size(); ++world) {
        if (running_[world] == nullptr || !(time_is_up || has_ended(world))) {
            continue;
        }
        if (!std::exchange(scored, true)) {
            score();
        }
        record(world, running_[world]->figures);
        running_[world] = nullptr;
        --running_count_;
    }
}

bool EpisodeRunner::has_ended(std::size_t world) {
    for (const Row condition : experiment_->blueprint.endings) {
        for (const float value : batch_.in_world(condition, world)) {
            if (value != 0) {
                return true;
            }
        }
    }
    return false;
}

void EpisodeRunner::record(std::size_t world, double* figures) {
    for (const Row row : figure_rows_) {
        const std::span<const float> scores = batch_.in_world(row, world);
        *figures++ = std::accumulate(scores.begin(), scores.end(), 0.0) / static_cast<double>(scores.size());
    }
}

/// The weighted sum of each robot's terms, as of `score`.
std::vector<double> EpisodeRunner::robot_scores(std::size_t world) {
    std::vector<double> scores(batch_.robots_per_world());
    for (const Figure& term : experiment_->blueprint.terms) {
        const auto add = [&](double sum, float value) { return sum + term.weight * value; };
        std::ranges::transform(scores, batch_.in_world(term.row, world), scores.begin(), add);
    }
    return scores;
}

/// Finished worlds step on unseen, until dropping them would save a quarter of the work.
void EpisodeRunner::drop_finished_worlds() {
    const std::size_t narrower = Batch::padded(running_count_ * batch_.robots_per_world());
    if (running_count_ == 0 || 4 * narrower > 3 * batch_.width()) {
        return;
    }
    kept_.clear();
    for (std::size_t world = 0; world < running_.size(); ++world) {
        if (running_[world] != nullptr) {
            kept_.push_back(world);
        }
    }
    batch_.keep(kept_);
    std::erase(running_, nullptr);
}

}  // namespace brood
