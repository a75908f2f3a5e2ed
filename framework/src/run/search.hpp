#pragma once

#include "run/course.hpp"
#include "run/curriculum.hpp"
#include "run/population.hpp"

#include <brood/archive.hpp>

#include <memory>
#include <string>
#include <vector>

namespace brood {

/// A search under way, one generation at a time.
class Search final : public Course {
public:
    Search(Experiment& experiment, const Execution& execution);

    Generation run_generation();

    std::optional<Generation> advance() override { return run_generation(); }
    [[nodiscard]] std::optional<std::string_view> reached_limit() override;
    [[nodiscard]] Outcome conclude(std::string_view stopped_by) override;
    void checkpoint(Archive& archive) override;

    /// For every team.
    [[nodiscard]] std::span<const Population> populations() const { return populations_; }

    /// What the searchers have to show.
    [[nodiscard]] std::vector<Chart> charts() const;

private:
    void follow_schedule();
    void take_up(bool new_searchers);
    void run_team(std::size_t team, std::span<const Seed> trials, Random& random, Generation& generation);
    [[nodiscard]] Casting casting_for(std::size_t team) const;
    void note_figures(std::size_t team, std::span<const double> figures);
    Lineup choose_champions(const Experiment& experiment, Evaluator& evaluator) const;
    std::vector<std::vector<Genome>> elders();

    Experiment* experiment_;
    Execution execution_;
    Curriculum curriculum_;
    std::unique_ptr<Evaluator> evaluator_;
    std::vector<std::size_t> evolving_;    ///< The teams that have a searcher.
    std::vector<Population> populations_;  ///< For every team.
    Lineup fixed_;                         ///< What the other teams field.
    std::vector<double> figures_;          ///< The terms and measures of the final task, for progress.csv.
    std::size_t non_finite_ = 0;
    std::string non_finite_cause_;
};

}  // namespace brood
