#include "study/comparison.hpp"

#include "run/config.hpp"

#include <brood/names.hpp>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <limits>

namespace brood {
namespace {

constexpr std::size_t most_groups_for_pairs = 200;

std::optional<double> median_of(std::vector<double> values) {
    std::ranges::sort(values);
    return values.empty() ? std::nullopt : std::optional(quantile(values, 0.5));
}

[[noreturn]] void refuse_figure(const Group& group, const std::string& figure) {
    std::vector<std::string> names{"fitness"};
    for (const auto& [name, value] : group.runs.front().record.measures) {
        names.push_back(name);
    }
    throw InputError(fmt::format("'{}' has no measure '{}'", group.title, figure), {}, did_you_mean(figure, names),
                     "--set measures.NAME=EXPRESSION takes a new measure of every champion.");
}

/// A non-finite fitness ranks last, as it does in a search. A measure has no worse end, so one that is NaN is left out.
std::vector<double> sample_of(const Group& group, const std::string& figure, std::vector<std::string>& notes) {
    const bool is_fitness = same_name(figure, "fitness");
    std::vector<double> sample;
    std::size_t non_finite = 0;
    for (const FinishedRun& run : group.runs) {
        const std::optional<double> value = is_fitness ? run.record.fitness : run.record.measure(figure);
        if (!value) {
            refuse_figure(group, figure);
        }
        non_finite += std::isfinite(*value) ? 0 : 1;
        if (std::isfinite(*value) || is_fitness) {
            sample.push_back(std::isfinite(*value) ? *value : -std::numeric_limits<double>::infinity());
        }
    }
    if (sample.empty()) {
        throw InputError(fmt::format("'{}' is not finite in any run of '{}'", figure, group.title));
    }
    if (non_finite > 0) {
        notes.push_back(fmt::format("Non-finite values in {}: {}. They {}.", group.title, non_finite,
                                    is_fitness ? "rank last" : "are left out"));
    }
    std::ranges::sort(sample);
    return sample;
}

/// Signals have single precision, so scores that are equal can differ by its rounding. Whole numbers are exact.
void restore_ties(std::vector<std::vector<double>>& samples) {
    constexpr double rounding = 2 * std::numeric_limits<float>::epsilon();
    std::vector<double*> all;
    for (std::vector<double>& sample : samples) {
        std::ranges::transform(sample, std::back_inserter(all), [](double& value) { return &value; });
    }
    std::ranges::stable_sort(all, {}, [](const double* value) { return *value; });
    for (std::size_t index = 1; index < all.size(); ++index) {
        const double below = *all[index - 1];
        double& value = *all[index];
        const bool are_whole = below == std::round(below) && value == std::round(value);
        value = !are_whole && value - below <= rounding * std::abs(value) ? below : value;
    }
}

GroupSummary summarise(const Group& group, Sample sample) {
    GroupSummary summary{.title = group.title,
                         .sample = {sample.begin(), sample.end()},
                         .median = quantile(sample, 0.5),
                         .quartiles = {quantile(sample, 0.25), quantile(sample, 0.75)},
                         .confidence = bootstrap_median(sample)};
    std::vector<double> costs;
    for (const FinishedRun& run : group.runs) {
        if (run.record.solved.value_or(false)) {
            costs.push_back(static_cast<double>(run.record.evaluations_to_success));
        }
    }
    if (group.runs.front().record.solved) {
        summary.success_rate = static_cast<double>(costs.size()) / static_cast<double>(group.runs.size());
        summary.evaluations_to_success = median_of(costs);
    }
    return summary;
}

/// The lowest and highest of the groups' medians. Runs that reached a target did not use up their budget.
std::optional<Interval> spent(std::span<const Group> groups, std::size_t RunRecord::* cost) {
    std::vector<double> medians;
    for (const Group& group : groups) {
        std::vector<double> costs;
        for (const FinishedRun& run : group.runs) {
            if (run.record.stopped_by != keys::target.name) {
                costs.push_back(static_cast<double>(run.record.*cost));
            }
        }
        if (const std::optional<double> median = median_of(costs)) {
            medians.push_back(*median);
        }
    }
    return medians.empty() ? std::nullopt
                           : std::optional(Interval{std::ranges::min(medians), std::ranges::max(medians)});
}

std::optional<std::string> budget_note(std::span<const Group> groups) {
    // A last generation overshoots a limit a little, and episodes that end early save steps by chance.
    constexpr double evaluations_slack = 1.02;
    constexpr double steps_slack = 1.2;
    const StopRule& rule = groups.front().runs.front().record.stop;
    const bool same_rule =
        std::ranges::all_of(groups, [&](const Group& group) { return group.runs.front().record.stop == rule; });
    const std::optional<Interval> evaluations = spent(groups, &RunRecord::evaluations);
    const std::optional<Interval> steps = spent(groups, &RunRecord::robot_steps);
    if (!evaluations || !steps) {
        return same_rule ? std::nullopt
                         : std::optional<std::string>("The budgets differ: the settings have different [stop] tables.");
    }
    const bool budget_is_steps = same_rule && rule.limits.contains(keys::robot_steps.name);
    const bool evaluations_differ = evaluations->high > evaluations->low * evaluations_slack && !budget_is_steps;
    if (!evaluations_differ && steps->high <= steps->low * steps_slack) {
        return std::nullopt;
    }
    if (evaluations->high == 0) {
        return fmt::format("The budgets differ: runs used from {:.3g} to {:.3g} robot-steps.", steps->low, steps->high);
    }
    if (!evaluations_differ) {
        return fmt::format(
            "The budgets differ in robot-steps: runs used from {:.3g} to {:.3g}. stop.robot_steps gives every setting "
            "the same.",
            steps->low, steps->high);
    }
    return fmt::format(
        "The budgets differ: runs used from {:.0f} to {:.0f} evaluations, and from {:.3g} to {:.3g} robot-steps. "
        "stop.evaluations or stop.robot_steps gives every setting the same.",
        evaluations->low, evaluations->high, steps->low, steps->high);
}

/// Such as `fitness.step` for `teams.prey.fitness.step`.
std::string without_team(const std::string& key) {
    const std::size_t end_of_name = key.find('.', keys::teams.name.size() + 1);
    return lies_within(key, keys::teams.name) ? key.substr(end_of_name + 1) : key;
}

/// The keys that change what a score means and that differ between the groups, unless the user has levelled them.
std::vector<std::string> uneven_keys(std::span<const Group> groups, const std::string& figure,
                                     const std::vector<std::string>& levelled) {
    const std::string scoring = same_name(figure, "fitness") ? "fitness" : "measures." + figure;
    const Value* measures = groups.front().config.find(keys::measures.name);
    const Value* measure = measures != nullptr ? measures->find(figure) : nullptr;
    const bool has_own_window = measure != nullptr && measure->find(Tally::window.name) != nullptr;
    std::vector<std::string> keys = differing_keys(groups);
    std::erase_if(keys, [&](const std::string& key) {
        const std::string own = without_team(key);
        const bool is_world = lies_within(own, "arena") || lies_within(own, "robot") ||
                              lies_within(own, "parameters") || (lies_within(own, "task") && own != "task.trials");
        const bool matters = is_world || lies_within(own, scoring) || (key == "learner.window" && !has_own_window);
        const auto levels = [&](const std::string& assignment) { return lies_within(key, key_of(assignment)); };
        return !matters || std::ranges::any_of(levelled, levels);
    });
    return keys;
}

}  // namespace

Comparison compare(std::span<const Group> groups, const std::string& figure, const std::vector<std::string>& levelled) {
    Comparison comparison{.figure = figure};
    std::vector<std::vector<double>> samples;
    for (const Group& group : groups) {
        samples.push_back(sample_of(group, figure, comparison.notes));
        comparison.groups.push_back(summarise(group, samples.back()));
    }
    if (const std::optional<std::string> note = budget_note(groups)) {
        comparison.notes.push_back(*note);
    }
    if (const std::vector<std::string> keys = uneven_keys(groups, figure, levelled); !keys.empty()) {
        comparison.notes.push_back(
            fmt::format("Each champion was scored in its own setting, and these differ in {}. `brood compare --set` "
                        "scores all in the same.",
                        fmt::join(keys, ", ")));
    }
    if (groups.size() > most_groups_for_pairs) {
        comparison.notes.push_back(
            fmt::format("With more than {} settings, pairs are not tested.", most_groups_for_pairs));
        return comparison;
    }
    restore_ties(samples);
    std::vector<double> p_values;
    for (std::size_t first = 0; first < groups.size(); ++first) {
        for (std::size_t second = first + 1; second < groups.size(); ++second) {
            comparison.pairs.push_back(
                {.first = first, .second = second, .test = mann_whitney(samples[first], samples[second])});
            p_values.push_back(comparison.pairs.back().test.p);
        }
    }
    const std::vector<double> corrected = holm(p_values);
    for (std::size_t pair = 0; pair < corrected.size(); ++pair) {
        comparison.pairs[pair].corrected_p = corrected[pair];
    }
    return comparison;
}

}  // namespace brood
