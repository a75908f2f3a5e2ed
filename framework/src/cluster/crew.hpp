#pragma once

#include <utility>
#include "cluster/cluster.hpp"

#include <brood/archive.hpp>

#include <chrono>
#include <cstddef>
#include <functional>
#include <optional>
#include <string>
#include <vector>

namespace brood {

/// What rank 0 asks of another: to score episodes, or to do some runs of a study.
struct Order {
    std::string config;                ///< Sent when it changes.
    std::vector<double> genes;         ///< Of each episode in turn.
    std::vector<std::size_t> lengths;  ///< Of each of their genomes.
    std::vector<std::size_t> trials;
    std::string study_folder;
    std::vector<std::size_t> runs;

    void checkpoint(Archive& archive);
};

struct Report {
    std::vector<double> figures;
    std::size_t robot_steps = 0;
    std::size_t interrupted = 0;
    std::string failure;
    std::string log;

    void checkpoint(Archive& archive);
};

/// Rank 0's hold on the other ranks. They are dismissed when it ends, however that happens.
class Crew {
public:
    explicit Crew(Cluster& cluster) : cluster_(&cluster) {}
    Crew(const Crew&) = delete;
    Crew(Crew&&) = delete;
    Crew& operator=(const Crew&) = delete;
    Crew& operator=(Crew&&) = delete;
    ~Crew();

    /// With rank 0.
    [[nodiscard]] std::size_t size() const { return cluster_->size(); }

    /// Gives each other rank its order, does rank 0's own share meanwhile, and waits for all. The reports are by rank.
    /// A failure anywhere is thrown here, once all have answered.
    std::vector<Report> share(const std::function<Order(std::size_t rank)>& order_for,
                              const std::function<void()>& own_share);

    /// Notes the config that the next orders are for, and returns whether the ranks have yet to get it.
    bool announce(const std::string& config) { return std::exchange(config_, config) != config; }

    /// Sent and received so far.
    [[nodiscard]] std::size_t bytes() const { return bytes_; }

    /// The time between the first share and the last in which rank 0 neither did its own share nor waited for others.
    [[nodiscard]] double seconds_alone() const;

private:
    using Clock = std::chrono::steady_clock;

    Cluster* cluster_;
    std::string config_;
    std::size_t bytes_ = 0;
    std::optional<Clock::time_point> first_share_;
    Clock::time_point last_share_;
    Clock::duration shared_{};
};

/// What every other rank does, until it is dismissed.
void obey(Cluster& cluster, const std::function<Report(const Order&)>& carry_out);

}  // namespace brood
