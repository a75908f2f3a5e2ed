#include "cli/commands.hpp"
#include "cli/subject.hpp"
#include "report/box_plot.hpp"
#include "run/config.hpp"
#include "run/folder.hpp"
#include "run/progress_table.hpp"
#include "study/comparison.hpp"

#include <brood/names.hpp>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

namespace brood {
namespace {

/// Scores a champion again, in its own config with the user's changes.
void rescore(FinishedRun& run, Options options, const Registry& registry) {
    options.subject = run.folder;
    const Experiment experiment(load_one_run(options, registry), registry);
    const Lineup lineup = read_champions(run.folder / files::champion, experiment.teams);
    Evaluator evaluator(experiment, options.execution);
    const Assessment assessment = assess(experiment, evaluator, lineup, experiment.test_trials);
    run.record.fitness = assessment.fitness;
    run.record.measures.clear();
    std::size_t index = experiment.blueprint.terms.size();
    for (const Figure& measure : experiment.blueprint.measures) {
        run.record.measures.emplace_back(measure.name, assessment.figures[index++]);
    }
}

/// Finds the first generation whose best reached a fitness, as `stop.target` would have.
void judge_against(double target, FinishedRun& run) {
    if (run.record.steps > 0) {
        throw InputError(
            fmt::format("--target counts evaluations, and '{}' is an online run, which has none", run.folder.string()));
    }
    const ProgressTable table = ProgressTable::read(run.folder / files::progress);
    if (!table.column("stage").empty()) {
        throw InputError(
            fmt::format("--target cannot judge '{}', whose early scores are from easier stages", run.folder.string()),
            {}, "run it with stop.target, which counts only the final task");
    }
    const std::span<const double> best = table.column("best");
    const std::span<const double> evaluations = table.column("evaluations");
    const auto row = static_cast<std::size_t>(
        std::ranges::find_if(best, [&](double value) { return value >= target; }) - best.begin());
    if (best.empty() || evaluations.empty()) {
        throw InputError(fmt::format("'{}' has no {} to look for the target in", run.folder.string(), files::progress));
    }
    if (row == best.size() && run.record.stopped_by == keys::target.name) {
        throw InputError(
            fmt::format("'{}' stopped at a lower target, so it had no chance to reach {}", run.folder.string(), target),
            {}, "raise stop.target with `brood resume`");
    }
    run.record.solved = row < best.size();
    run.record.evaluations_to_success = row < best.size() ? static_cast<std::size_t>(evaluations[row]) : 0;
}

}  // namespace

void compare_command(const Options& options, const Registry& registry, const Console& console) {
    const std::vector<std::string> formats{"text", "csv", "markdown", "latex", "svg"};
    const std::string format = canonical(options.format);
    if (std::ranges::count(formats, format) == 0) {
        throw InputError(fmt::format("there is no format '{}'", options.format), {}, did_you_mean(format, formats));
    }
    std::vector<std::string> notes;
    std::vector<Group> groups = find_groups(options.folders, registry, notes);
    if (groups.empty()) {
        throw InputError("none of these runs has finished", {}, "`brood resume` continues them");
    }
    for (Group& group : groups) {
        for (FinishedRun& run : group.runs) {
            if (!options.overrides.empty()) {
                rescore(run, options, registry);
            }
            if (options.target) {
                judge_against(*options.target, run);
            }
        }
    }

    Comparison comparison = compare(groups, options.figure, options.overrides);
    comparison.notes.insert(comparison.notes.end(), notes.begin(), notes.end());
    *console.out << (format == "svg" ? box_plot(comparison) : render(comparison, format));
    for (const std::string& note : format == "csv" || format == "svg" ? comparison.notes : std::vector<std::string>{}) {
        *console.log << "note: " << note << '\n';
    }
}

}  // namespace brood
