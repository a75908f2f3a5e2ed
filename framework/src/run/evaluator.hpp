#pragma once

#include "run/dispatcher.hpp"
#include "run/experiment.hpp"

#include <brood/searcher.hpp>

#include <cstdint>
#include <span>
#include <vector>

namespace brood {

/// Who else is in the worlds in which requests are scored.
struct Casting {
    std::size_t team = 0;  ///< Whose requests they are.

    /// For each team, the genomes that it fields, trial by trial and round again. If the requests' own team has none,
    /// they fill all its sides.
    std::vector<std::vector<const Genome*>> opponents{};

    bool as_clones = false;  ///< Even in a mixed team, a request has a whole side to itself.
    Seed shuffle{};          ///< Says which requests meet.
};

/// Answers requests: it makes up episodes for them, and gives each its share of the figures.
class Evaluator {
public:
    Evaluator(const Experiment& experiment, const Execution& execution)
        : experiment_(&experiment), dispatcher_(experiment, execution) {}

    void watch(EpisodeRunner::Watcher watcher) { dispatcher_.watch(std::move(watcher)); }

    /// The results last until the next call.
    std::span<Result> evaluate(std::span<const Request> requests, std::span<const Seed> common_trials,
                               const Casting& casting = {});

    [[nodiscard]] std::uint64_t robot_steps() const { return robot_steps_; }

private:
    /// One trial of one request: its episode, and the robots of the team whose score it gets.
    struct Credit {
        std::size_t episode;
        std::size_t first;
        std::size_t count;
    };

    void list_episodes(std::span<const Request> requests, std::span<const Seed> common_trials, const Casting& casting);
    void add_episode(std::span<const Request> requests, std::span<const std::size_t> players, std::size_t credited,
                     std::size_t trial, const Casting& casting);
    void add_up(const Team& team, const Credit& credit, double& fitness, std::span<double> sums) const;
    void summarise(const Team& team);

    const Experiment* experiment_;
    Dispatcher dispatcher_;
    std::uint64_t robot_steps_ = 0;

    std::vector<Episode> episodes_;
    std::vector<const Genome*> lineups_;
    std::vector<double> episode_figures_;
    std::vector<std::size_t> first_trials_;  ///< Where each request's trials start in the next two, and their end.
    std::vector<Credit> credits_;
    std::vector<double> trial_fitness_;
    std::vector<double> mean_figures_;
    std::vector<Result> results_;
};

}  // namespace brood
