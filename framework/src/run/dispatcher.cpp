#include "run/dispatcher.hpp"

#include "cluster/crew.hpp"
#include "config/toml.hpp"
#include "system/system.hpp"

#include <oneapi/tbb/global_control.h>
#include <oneapi/tbb/parallel_for.h>
#include <oneapi/tbb/task_arena.h>

#include <algorithm>
#include <atomic>
#include <optional>
#include <utility>

namespace brood {
namespace {

std::size_t divide_up(std::size_t dividend, std::size_t divisor) {
    return (dividend + divisor - 1) / divisor;
}

double batch_bytes(const Blueprint& blueprint, std::size_t width) {
    const std::size_t columns = Batch::padded(std::max(width, blueprint.robots));
    return static_cast<double>(blueprint.rows) * static_cast<double>(columns) * sizeof(float) +
           static_cast<double>(blueprint.world_bytes * std::max<std::size_t>(width / blueprint.robots, 1));
}

/// A wider batch spreads the cost of each call over more robots, until its rows no longer fit in cache.
std::size_t choose_width(const Blueprint& blueprint, std::size_t asked) {
    constexpr std::size_t usual_width = 128;
    constexpr double cache_bytes = 512 * 1024;
    const double most_bytes = asked == 0 ? cache_bytes : (blueprint.memory_limit - blueprint.memory_claimed) / 2;
    std::size_t width = asked == 0 ? usual_width : asked;
    // Worlds with arrays of their own are stepped one by one, and gain nothing from filling a vector.
    const std::size_t narrowest = blueprint.world_bytes > 0 ? 1 : Batch::block;
    while (width > narrowest && batch_bytes(blueprint, width) > most_bytes) {
        width /= 2;
    }
    return width;
}

/// Set-up made sure of the memory for one batch. Further threads run only if there is room for theirs.
std::size_t choose_threads(const Blueprint& blueprint, std::size_t width, std::size_t asked) {
    const std::size_t wanted = asked == 0 ? usable_cores() : asked;
    const double spare = blueprint.memory_limit - blueprint.memory_claimed;
    const double each = std::max(batch_bytes(blueprint, width), blueprint.memory_claimed_by_batch);
    return static_cast<std::size_t>(std::min(static_cast<double>(wanted), 1 + spare / (2 * each + 1)));
}

}  // namespace

struct Dispatcher::Threads {
    explicit Threads(std::size_t count) : arena(static_cast<int>(count)), runners(count) {
        if (count > usable_cores()) {
            beyond_cores.emplace(tbb::global_control::max_allowed_parallelism, count);
        }
    }

    /// Each thread allocates its own, so that no two share a cache line.
    EpisodeRunner& runner(std::size_t thread, const Experiment& experiment) {
        if (!runners[thread]) {
            runners[thread] = std::make_unique<EpisodeRunner>(experiment);
        }
        return *runners[thread];
    }

    std::optional<tbb::global_control> beyond_cores;
    tbb::task_arena arena;
    std::vector<std::unique_ptr<EpisodeRunner>> runners;
};

Dispatcher::Dispatcher(const Experiment& experiment, const Execution& execution)
    : experiment_(&experiment),
      batch_width_(choose_width(experiment.blueprint, execution.batch_width)),
      threads_(std::make_unique<Threads>(choose_threads(experiment.blueprint, batch_width_, execution.threads))),
      crew_(execution.crew),
      config_(crew_ != nullptr ? to_toml(experiment.config) : "") {}

Dispatcher::~Dispatcher() = default;

void Dispatcher::watch(EpisodeRunner::Watcher watcher) {
    batch_width_ = 1;
    threads_ = std::make_unique<Threads>(1);
    threads_->runner(0, *experiment_).watch(std::move(watcher));
}

std::uint64_t Dispatcher::run(std::span<const Episode> episodes) {
    return crew_ != nullptr ? run_over_ranks(episodes) : run_here(episodes);
}

/// Batches shrink until every thread gets as many as the others.
std::size_t Dispatcher::worlds_per_batch(std::size_t episodes) const {
    const std::size_t robots = experiment_->blueprint.robots;
    const std::size_t threads = threads_->runners.size();
    const std::size_t most = std::max<std::size_t>(batch_width_ / robots, 1);
    const std::size_t batches = divide_up(divide_up(episodes, most), threads) * threads;
    const std::size_t each = divide_up(episodes, batches) * robots;
    const std::size_t columns = experiment_->blueprint.world_bytes > 0 ? each : Batch::padded(each);
    return std::min(columns / robots, most);
}

std::uint64_t Dispatcher::run_here(std::span<const Episode> episodes) {
    if (episodes.empty()) {
        return 0;
    }
    const std::size_t worlds = worlds_per_batch(episodes.size());
    std::atomic<std::uint64_t> robot_steps = 0;
    const auto run_batch = [&](std::size_t batch) {
        const auto thread = static_cast<std::size_t>(tbb::this_task_arena::current_thread_index());
        const std::span<const Episode> rest = episodes.subspan(batch * worlds);
        robot_steps += threads_->runner(thread, *experiment_).run(rest.first(std::min(worlds, rest.size())));
    };
    threads_->arena.execute([&] {
        tbb::parallel_for(std::size_t{0}, divide_up(episodes.size(), worlds), run_batch, tbb::simple_partitioner());
    });
    return robot_steps;
}

/// Each rank takes a stretch of the episodes. Only genomes and trials go out, and only figures come back.
std::uint64_t Dispatcher::run_over_ranks(std::span<const Episode> episodes) {
    const std::size_t robots = experiment_->blueprint.robots;
    const std::size_t each = Batch::padded(divide_up(episodes.size(), crew_->size()) * robots) / robots;
    const auto stretch = [&](std::size_t rank) {
        const std::span<const Episode> rest = episodes.subspan(std::min(rank * each, episodes.size()));
        return rest.first(std::min(each, rest.size()));
    };
    const bool is_news = crew_->announce(config_);
    const auto order_for = [&](std::size_t rank) {
        Order order;
        order.config = is_news ? config_ : "";
        for (const Episode& episode : stretch(rank)) {
            for (const Genome* genome : episode.genomes) {
                order.genes.insert(order.genes.end(), genome->genes.begin(), genome->genes.end());
                order.lengths.push_back(genome->genes.size());
            }
            order.trials.push_back(episode.trial.value());
        }
        return order;
    };
    std::uint64_t robot_steps = 0;
    const std::vector<Report> reports = crew_->share(order_for, [&] { robot_steps = run_here(stretch(0)); });

    const std::size_t figures = experiment_->blueprint.figure_count();
    for (std::size_t rank = 1; rank < reports.size(); ++rank) {
        if (reports[rank].figures.size() != stretch(rank).size() * figures) {
            throw std::runtime_error("the ranks do not all have the same brood and plugins");
        }
        auto next = reports[rank].figures.begin();
        for (const Episode& episode : stretch(rank)) {
            next = std::ranges::copy_n(next, static_cast<std::ptrdiff_t>(figures), episode.figures).in;
        }
        robot_steps += reports[rank].robot_steps;
    }
    return robot_steps;
}

}  // namespace brood
