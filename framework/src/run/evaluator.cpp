#include "run/evaluator.hpp"

#include <algorithm>
#include <functional>
#include <numeric>
#include <utility>

namespace brood {
namespace {

/// How the requests of one episode are spread over their team.
struct Seating {
    Seating(const Team& team, const Casting& casting)
        : robots_each(team.is_mixed && !casting.as_clones ? 1 : team.side_size()),
          fills_all(team.sides == 1 || casting.opponents.empty() || casting.opponents[casting.team].empty()),
          players((fills_all ? team.count : team.side_size()) / robots_each) {}

    std::size_t robots_each;
    bool fills_all;  ///< Or else one side, which changes from trial to trial.
    std::size_t players;
};

}  // namespace

std::span<Result> Evaluator::evaluate(std::span<const Request> requests, std::span<const Seed> common_trials,
                                      const Casting& casting) {
    list_episodes(requests, common_trials, casting);
    const std::size_t figures = experiment_->blueprint.figure_count();
    const std::size_t genomes = lineups_.size() / std::max<std::size_t>(episodes_.size(), 1);
    episode_figures_.resize(episodes_.size() * figures);
    for (std::size_t index = 0; index < episodes_.size(); ++index) {
        episodes_[index].genomes = std::span(lineups_).subspan(index * genomes, genomes);
        episodes_[index].figures = &episode_figures_[index * figures];
    }
    if (experiment_->parameters.rebuild_by_genes()) {
        std::ranges::stable_sort(episodes_, {}, [&](const Episode& episode) { return episode.genomes[casting.team]; });
    }
    robot_steps_ += dispatcher_.run(episodes_);
    summarise(experiment_->teams[casting.team]);
    return results_;
}

/// Trial by trial, so that the worlds of a batch mostly share one and set it up once.
void Evaluator::list_episodes(std::span<const Request> requests, std::span<const Seed> common_trials,
                              const Casting& casting) {
    const auto trials_of = [&](const Request& request) {
        return request.trials.empty() ? common_trials : std::span(request.trials);
    };
    first_trials_.assign(1, 0);
    for (const Request& request : requests) {
        first_trials_.push_back(first_trials_.back() + trials_of(request).size());
    }
    credits_.resize(first_trials_.back());
    episodes_.clear();
    lineups_.clear();

    const std::size_t size = Seating(experiment_->teams[casting.team], casting).players;
    std::vector<std::size_t> waiting(requests.size());
    std::iota(waiting.begin(), waiting.end(), 0);
    std::vector<std::size_t> players(size);
    for (std::size_t trial = 0; !waiting.empty(); ++trial) {
        std::erase_if(waiting, [&](std::size_t index) { return trials_of(requests[index]).size() <= trial; });
        if (size > 1) {
            Random(casting.shuffle.branch(trial)).shuffle(waiting);
        }
        for (std::size_t first = 0; first < waiting.size(); first += size) {
            // The last episode is filled up with requests that have had their turn.
            for (std::size_t place = 0; place < size; ++place) {
                players[place] =
                    waiting[first + place < waiting.size() ? first + place : (first + place) % waiting.size()];
            }
            add_episode(requests, players, std::min(size, waiting.size() - first), trial, casting);
            episodes_.push_back({.genomes = {}, .trial = trials_of(requests[players[0]])[trial], .figures = nullptr});
        }
    }
}

void Evaluator::add_episode(std::span<const Request> requests, std::span<const std::size_t> players,
                            std::size_t credited, std::size_t trial, const Casting& casting) {
    const std::deque<Team>& teams = experiment_->teams;
    const Team& team = teams[casting.team];
    const auto opponent = [&](std::size_t index) {
        return casting.opponents[index][trial % casting.opponents[index].size()];
    };
    if (players.size() == 1 && team.sides == 1) {
        for (std::size_t index = 0; index < teams.size(); ++index) {
            lineups_.push_back(index == casting.team ? &requests[players[0]].genome : opponent(index));
        }
        credits_[first_trials_[players[0]] + trial] = {episodes_.size(), 0, team.count};
        return;
    }
    const Seating seating(team, casting);
    const std::size_t side = team.side_size();
    const std::size_t start = seating.fills_all ? 0 : trial % team.sides * side;
    lineups_.resize(lineups_.size() + experiment_->blueprint.robots);
    const std::span<const Genome*> lineup = std::span(lineups_).last(experiment_->blueprint.robots);
    for (std::size_t index = 0; index < teams.size(); ++index) {
        if (index != casting.team || !seating.fills_all) {
            std::ranges::fill(lineup.subspan(teams[index].first, teams[index].count), opponent(index));
        }
    }
    for (std::size_t place = 0; place < players.size(); ++place) {
        const std::size_t member = start + place * seating.robots_each;
        std::ranges::fill(lineup.subspan(team.first + member, seating.robots_each), &requests[players[place]].genome);
        if (place < credited) {
            credits_[first_trials_[players[place]] + trial] =
                team.has_individual_credit ? Credit{episodes_.size(), member, seating.robots_each}
                                           : Credit{episodes_.size(), member / side * side, side};
        }
    }
}

void Evaluator::add_up(const Team& team, const Credit& credit, double& fitness, std::span<double> sums) const {
    const std::span<const double> figures =
        std::span(episode_figures_).subspan(credit.episode * sums.size(), sums.size());
    for (std::size_t term = 0; term < team.objectives.weights.size(); ++term) {
        double value = figures[team.objectives.first + term];
        if (team.is_scored_by_robot()) {
            const std::span<const double> own =
                figures.subspan(team.first_robot_figure + term * team.count + credit.first, credit.count);
            const double mean = std::accumulate(own.begin(), own.end(), 0.0) / static_cast<double>(credit.count);
            sums[team.objectives.first + term] += mean - std::exchange(value, mean);
        }
        fitness += team.objectives.weights[term] * value;
    }
    for (const double alarm : figures.last(experiment_->blueprint.guards.size())) {
        fitness += alarm;
    }
    std::ranges::transform(sums, figures, sums.begin(), std::plus{});
}

void Evaluator::summarise(const Team& team) {
    const std::size_t figures = experiment_->blueprint.figure_count();
    const std::size_t requests = first_trials_.size() - 1;
    trial_fitness_.assign(first_trials_.back(), 0);
    mean_figures_.assign(requests * figures, 0);
    results_.clear();
    for (std::size_t request = 0; request < requests; ++request) {
        const std::size_t first = first_trials_[request];
        const std::span<double> trials = std::span(trial_fitness_).subspan(first, first_trials_[request + 1] - first);
        const std::span<double> means = std::span(mean_figures_).subspan(request * figures, figures);
        for (std::size_t trial = 0; trial < trials.size(); ++trial) {
            add_up(team, credits_[first + trial], trials[trial], means);
        }
        const auto count = static_cast<double>(trials.size());
        for (double& mean : means) {
            mean /= count;
        }
        results_.push_back({.fitness = std::accumulate(trials.begin(), trials.end(), 0.0) / count,
                            .trials = trials,
                            .figures = means});
    }
}

}  // namespace brood
