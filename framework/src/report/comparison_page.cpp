#include "report/comparison_page.hpp"

#include "config/toml.hpp"
#include "report/curves.hpp"
#include "report/online.hpp"
#include "report/sections.hpp"
#include "run/config.hpp"
#include "run/folder.hpp"
#include "run/run_folder.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace brood {
namespace {

void add_comparisons(PageData& page, const std::vector<Group>& groups) {
    std::vector<std::string> figures{"fitness"};
    for (const auto& measure : groups.front().runs.front().record.measures) {
        const auto has_it = [&](const FinishedRun& run) {
            return std::isfinite(run.record.measure(measure.first).value_or(NAN));
        };
        if (std::ranges::all_of(groups, [&](const Group& group) { return std::ranges::any_of(group.runs, has_it); })) {
            figures.push_back(measure.first);
        }
    }
    for (const std::string& figure : figures) {
        page.add_comparison(compare(groups, figure, {}));
    }
}

/// A typical run says more about a setting than its luckiest.
void add_median_replay(PageData& page, const Group& group, std::size_t values, const Registry& registry) {
    std::vector<FinishedRun> runs = group.runs;
    std::ranges::stable_sort(runs, {}, [](const FinishedRun& run) {
        return std::isfinite(run.record.fitness) ? run.record.fitness : -HUGE_VAL;
    });
    const FinishedRun& median = runs[runs.size() / 2];
    const Experiment experiment(load_config(find_config(median.folder), {}, registry), registry);
    const std::string label = fmt::format("{} (its median run, seed {})", group.title, median.record.seed);
    if (!experiment.is_online()) {
        add_clip(page, experiment, {label, read_champions(median.folder / files::champion, experiment.teams)}, values,
                 true);
    } else if (Lifetime lifetime(experiment); restore_run(lifetime, experiment, median.folder)) {
        const Drawing drawing = drawing_of(lifetime.runner().experiment());
        page.add_stage(drawing, experiment.lead().wiring);
        page.add_clip(label, glimpse(experiment, drawing, lifetime, values).clip);
    }
}

}  // namespace

std::string comparison_data(std::span<const std::string> folders, const Registry& registry) {
    constexpr std::size_t most_curves = 24;
    std::vector<std::string> notes;
    const std::vector<Group> groups = find_groups(folders, registry, notes);
    std::size_t runs = 0;
    for (const Group& group : groups) {
        runs += group.runs.size();
    }
    PageData page(folders.size() == 1 ? name_of(folders[0]) : "Comparison",
                  fmt::format("Finished runs: {}. Settings: {}.", runs, groups.size()));
    if (groups.size() > most_clips) {
        notes.push_back(
            fmt::format("Only the first {} settings have replays, and the first {} curves.", most_clips, most_curves));
    }
    for (const std::string& note : notes) {
        page.add_note(note);
    }
    if (!groups.empty()) {
        add_comparisons(page, groups);
    }
    page.add_curves(group_curves(std::span(groups).first(std::min(groups.size(), most_curves))));
    const std::size_t clips = std::min(groups.size(), most_clips);
    for (const Group& group : std::span(groups).first(clips)) {
        add_median_replay(page, group, (values_of_main_clip + values_of_other_clips) / clips, registry);
    }
    if (folders.size() == 1 && is_experiment_folder(folders[0])) {
        set_recipe(page, find_config(folders[0]), parse_toml(find_config(folders[0])));
    }
    return page.text();
}

}  // namespace brood
