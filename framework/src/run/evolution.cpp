#include "run/evolution.hpp"

#include "run/course.hpp"
#include "statistics/statistics.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <array>
#include <cmath>

namespace brood {

Outcome evolve(Experiment& experiment, const Execution& execution,
               const std::function<void(const Generation&)>& report) {
    const std::unique_ptr<Course> course = Course::of(experiment, execution);
    while (true) {
        if (const std::optional<Generation> generation = course->advance()) {
            report(*generation);
        }
        if (const std::optional<std::string_view> limit = course->reached_limit()) {
            return course->conclude(*limit);
        }
    }
}

double Assessment::deviation() const {
    return deviation_of(trials);
}

Casting casting_of(const Lineup& lineup, std::size_t team) {
    Casting casting{.team = team, .as_clones = true};
    for (const Genome& genome : lineup) {
        casting.opponents.push_back({&genome});
    }
    return casting;
}

Assessment assess(const Experiment& experiment, Evaluator& evaluator, const Lineup& lineup, std::size_t trials,
                  std::string_view purpose) {
    const std::array request{Request{.genome = lineup.front(), .trials = experiment.trials_for(purpose, 0, trials)}};
    const Result& result = evaluator.evaluate(request, {}, casting_of(lineup)).front();
    return {.fitness = result.fitness,
            .trials = {result.trials.begin(), result.trials.end()},
            .figures = {result.figures.begin(), result.figures.end()}};
}

std::string non_finite_cause(const Blueprint& blueprint, std::span<const double> figures) {
    std::vector<std::string> faults;
    const std::span<const double> alarms = figures.last(blueprint.guards.size());
    for (std::size_t index = 0; index < alarms.size(); ++index) {
        if (std::isnan(alarms[index])) {
            faults.push_back(blueprint.guards[index].complaint);
        }
    }
    for (std::size_t index = 0; index < blueprint.terms.size(); ++index) {
        const Figure& term = blueprint.terms[index];
        if (!std::isfinite(term.weight * figures[index])) {
            faults.push_back(fmt::format("the term '{}' ({}) is NaN or infinite", term.name, term.formula));
        }
    }
    return faults.empty() ? "the sum of the terms overflows" : fmt::format("{}", fmt::join(faults, "; "));
}

}  // namespace brood
