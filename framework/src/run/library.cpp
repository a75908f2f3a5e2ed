#include "report/report.hpp"
#include "run/config.hpp"
#include "run/evolution.hpp"
#include "run/folder.hpp"
#include "run/run_folder.hpp"
#include "study/study.hpp"

#include <brood/brood.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <utility>

namespace brood {
namespace {

NamedFigures named(const std::vector<Figure>& figures, std::span<const double> values) {
    NamedFigures result;
    for (std::size_t index = 0; index < figures.size(); ++index) {
        result[figures[index].name] = values[index];
    }
    return result;
}

NamedFigures measures_in(const Blueprint& blueprint, std::span<const double> figures) {
    return named(blueprint.measures, figures.subspan(blueprint.terms.size()));
}

Score score_of(const Blueprint& blueprint, const Assessment& assessment) {
    return {.fitness = assessment.fitness,
            .terms = named(blueprint.terms, assessment.figures),
            .measures = measures_in(blueprint, assessment.figures)};
}

GenerationReport report_of(const Blueprint& blueprint, const Generation& generation) {
    return {.generation = std::max<std::size_t>(generation.progress.generations, 1) - 1,
            .evaluations = generation.progress.evaluations,
            .step = generation.progress.steps,
            .best = generation.progress.best,
            .mean = generation.mean,
            .measures = measures_in(blueprint, generation.best_figures)};
}

}  // namespace

Config Config::load(const std::string& path_or_name) {
    return {.source = find_config(path_or_name)};
}

Config Config::parse(std::string toml) {
    return {.source = {.name = "the config", .text = std::move(toml)}};
}

Config& Config::set(std::string_view key, std::string_view toml_value) {
    overrides.push_back(fmt::format("{}={}", key, toml_value));
    return *this;
}

Config& Config::set(std::string_view key, double value) {
    return set(key, fmt::format("{}", value));
}

Summary run(const Registry& registry, const Config& config, const RunOptions& options) {
    Experiment experiment(load_config(config.source, config.overrides, registry), registry);
    if (is_study(experiment.config)) {
        throw InputError("brood::run does one run, and this config has a [study]", {},
                         "loop over Config::set, or use `brood run`");
    }
    const auto report = [&](const Generation& generation) {
        if (options.on_generation) {
            options.on_generation(report_of(experiment.blueprint, generation));
        }
    };
    const Execution execution{.threads = options.threads};
    Outcome outcome;
    if (options.out.empty()) {
        outcome = evolve(experiment, execution, report);
    } else {
        const FileLock lock = claim_new_folder(options.out);
        outcome = run_in_folder(options.out, experiment, execution, {.on_generation = report});
        write_report(options.out, registry);
    }
    return {.champion = outcome.champions.front(),
            .rivals = {outcome.champions.begin() + 1, outcome.champions.end()},
            .score = score_of(experiment.blueprint, outcome.assessment),
            .generations = outcome.progress.generations,
            .evaluations = outcome.progress.evaluations,
            .robot_steps = outcome.robot_steps};
}

Score evaluate(const Registry& registry, const Config& config, const Genome& genome,
               const std::vector<Genome>& rivals) {
    const Experiment experiment(load_config(config.source, config.overrides, registry), registry);
    Lineup lineup{genome};
    lineup.insert(lineup.end(), rivals.begin(), rivals.end());
    if (lineup.size() != experiment.teams.size()) {
        throw InputError(fmt::format("there are {} genomes for {} teams", lineup.size(), experiment.teams.size()));
    }
    for (std::size_t team = 0; team < lineup.size(); ++team) {
        require_fit(lineup[team], *experiment.teams[team].genotype, "the genome");
    }
    Evaluator evaluator(experiment, {});
    return score_of(experiment.blueprint, assess(experiment, evaluator, lineup, experiment.test_trials));
}

}  // namespace brood
