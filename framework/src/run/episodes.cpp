#include "run/episodes.hpp"

#include "system/interrupt.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <numeric>
#include <utility>

namespace brood {

std::vector<const Genome*> pointers_to(const Lineup& lineup) {
    std::vector<const Genome*> pointers;
    for (const Genome& genome : lineup) {
        pointers.push_back(&genome);
    }
    return pointers;
}

EpisodeRunner::EpisodeRunner(const Experiment& experiment)
    : original_(&experiment),
      experiment_(&experiment),
      batch_(experiment.blueprint),
      learning_(!experiment.is_online()) {}

void EpisodeRunner::watch(Watcher watcher) {
    watcher_ = std::move(watcher);
    batch_.want_everything();
}

std::uint64_t EpisodeRunner::run(std::span<const Episode> episodes) {
    if (!original_->parameters.need_rebuilding()) {
        return run_together(episodes);
    }
    std::vector<Parameters::Values> values;
    for (const Episode& episode : episodes) {
        values.push_back(values_for(episode));
    }
    std::uint64_t robot_steps = 0;
    for (std::size_t first = 0, end = 1; end <= episodes.size(); ++end) {
        if (end == episodes.size() || values[end] != values[first]) {
            rebuild(values[first]);
            robot_steps += run_together(episodes.subspan(first, end - first));
            first = end;
        }
    }
    return robot_steps;
}

Parameters::Values EpisodeRunner::values_for(const Episode& episode) {
    deal({&episode, 1});
    return experiment_->parameters.values(batch_);
}

void EpisodeRunner::rebuild(const Parameters::Values& values) {
    if (values != rebuilt_for_) {
        rebuilt_ = original_->rebuilt(values);
        rebuilt_for_ = values;
        experiment_ = rebuilt_.get();
        batch_.forget_scratch();
    }
}

std::uint64_t EpisodeRunner::run_together(std::span<const Episode> episodes) {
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

void EpisodeRunner::start(const Lineup& lineup, Seed trial) {
    const std::vector<const Genome*> genomes = pointers_to(lineup);
    const Episode episode{.genomes = genomes, .trial = trial, .figures = nullptr};
    rebuild(values_for(episode));
    start({&episode, 1});
}

/// Fills the rows that stay as they are through an episode.
void EpisodeRunner::deal(std::span<const Episode> episodes) {
    trials_.clear();
    std::ranges::transform(episodes, std::back_inserter(trials_), &Episode::trial);
    batch_.start(trials_);
    for (std::size_t team = 0; team < experiment_->teams.size(); ++team) {
        parameters_.resize(experiment_->teams[team].space.size);
        for (std::size_t world = 0; world < episodes.size(); ++world) {
            bind_genes(episodes[world], team, world);
        }
    }
    for (const FrozenPart& part : experiment_->blueprint.frozen) {
        for (std::size_t gene = 0; gene < part.rows.size(); ++gene) {
            std::fill_n(batch_[part.rows[gene]], batch_.columns(), part.values[gene]);
        }
    }
    if (const std::optional<Row> numbers = experiment_->team_numbers) {
        mark_teams(*numbers);
    }
    experiment_->parameters.reset(batch_);
}

void EpisodeRunner::start(std::span<const Episode> episodes) {
    running_.clear();
    for (const Episode& episode : episodes) {
        running_.push_back(&episode);
    }
    running_count_ = episodes.size();
    deal(episodes);
    call(*experiment_->task, &Stage::reset, batch_);
    for (const Team& team : experiment_->teams) {
        call(*team.controller, &Stage::reset, batch_);
        call(*team.fitness, &Stage::reset, batch_);
    }
    if (experiment_->learner) {
        experiment_->assessment->reset(batch_);
        call(*experiment_->learner, &Stage::reset, batch_);
    }
    remember_signals();
    batch_.fill_padding();
    check_guards();
}

/// A team's controller steps in every column, so other teams' robots get its genes too, but do not obey it.
void EpisodeRunner::bind_genes(const Episode& episode, std::size_t team_index, std::size_t world) {
    const Team& team = experiment_->teams[team_index];
    const bool is_by_team = episode.genomes.size() == experiment_->teams.size();
    const std::size_t stride = batch_.stride();
    const Genome* decoded = nullptr;
    for (std::size_t robot = 0; robot < batch_.robots_per_world(); ++robot) {
        const std::size_t member = team.has(robot) ? robot : team.first;
        if (const Genome* genome = episode.genomes[is_by_team ? team_index : member]; genome != decoded) {
            team.decode(*genome, parameters_);
            decoded = genome;
        }
        const float* values =
            parameters_.data() + (team.is_joined ? (member - team.first) % team.side_size() * team.gene_count : 0);
        for (const GeneBlock& block : team.genes) {
            float* cells = batch_.in_world(block.rows[0], world).data() + robot;
            for (std::size_t gene = 0; gene < block.rows.count; ++gene) {
                cells[gene * stride] = *values++;
            }
        }
    }
}

void EpisodeRunner::mark_teams(Row numbers) {
    std::size_t earlier_sides = 0;
    for (const Team& team : experiment_->teams) {
        for (std::size_t world = 0; world < batch_.worlds(); ++world) {
            for (std::size_t member = 0; member < team.count; ++member) {
                const Column robot(batch_, world * batch_.robots_per_world() + team.first + member);
                const std::size_t side = member / team.side_size();
                robot[numbers] = static_cast<float>(earlier_sides + side);
                if (const std::optional<Row> members = team.wiring.members) {
                    robot[*members] = 1;
                }
            }
        }
        earlier_sides += team.sides;
    }
}

void EpisodeRunner::step() {
    batch_.advance();
    for (const Team& team : experiment_->teams) {
        team.wiring.feed(batch_);
        call(*team.controller, &Stage::step, batch_);
    }
    remember_signals();
    for (const Team& team : experiment_->teams) {
        team.wiring.deliver(batch_);
    }
    if (experiment_->learner) {
        experiment_->assessment->hold_resting(batch_);
    }
    call(*experiment_->task, &Stage::step, batch_);
    for (const Team& team : experiment_->teams) {
        call(*team.fitness, &Stage::step, batch_);
    }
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
    for (const Team& team : experiment_->teams) {
        call(*team.fitness, &Fitness::score, batch_);
    }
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
    for (const Tap& tap : experiment_->blueprint.taps) {
        const std::span<const float> scores = batch_.in_world(tap.row, world).subspan(tap.first, tap.count);
        *figures++ = std::accumulate(scores.begin(), scores.end(), double{batch_.in_world(tap.remainder, world)[0]}) /
                     static_cast<double>(scores.size());
    }
}

/// The weighted sum of each robot's terms, as of `score`.
std::vector<double> EpisodeRunner::robot_scores(std::size_t world) {
    std::vector<double> scores(batch_.robots_per_world());
    for (const Figure& term : experiment_->blueprint.terms) {
        const Team& team = experiment_->teams[term.team.value_or(0)];
        for (std::size_t robot = team.first; team.has(robot); ++robot) {
            scores[robot] += term.weight * batch_.in_world(term.row, world)[robot];
        }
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
