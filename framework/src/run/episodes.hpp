#pragma once

#include "run/experiment.hpp"

#include <brood/batch.hpp>

#include <cstddef>
#include <cstdint>
#include <functional>
#include <span>
#include <vector>

namespace brood {

/// Some genomes in one trial, and where its figures go.
struct Episode {
    std::span<const Genome* const> genomes;  ///< One for each team, or else one for each robot.
    Seed trial;
    double* figures;
};

std::vector<const Genome*> pointers_to(const Lineup& lineup);

/// The inner loop: runs episodes side by side in a batch. Each thread has one.
class EpisodeRunner {
public:
    using Watcher = Analysis::Watcher;

    explicit EpisodeRunner(const Experiment& experiment);

    /// The watcher sees every signal after each step, as the fitness did.
    void watch(Watcher watcher);

    /// Whether a learner steps. At first it does so only under a searcher: what an online run learnt is scored as it
    /// is.
    void set_learning(bool learning) { learning_ = learning; }

    /// Returns the robot-steps that the episodes lasted.
    std::uint64_t run(std::span<const Episode> episodes);

    // The parts of `run`, for a caller that steps episodes itself.
    /// The episodes share the experiment as it was built for the one before.
    void start(std::span<const Episode> episodes);

    /// Starts one episode, in the experiment that its parameters ask for.
    void start(const Lineup& lineup, Seed trial);

    void step();
    void score();
    void record(std::size_t world, double* figures);
    [[nodiscard]] std::vector<double> robot_scores(std::size_t world);
    [[nodiscard]] bool has_ended(std::size_t world);
    [[nodiscard]] Batch& batch() { return batch_; }
    [[nodiscard]] const Experiment& experiment() const { return *experiment_; }

private:
    std::uint64_t run_together(std::span<const Episode> episodes);
    void deal(std::span<const Episode> episodes);
    void bind_genes(const Episode& episode, std::size_t team_index, std::size_t world);
    void mark_teams(Row numbers);
    Parameters::Values values_for(const Episode& episode);
    void rebuild(const Parameters::Values& values);
    void remember_signals();
    void check_guards();
    void finish_ended_worlds(bool time_is_up);
    void drop_finished_worlds();

    const Experiment* original_;
    std::unique_ptr<Experiment> rebuilt_;
    Parameters::Values rebuilt_for_;
    const Experiment* experiment_;
    Batch batch_;

    Watcher watcher_;
    bool learning_;
    std::vector<const Episode*> running_;  ///< For each world of the batch; null once it has finished.
    std::size_t running_count_ = 0;

    std::vector<float> parameters_;
    std::vector<Seed> trials_;
    std::vector<std::size_t> kept_;
};

}  // namespace brood
