#include "cli/assessment_rows.hpp"
#include "cli/commands.hpp"
#include "cli/subject.hpp"
#include "report/svg.hpp"
#include "run/json.hpp"
#include "run/trace.hpp"

#include <fmt/core.h>

#include <cmath>

namespace brood {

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
