#pragma once

#include "run/episodes.hpp"

#include <cstdint>
#include <memory>
#include <optional>
#include <span>

namespace brood {

class Crew;

/// How the work is shared out. It never changes a result.
struct Execution {
    std::size_t threads = 0;                     ///< 0 for one on each core.
    std::size_t batch_width = 0;                 ///< Robots in a batch; 0 to suit the cache.
    std::optional<double> checkpoint_seconds{};  ///< Unset to let the cost of saving decide.
    Crew* crew = nullptr;                        ///< Other ranks to share the work with.
};

/// Runs episodes, by cutting them into stretches for the ranks and batches for the threads.
class Dispatcher {
public:
    Dispatcher(const Experiment& experiment, const Execution& execution);
    Dispatcher(const Dispatcher&) = delete;
    Dispatcher(Dispatcher&&) = delete;
    Dispatcher& operator=(const Dispatcher&) = delete;
    Dispatcher& operator=(Dispatcher&&) = delete;
    ~Dispatcher();

    /// From now on, episodes run one after another in this thread, where the watcher sees each step.
    void watch(EpisodeRunner::Watcher watcher);

    /// The episodes all have the same number of genomes. Returns the robot-steps that they lasted.
    std::uint64_t run(std::span<const Episode> episodes);

private:
    struct Threads;

    [[nodiscard]] std::size_t worlds_per_batch(std::size_t episodes) const;
    std::uint64_t run_here(std::span<const Episode> episodes);
    std::uint64_t run_over_ranks(std::span<const Episode> episodes);

    const Experiment* experiment_;
    std::size_t batch_width_;
    std::unique_ptr<Threads> threads_;
    Crew* crew_;
    std::string config_;  ///< For the other ranks.
};

}  // namespace brood
