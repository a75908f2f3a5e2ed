#include "cli/commands.hpp"
#include "cli/text.hpp"
#include "report/svg.hpp"
#include "run/config.hpp"
#include "run/folder.hpp"
#include "run/json.hpp"
#include "run/trace.hpp"
#include "study/study.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace brood {

namespace fs = std::filesystem;

Lineup lineup_to_score(const Experiment& experiment, const std::string& subject) {
    const bool has_genes =
        std::ranges::any_of(experiment.teams, [](const Team& team) { return team.genotype->length() > 0; });
    if (has_genes && is_experiment_folder(subject)) {
        if (!fs::exists(fs::path(subject) / files::champion)) {
            throw InputError(fmt::format("the run '{}' has not finished, so it has no champion", subject));
        }
        return read_champions(fs::path(subject) / files::champion, experiment.teams);
    }
    Lineup lineup;
    for (const Team& team : experiment.teams) {
        if (!team.given && team.genotype->length() > 0) {
            throw InputError(
                fmt::format("the controller has {} genes, and a config holds no values for them",
                            team.genotype->length()),
                {},
                "evolve them with `brood run` and give the run's folder, or give controller.weights, or --set "
                "controller.type=constant");
        }
        lineup.push_back(team.given.value_or(Genome{}));
    }
    return lineup;
}

Value load_to_score(const Options& options, const Registry& registry) {
    Value config = load_one_run(options, registry);
    for (const std::string& override : options.overrides) {
        Parameters::refuse_setting(config, parse_override(override), is_experiment_folder(options.subject));
    }
    if (!is_experiment_folder(options.subject)) {
        Parameters::hold(config);
    }
    return config;
}

Value load_one_run(const Options& options, const Registry& registry) {
    Value config = load_config(find_config(options.subject), options.overrides, registry);
    if (is_study(config) && is_experiment_folder(options.subject)) {
        throw InputError(fmt::format("'{}' is a study", options.subject), {},
                         "give one of the runs inside it, or use `brood compare`");
    }
    return config;
}

void eval_command(const Options& options, const Registry& registry, const Console& console) {
    const Experiment experiment(load_to_score(options, registry), registry);
    const Lineup lineup = lineup_to_score(experiment, options.subject);

    if (options.svg) {
        write_trajectory_svg(*options.svg, experiment, lineup);
    }
    Evaluator evaluator(experiment, options.execution);
    std::optional<Trace> trace;
    if (options.trace) {
        trace.emplace(*options.trace, experiment.blueprint);
        evaluator.watch([&writer = *trace](const Batch& batch) { writer.record(batch); });
    }
    const Assessment assessment = assess(experiment, evaluator, lineup, experiment.test_trials);
    if (trace) {
        trace->finish();
    }

    if (!std::isfinite(assessment.fitness)) {
        *console.log << fmt::format("warning: {}\n", non_finite_cause(experiment.blueprint, assessment.figures));
    }
    *console.out << (options.json ? assessment_json(experiment, assessment)
                                  : aligned(assessment_rows(experiment.blueprint, assessment), ""));
}

}  // namespace brood
