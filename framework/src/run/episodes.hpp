#pragma once

#include "run/experiment.hpp"

#include <brood/batch.hpp>

#include <cstddef>
#include <cstdint>
#include <functional>
#include <span>
#include <vector>

namespace brood {

/// One genome in one trial, and where its terms and measures go. Several genomes end to end are dealt to the robots.
struct Episode {
    const Genome* genome;
    Seed trial;
    double* figures;
};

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
    void start(std::span<const Episode> episodes);
    void step();
    void score();
    void record(std::size_t world, double* figures);
    [[nodiscard]] std::vector<double> robot_scores(std::size_t world);
    [[nodiscard]] bool has_ended(std::size_t world);
    [[nodiscard]] Batch& batch() { return batch_; }

private:
    void bind_genes(const Genome& genome, std::size_t world);
    void remember_signals();
    void check_guards();
    void finish_ended_worlds(bool time_is_up);
    void drop_finished_worlds();

    const Experiment* experiment_;
    Batch batch_;
    std::vector<Row> figure_rows_;
    Watcher watcher_;
    bool learning_;
    std::vector<const Episode*> running_;  ///< For each world of the batch; null once it has finished.
    std::size_t running_count_ = 0;
    Genome part_;
    std::vector<float> parameters_;
    std::vector<Seed> trials_;
    std::vector<std::size_t> kept_;
};

}  // namespace brood
