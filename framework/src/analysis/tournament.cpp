#include "analysis/tournament.hpp"

#include "run/csv.hpp"
#include "statistics/statistics.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <numeric>

namespace brood {
namespace {

constexpr std::size_t most_generations = 20;
constexpr std::size_t trials_of_a_pair = 4;

}  // namespace

std::vector<std::size_t> spread_over(std::size_t count, std::size_t most) {
    std::vector<std::size_t> chosen(std::min(count, most));
    for (std::size_t index = 0; index < chosen.size(); ++index) {
        chosen[index] = chosen.size() == 1 ? count - 1 : index * (count - 1) / (chosen.size() - 1);
    }
    return chosen;
}

Tournament::Tournament(const Experiment& experiment, std::span<const Population> populations, Evaluator& evaluator)
    : generations_(spread_over(populations.front().hall_of_fame().size(), most_generations)) {
    const Genome none;
    Casting casting{.as_clones = true};
    for (std::size_t team = 0; team < populations.size(); ++team) {
        const std::optional<Genome>& given = experiment.teams[team].given;
        std::vector<const Genome*>& fielded = casting.opponents.emplace_back();
        for (const std::size_t generation : generations_) {
            const Genome* fixed = given ? &*given : &none;
            fielded.insert(
                fielded.end(), trials_of_a_pair,
                experiment.teams[team].searcher ? &populations[team].hall_of_fame().at(generation).genome : fixed);
        }
    }
    const std::vector<Seed> trials = experiment.trials_for("tournament", 0, generations_.size() * trials_of_a_pair);
    for (casting.team = 0; casting.team < populations.size() && !generations_.empty(); ++casting.team) {
        if (!experiment.teams[casting.team].searcher) {
            continue;
        }
        std::vector<Request> champions;
        for (const std::size_t generation : generations_) {
            champions.push_back(populations[casting.team].hall_of_fame().at(generation));
        }
        Table& table = tables_.emplace_back(Table{experiment.teams[casting.team].name, {}, {}});
        for (const Result& result : evaluator.evaluate(champions, trials, casting)) {
            for (std::size_t rival = 0; rival < generations_.size(); ++rival) {
                table.scores.push_back(mean_of(result.trials.subspan(rival * trials_of_a_pair, trials_of_a_pair)));
            }
            table.means.push_back(result.fitness);
        }
    }
}

std::vector<std::pair<std::string, double>> Tournament::progress() const {
    const std::size_t quarter = (generations_.size() + 3) / 4;
    std::vector<std::pair<std::string, double>> gains;
    for (const Table& table : tables_) {
        gains.emplace_back(
            table.team.empty() ? "progress" : table.team + "_progress",
            mean_of(std::span(table.means).last(quarter)) - mean_of(std::span(table.means).first(quarter)));
    }
    return gains;
}

/// A CIAO plot (Cliff and Miller 1995) is the half of the table in which no rival is from a later generation.
std::vector<Chart> Tournament::charts() const {
    Series master{.title = "Master tournament", .x_label = "generation", .y_label = "fitness against all generations"};
    std::vector<Chart> maps;
    for (const Table& table : tables_) {
        master.lines.push_back(
            {table.team.empty() ? "champion" : table.team, {generations_.begin(), generations_.end()}, table.means});
        HeatMap map{.title = fmt::format("CIAO: {} against ancestral opponents", master.lines.back().name),
                    .value_label = "fitness"};
        for (std::size_t own = generations_.size(); own-- > 0;) {
            map.rows.push_back(fmt::format("generation {}", generations_[own]));
            map.columns.insert(map.columns.begin(), std::to_string(generations_[own]));
            for (std::size_t rival = 0; rival < generations_.size(); ++rival) {
                map.values.push_back(rival <= own ? table.scores[own * generations_.size() + rival] : NAN);
            }
        }
        maps.emplace_back(std::move(map));
    }
    maps.insert(maps.begin(), master);
    return maps;
}

std::string Tournament::csv() const {
    std::string text = "team,generation,rival_generation,fitness\n";
    for (const Table& table : tables_) {
        for (std::size_t cell = 0; cell < table.scores.size(); ++cell) {
            text += fmt::format("{},{},{},{}\n", table.team, generations_[cell / generations_.size()],
                                generations_[cell % generations_.size()], csv_number(table.scores[cell]));
        }
    }
    return text;
}

}  // namespace brood
