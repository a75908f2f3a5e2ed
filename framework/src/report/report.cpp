#include "report/report.hpp"
#include "analysis/tournament.hpp"

#include "config/toml.hpp"
#include "report/comparison_page.hpp"
#include "report/curves.hpp"
#include "report/online.hpp"
#include "report/page_data.hpp"
#include "report/sections.hpp"
#include "run/config.hpp"
#include "run/folder.hpp"
#include "run/run_folder.hpp"
#include "run/search.hpp"
#include "system/files.hpp"
#include "system/text.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace brood {
namespace {

namespace fs = std::filesystem;

std::string figure_text(double value) {
    return std::isfinite(value) ? fmt::format("{:.4g}", value) : "not finite";
}

/// The best of some generations and of the latest. Those of a stage that trained a part do not fit.
std::vector<Candidate> history_of(std::span<const Population> populations, const Experiment& experiment,
                                  std::size_t generations) {
    std::vector<std::map<std::size_t, Genome>> milestones;
    for (const Population& population : populations) {
        milestones.push_back(population.milestones(generations));
    }
    std::map<std::size_t, Lineup> lineups;
    for (const auto& milestone : milestones.front()) {
        for (std::size_t index = 0; index < populations.size(); ++index) {
            const Team& team = experiment.teams[index];
            const Genome genome = team.searcher ? milestones[index][milestone.first] : team.given.value_or(Genome{});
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

/// Restores a search, to ask it for its history and charts. Without its checkpoint a report is only poorer.
std::vector<Candidate> consult(const fs::path& folder, Experiment& experiment, std::vector<Chart>& charts) {
    Search search(experiment, {});
    if (!restore_run(search, experiment, folder)) {
        return {};
    }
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
    if (restore_run(lifetime, experiment, folder)) {
        add_glimpse();
        charts.emplace_back(spread_chart(lifetime.spread(), experiment.plotted_gene));
    }
    page.add_curves(charts);
}

void add_search(PageData& page, Experiment& experiment, const fs::path& folder, const ProgressTable& table,
                bool finished) {
    std::vector<Chart> charts = run_curves(table);
    std::ranges::move(plots_over_generations(table, experiment.plots), std::back_inserter(charts));
    std::vector<Candidate> history = consult(folder, experiment, charts);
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
