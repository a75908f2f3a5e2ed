#pragma once

#include "run/experiment.hpp"

#include <cstdint>
#include <memory>
#include <vector>

namespace brood {

/// Follows a search's schedules, and builds the experiment that each phase asks for. Without any, that is the final
/// one.
class Curriculum {
public:
    enum class Move : std::uint8_t {
        none,
        adjust,   ///< The same searchers go on in a changed task.
        restart,  ///< New searchers take the population over.
    };

    explicit Curriculum(Experiment& final);

    [[nodiscard]] const Experiment& searching() const { return searching_ ? *searching_ : *final_; }
    [[nodiscard]] const Experiment& playing() const { return playing_ ? *playing_ : searching(); }

    [[nodiscard]] bool is_final() const { return played_.changes.empty() && !trains_a_part(); }
    [[nodiscard]] bool trains_a_part() const { return !played_.trains.empty(); }
    [[nodiscard]] const std::string& trained_part() const { return played_.trains; }
    [[nodiscard]] double level() const { return played_.level; }

    [[nodiscard]] Move next_move() const;

    /// The part whose training ends with the next restart, if any.
    [[nodiscard]] std::string finished_part() const;

    void adjust();
    void restart(std::vector<std::vector<Genome>> elders);

    void reward(std::span<Result> results) const;
    void observe(const Standing& standing);
    void checkpoint(Archive& archive);

private:
    [[nodiscard]] Phase wanted() const;
    void build_searching(const Value& config);
    void build_playing();

    Experiment* final_;
    Phase searched_;
    Phase played_;
    std::size_t generations_since_restart_ = 0;
    std::vector<std::vector<Genome>> heirs_;
    std::unique_ptr<Experiment> searching_;
    std::unique_ptr<Experiment> playing_;
};

/// Builds every sample of an experiment's schedules, to find their faults before a run.
void check_phases(Experiment& final);

}  // namespace brood
