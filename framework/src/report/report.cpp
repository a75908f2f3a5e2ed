#include "report/report.hpp"
#include "analysis/tournament.hpp"
#include "run/packing.hpp"

#include "cli/text.hpp"
#include "config/toml.hpp"
#include "report/curves.hpp"
#include "report/online.hpp"
#include "report/page_data.hpp"
#include "run/checkpoint.hpp"
#include "run/config.hpp"
#include "run/folder.hpp"
#include "run/run_folder.hpp"
#include "run/search.hpp"
#include "system/files.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace brood {
namespace {

namespace fs = std::filesystem;

// These keep a report quick to make and to open, whatever the run.
constexpr std::size_t most_clips = 12;
constexpr std::size_t most_steps = 20'000;
constexpr std::size_t robot_steps_of_one_clip = 5'000'000;
constexpr std::size_t robot_steps_of_all_clips = 320'000;
constexpr std::size_t values_of_main_clip = 1'500'000;
constexpr std::size_t values_of_other_clips = 800'000;
constexpr std::size_t values_of_a_glimpse = 300'000;

struct Candidate {
    std::string label;
    Lineup lineup;
};

std::string name_of(const fs::path& folder) {
    const fs::path whole = fs::weakly_canonical(fs::absolute(folder));
    return (whole.has_filename() ? whole : whole.parent_path()).filename().string();
}

std::string figure_text(double value) {
    return std::isfinite(value) ? fmt::format("{:.4g}", value) : "not finite";
}

std::size_t steps_to_show(const Experiment& experiment) {
    const std::size_t affordable = std::max<std::size_t>(robot_steps_of_one_clip / experiment.blueprint.robots, 2);
    return std::min({experiment.length.steps, most_steps, affordable});
}

/// Every clip is of the first test trial, so that they can be compared with each other and with a trace.
void add_clip(PageData& page, const Experiment& experiment, const Candidate& candidate, std::size_t values,
              bool is_first) {
    const Seed trial = experiment.trials_for("test", 0, 1).front();
    const Replay replay = record(experiment, candidate.lineup, trial, {steps_to_show(experiment), values});
    if (is_first || experiment.parameters.rebuild_by_genes()) {
        page.add_stage(replay.drawing, experiment.lead().wiring);
    }
    page.add_clip(candidate.label, replay.clip);
}

/// The best of some generations and of the latest. Those of a stage that trained a part do not fit.
std::vector<Candidate> history_of(std::span<const Population> populations, const Experiment& experiment,
                                  std::size_t generations) {
    std::map<std::size_t, Lineup> lineups;
    for (const auto& milestone : populations.front().milestones(generations)) {
        for (std::size_t index = 0; index < populations.size(); ++index) {
            const Team& team = experiment.teams[index];
            const Genome genome = team.searcher ? populations[index].milestones(generations)[milestone.first]
                                                : team.given.value_or(Genome{});
            if (call(*team.genotype, &Genotype::fits, genome)) {
                lineups[milestone.first].push_back(genome);
            }
        }
    }
    std::vector<Candidate> history;
    for (const auto& [generation, lineup] : lineups) {
        if (lineup.size() == populations.size()) {
            history.push_back({fmt::format("generation {}", generation), lineup});
        }
    }
    return history;
}

/// A checkpoint fits only its own config, and somebody may have edited the folder's.
bool is_of(Archive::Contents& checkpoint, const Experiment& experiment) {
    std::string config;
    Archive(checkpoint, Archive::Direction::restore).keep("config", config);
    return same_experiment(config, experiment.config_text, *experiment.blueprint.registry);
}

/// Restores a search, to ask it for its history and charts.
std::vector<Candidate> consult(Archive::Contents& checkpoint, Experiment& experiment, std::vector<Chart>& charts) {
    Search search(experiment, {});
    restore(search, checkpoint);
    if (experiment.is_competitive()) {
        Evaluator evaluator(experiment, {});
        std::ranges::move(Tournament(experiment, search.populations(), evaluator).charts(), std::back_inserter(charts));
    }
    std::ranges::move(search.charts(), std::back_inserter(charts));
    return history_of(search.populations(), experiment, search.progress().generations);
}

void add_replays(PageData& page, const Experiment& experiment, const std::vector<Candidate>& history) {
    const std::size_t each = steps_to_show(experiment) * experiment.blueprint.robots;
    const std::vector<std::size_t> shown =
        spread_over(history.size(), std::clamp<std::size_t>(robot_steps_of_all_clips / each, 1, most_clips));
    for (const std::size_t index : shown) {
        add_clip(page, experiment, history[index],
                 index == shown.back() ? values_of_main_clip : values_of_other_clips / shown.size(),
                 index == shown.front());
    }
}

void set_recipe(PageData& page, const Source& config, const Value& parsed) {
    std::string command = fmt::format("brood run {}", files::config);
    const Value* plugins = parsed.find(keys::plugins.name);
    for (const Value& plugin : plugins != nullptr ? plugins->items : std::vector<Value>{}) {
        command += " --plugin " + quoted_for_shell(plugin.text);
    }
    page.set_recipe(command, config.text);
}

void add_tiles(PageData& page, const RunRecord& record) {
    const bool online = record.steps > 0;
    page.add_tile(online ? "mean score in the last window" : "fitness on fresh trials", figure_text(record.fitness));
    for (const auto& [name, value] : record.measures) {
        page.add_tile(name, figure_text(value));
    }
    if (online) {
        page.add_tile("steps", std::to_string(record.steps));
    } else {
        page.add_tile("generations", std::to_string(record.generations));
        page.add_tile("evaluations", rounded_count(static_cast<double>(record.evaluations)));
    }
    page.add_tile("robot-steps", rounded_count(static_cast<double>(record.robot_steps)));
}

/// The swarm as it starts, and as it goes on from its checkpoint.
void add_lifetime(PageData& page, const Experiment& experiment, const fs::path& folder, std::vector<Chart> charts) {
    Lifetime lifetime(experiment);
    const Drawing drawing = drawing_of(lifetime.runner().experiment());
    page.add_stage(drawing, experiment.lead().wiring);
    const auto add_glimpse = [&] {
        // A few robots are worth the detail of their sensors, which in a large swarm nobody could make out.
        constexpr std::size_t few_robots = 20;
        const bool few = experiment.blueprint.robots <= few_robots;
        const Glimpse seen = glimpse(experiment, drawing, lifetime, few ? values_of_other_clips : values_of_a_glimpse);
        page.add_clip(seen.label, seen.clip);
        if (seen.trajectories) {
            charts.emplace_back(*seen.trajectories);
        }
    };
    add_glimpse();
    if (lifetime.restore_from(folder)) {
        add_glimpse();
        charts.emplace_back(spread_chart(lifetime.spread(), experiment.plotted_gene));
    }
    page.add_curves(charts);
}

void add_search(PageData& page, Experiment& experiment, const fs::path& folder, const ProgressTable& table,
                bool finished) {
    std::vector<Candidate> history;
    std::vector<Chart> charts = run_curves(table);
    std::ranges::move(plots_over_generations(table, experiment.plots), std::back_inserter(charts));
    // The checkpoint only makes a report richer.
    if (std::optional<Archive::Contents> checkpoint = read_checkpoint(folder / files::checkpoint);
        checkpoint && is_of(*checkpoint, experiment)) {
        history = consult(*checkpoint, experiment, charts);
    }
    if (finished) {
        if (history.size() > 1) {
            history.pop_back();
        }
        history.push_back({"champion", read_champions(folder / files::champion, experiment.teams)});
    } else if (const std::span<const double> best = table.column("best"); !best.empty()) {
        page.add_tile("best of the latest generation", figure_text(best.back()));
        page.add_tile("generations", std::to_string(best.size()));
    }
    page.add_curves(charts);
    add_replays(page, experiment, history);
}

std::string run_data(const fs::path& folder, const Source& config, const Registry& registry) {
    Experiment experiment(load_config(config, {}, registry), registry);
    const std::optional<RunRecord> record = finished_record(folder, experiment.stop);
    const ProgressTable table = ProgressTable::read(folder / files::progress);
    PageData page(name_of(folder), record ? fmt::format("Seed {}, stopped by {}", experiment.seed, record->stopped_by)
                                          : fmt::format("Seed {}, not finished", experiment.seed));
    if (record) {
        add_tiles(page, *record);
    }
    if (experiment.is_online()) {
        add_lifetime(page, experiment, folder, run_curves(table));
    } else {
        add_search(page, experiment, folder, table, record.has_value());
    }
    set_recipe(page, config, experiment.config);
    return page.text();
}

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
    const std::string label = fmt::format("{} (seed {})", group.title, median.record.seed);
    if (!experiment.is_online()) {
        add_clip(page, experiment, {label, read_champions(median.folder / files::champion, experiment.teams)}, values,
                 true);
    } else if (Lifetime lifetime(experiment); lifetime.restore_from(median.folder)) {
        const Drawing drawing = drawing_of(lifetime.runner().experiment());
        page.add_stage(drawing, experiment.lead().wiring);
        page.add_clip(label, glimpse(experiment, drawing, lifetime, values).clip);
    }
}

std::string comparison_data(std::span<const std::string> folders, const Registry& registry) {
    constexpr std::size_t most_curves = 24;
    std::vector<std::string> notes;
    const std::vector<Group> groups = find_groups(folders, registry, notes);
    std::size_t runs = 0;
    for (const Group& group : groups) {
        runs += group.runs.size();
    }
    PageData page(folders.size() == 1 ? name_of(folders[0]) : "Comparison",
                  fmt::format("{} finished runs in {} settings", runs, groups.size()));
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

}  // namespace

std::string report_data(std::span<const std::string> folders, const Registry& registry) {
    if (folders.size() == 1 && is_experiment_folder(folders[0])) {
        const Source config = find_config(folders[0]);
        if (parse_toml(config).find(keys::study.name) == nullptr) {
            return run_data(folders[0], config, registry);
        }
    }
    return comparison_data(folders, registry);
}

void write_report(const fs::path& folder, const Registry& registry) {
    replace_file(folder / files::report, report_page(report_data(std::array{folder.string()}, registry), false));
}

}  // namespace brood
