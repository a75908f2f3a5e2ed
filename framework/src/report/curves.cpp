#include "report/curves.hpp"

#include "run/folder.hpp"
#include "statistics/statistics.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>

namespace brood {
namespace {

constexpr std::size_t most_points = 1000;
constexpr std::size_t band_points = 150;
constexpr std::string_view term_prefix = "term_";
constexpr std::string_view measure_prefix = "measure_";
constexpr const char* diversity_label = "spread of the genomes";

std::vector<double> block_means(std::span<const double> values, std::size_t block) {
    std::vector<double> means;
    for (std::size_t first = 0; first < values.size(); first += block) {
        const std::span<const double> part = values.subspan(first, std::min(block, values.size() - first));
        means.push_back(std::accumulate(part.begin(), part.end(), 0.0) / static_cast<double>(part.size()));
    }
    return means;
}

/// The chart that a column of progress.csv has to itself, if any.
std::optional<Series> chart_for(const std::string& column, bool online) {
    if (column.starts_with(measure_prefix)) {
        const std::string name = column.substr(measure_prefix.size());
        return Series{.title = "Measure: " + name, .x_label = {}, .y_label = online ? name : name + " of the best"};
    }
    if (column == "stage") {
        return Series{.title = "Stage", .x_label = {}, .y_label = "stage or difficulty"};
    }
    if (column == "diversity") {
        return Series{.title = "Diversity", .x_label = {}, .y_label = diversity_label};
    }
    return std::nullopt;
}

bool is_online(const ProgressTable& table) {
    return !table.column("step").empty();
}

/// What a run had spent by each row.
std::span<const double> costs_in(const ProgressTable& table) {
    return table.column(is_online(table) ? "step" : "evaluations");
}

/// Evenly spaced costs from the first row to the end of the longest run.
std::vector<double> checkpoints_of(const Group& group, const ProgressTable& first_run) {
    const std::span<const double> costs = costs_in(first_run);
    const auto cost_of = [](const FinishedRun& run) { return run.record.evaluations + run.record.steps; };
    const FinishedRun& longest = *std::ranges::max_element(group.runs, {}, cost_of);
    const double first = costs.empty() ? 0 : costs.front();
    const std::size_t count = std::min(std::max(longest.record.generations, costs.size()), band_points);
    std::vector<double> places;
    for (std::size_t index = 0; index < count; ++index) {
        const double share = count > 1 ? static_cast<double>(index) / static_cast<double>(count - 1) : 1;
        places.push_back(std::round(first + share * (static_cast<double>(cost_of(longest)) - first)));
    }
    return places;
}

/// For each place, each run's latest value by then. A run that has ended keeps its last.
using Samples = std::vector<std::vector<double>>;

void add_run(Samples& samples, std::span<const double> places, std::span<const double> evaluations,
             std::span<const double> values) {
    samples.resize(places.size());
    for (std::size_t place = 0; place < places.size(); ++place) {
        const auto rows =
            static_cast<std::size_t>(std::ranges::upper_bound(evaluations, places[place]) - evaluations.begin());
        if (rows > 0 && std::isfinite(values[rows - 1])) {
            samples[place].push_back(values[rows - 1]);
        }
    }
}

Series::Line band_of(const std::string& name, std::span<const double> places, Samples samples) {
    Series::Line line{.name = name, .x = {}, .y = {}};
    for (std::size_t place = 0; place < samples.size(); ++place) {
        if (std::vector<double>& sample = samples[place]; !sample.empty()) {
            std::ranges::sort(sample);
            line.x.push_back(places[place]);
            line.y.push_back(quantile(sample, 0.5));
            line.low.push_back(quantile(sample, 0.25));
            line.high.push_back(quantile(sample, 0.75));
        }
    }
    return line;
}

/// Dots on the curve of the best fitness, where a new stage begins.
Series::Line stage_changes(const ProgressTable& table) {
    const std::span<const double> stages = table.column("stage");
    Series::Line dots{.name = "new stage", .x = {}, .y = {}, .dots = true};
    for (std::size_t row = 1; row < stages.size(); ++row) {
        if (std::floor(stages[row]) != std::floor(stages[row - 1])) {
            dots.x.push_back(table.column("generation")[row]);
            dots.y.push_back(table.column("best")[row]);
        }
    }
    return dots;
}

/// By whether they are of online runs, and by column.
using GroupCharts = std::map<std::pair<bool, std::string>, Series>;

void add_group(GroupCharts& charts, const Group& group) {
    const bool online = group.runs.front().record.steps > 0;
    const std::string main_column = online ? "mean" : "best";
    const Series main_chart =
        online ? Series{"Reward", {}, "mean score of a robot"} : Series{"Fitness", {}, "best fitness"};
    std::vector<double> places;
    std::map<std::string, Samples> samples;
    for (const FinishedRun& run : group.runs) {
        const ProgressTable table = ProgressTable::read(run.folder / files::progress);
        places = places.empty() ? checkpoints_of(group, table) : places;
        for (const std::string& column : table.names) {
            if (column == main_column || chart_for(column, online)) {
                add_run(samples[column], places, costs_in(table), table.column(column));
            }
        }
    }
    for (auto& [column, values] : samples) {
        Series& chart =
            charts.try_emplace({online, column}, chart_for(column, online).value_or(main_chart)).first->second;
        chart.x_label = online ? "step" : "evaluations";
        chart.lines.push_back(band_of(group.title, places, std::move(values)));
    }
}

}  // namespace

std::vector<Chart> run_curves(const ProgressTable& table) {
    const bool online = is_online(table);
    const std::string unit = online ? "step" : "generation";
    const std::span<const double> times = table.column(unit);
    const std::size_t block = times.size() / (most_points + 1) + 1;
    const std::string x_label = block > 1 ? fmt::format("{} (means of {})", unit, block) : unit;
    const auto means = [&](std::string_view column) { return block_means(table.column(column), block); };
    const auto line = [&](const std::string& name, const std::string& column) {
        return Series::Line{.name = name, .x = means(unit), .y = means(column)};
    };
    const Series::Line quartiles{"median and quartiles", means(unit), means("median"), means("lower_quartile"),
                                 means("upper_quartile")};
    std::vector<Chart> charts{
        online
            ? Series{"Reward", x_label, "score of a robot", {line("mean", "mean"), quartiles}}
            : Series{
                  "Fitness", x_label, "fitness", {line("best", "best"), line("mean", "mean"), line("worst", "worst")}}};
    Series terms{.title = "Fitness terms",
                 .x_label = x_label,
                 .y_label = online ? "term, unweighted" : "term of the best, unweighted"};
    for (const std::string& column : table.names) {
        if (column.starts_with("best_") || column.starts_with("mean_")) {
            std::get<Series>(charts.front())
                .lines.push_back(line(column.substr(0, 4) + " " + column.substr(5), column));
        } else if (column.starts_with(term_prefix)) {
            terms.lines.push_back(line(column.substr(term_prefix.size()), column));
        } else if (std::optional<Series> own = chart_for(column, online)) {
            own->x_label = x_label;
            own->lines.push_back(line(own->y_label, column));
            charts.emplace_back(*own);
        }
    }
    if (const Series::Line dots = stage_changes(table); !dots.x.empty()) {
        std::get<Series>(charts.front()).lines.push_back(dots);
    }
    if (terms.lines.size() > 1) {
        charts.insert(charts.begin() + 1, terms);
    }
    return charts;
}

std::vector<Chart> plots_over_generations(const ProgressTable& table, std::span<const Plot> plots) {
    const std::size_t rows = table.column("generation").size();
    std::vector<Chart> charts;
    for (const Plot& plot : plots) {
        Series chart;
        for (std::size_t row = 0; row < rows; row += rows / (most_points + 1) + 1) {
            std::vector<double> values;
            for (const std::string& name : plot.columns) {
                values.push_back(table.column(name).empty() ? NAN : table.column(name)[row]);
            }
            plot.extend(chart, values);
        }
        if (!chart.lines.empty()) {
            charts.emplace_back(std::move(chart));
        }
    }
    return charts;
}

std::vector<Chart> group_curves(std::span<const Group> groups) {
    GroupCharts charts;
    for (const Group& group : groups) {
        add_group(charts, group);
    }
    std::vector<Chart> all;
    for (auto& [column, chart] : charts) {
        all.emplace_back(std::move(chart));
    }
    return all;
}

}  // namespace brood
