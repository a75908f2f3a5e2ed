#pragma once

#include "run/course.hpp"
#include "run/episodes.hpp"

#include <vector>

namespace brood {

/// An online run: one swarm in one long episode, in which a learner changes its controllers.
class Lifetime final : public Course {
public:
    /// The values of the plotted gene in some of the robots, at evenly spaced steps from 0.
    struct Spread {
        std::size_t interval = 0;
        std::vector<double> values{};  ///< Sample by sample.
        std::size_t robots = 0;
    };

    explicit Lifetime(const Experiment& experiment);

    std::optional<Generation> advance() override;
    [[nodiscard]] std::optional<std::string_view> reached_limit() override;

    /// The assessment is that of the whole swarm over the last window. No choice has biased it.
    [[nodiscard]] Outcome conclude(std::string_view stopped_by) override;

    void checkpoint(Archive& archive) override;

    /// The genomes of all robots, end to end.
    [[nodiscard]] Lineup genomes();

    [[nodiscard]] const Spread& spread() const { return spread_; }
    [[nodiscard]] EpisodeRunner& runner() { return runner_; }

private:
    Generation take_sample();
    void note_spread();
    [[nodiscard]] Genome genome_of(std::size_t robot);

    /// Each robot's weighted terms. It also brings `figures_` up to date.
    std::vector<double> score_robots();

    const Experiment* experiment_;
    EpisodeRunner runner_;
    std::vector<double> figures_;
    Spread spread_;
};

}  // namespace brood
