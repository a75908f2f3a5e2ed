// `brood run` and `brood resume`, for single runs and for studies.

#include "cli/assessment_rows.hpp"
#include "cli/job.hpp"
#include "cli/progress_display.hpp"
#include "cluster/crew.hpp"
#include "cluster/worker.hpp"
#include "report/report.hpp"
#include "run/config.hpp"
#include "run/folder.hpp"
#include "run/run_folder.hpp"
#include "study/study.hpp"
#include "system/files.hpp"
#include "system/interrupt.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <thread>

namespace brood {
namespace {

namespace fs = std::filesystem;

void warn(const Experiment& experiment, const Outcome& outcome, std::ostream& log) {
    if (experiment.lead().space.size == 0) {
        log << "warning: the controller has nothing to evolve; `brood eval` scores such a config directly\n";
    }
    if (outcome.non_finite > 0) {
        log << fmt::format("warning: {} of {} evaluations were non-finite and ranked last; in the first, {}\n",
                           outcome.non_finite, outcome.progress.evaluations, outcome.non_finite_cause);
    }
    if (!std::isfinite(outcome.assessment.fitness)) {
        log << fmt::format("warning: the champion's fitness is non-finite on fresh trials: {}\n",
                           non_finite_cause(experiment.blueprint, outcome.assessment.figures));
    }
}

void print_outcome(const Experiment& experiment, const Outcome& outcome, const fs::path& path, const Job& job) {
    const Progress& progress = outcome.progress;
    TextTable rows = assessment_rows(experiment.blueprint, outcome.assessment);
    const std::string cost =
        fmt::format("{} robot-steps in {}; stopped by {}", rounded_count(static_cast<double>(outcome.robot_steps)),
                    rounded_time(progress.seconds), outcome.stopped_by);
    for (const auto& [name, value] : outcome.arms_race) {
        rows.push_back({name, fmt::format("{:.6g} (late champions less early ones, in the master tournament)", value)});
    }
    if (experiment.is_online()) {
        rows.front().back() =
            fmt::format("{:.6g} (mean of {} robots over the last {} steps)", outcome.assessment.fitness,
                        experiment.blueprint.robots, std::min(experiment.scored_length.steps, progress.steps));
        rows.push_back({"learning", fmt::format("{} steps, {}", progress.steps, cost)});
    } else {
        rows.push_back({"search", fmt::format("{} generations, {} evaluations, {}", progress.generations,
                                              progress.evaluations, cost)});
    }
    if (const Crew* crew = job.execution.crew) {
        rows.push_back({"cluster", fmt::format("{} ranks exchanged {} bytes; rank 0 worked alone for {:.4f} s",
                                               crew->size(), crew->bytes(), crew->seconds_alone())});
    }
    rows.push_back({"report", (path / files::report).string()});
    rows.push_back({"folder", path.string()});
    *job.console.out << aligned(rows, "");
}

Outcome run_with_display(const fs::path& path, Experiment& experiment, const Job& job) {
    ProgressDisplay display(job.console, job.options->quiet);
    const auto show = [&](const Generation& generation) {
        const Progress& progress = generation.progress;
        if (progress.generations == 1 && progress.evaluations > 1 && progress.best == generation.worst &&
            experiment.lead().space.size > 0) {
            display.warn(
                fmt::format("every genome of the first generation scores {:g}, so selection has nothing to go by; "
                            "docs/bootstrap.md says what to do about a flat fitness",
                            progress.best));
        }
        display.show(generation, experiment.limits);
    };
    const Listener listener{.on_generation = show, .on_warning = [&](const std::string& line) { display.warn(line); }};
    return run_in_folder(path, experiment, job.execution, listener);
}

void single_run(Value config, const Job& job) {
    if (job.options->shard) {
        throw InputError("--shard splits a study, and this config has no [study]");
    }
    Experiment experiment(std::move(config), *job.registry);
    const fs::path path = job.folder();
    const FileLock lock = job.resuming ? lock_folder(path) : claim_new_folder(path);
    if (job.resuming) {
        require_not_past(path, experiment.stop);
    }
    if (finished_record(path, experiment.stop)) {
        replace_file(path / files::config, experiment.config_text);
        // It may have been stopped between its summary and its report.
        write_report(path, *job.registry);
        *job.console.out << fmt::format("{} has finished; --set stop.{}=N extends it\n", path.string(),
                                        experiment.is_online() ? keys::steps.name : keys::generations.name);
        return;
    }
    if (!job.options->quiet) {
        const std::string what =
            experiment.lead().has_structure ? "a structure" : fmt::format("{} genes", experiment.lead().space.size);
        *job.console.log << fmt::format("{} {} into {}\n", experiment.is_online() ? "learning" : "evolving", what,
                                        path.string());
    }
    supervise(job, path, [&] {
        const Outcome outcome = run_with_display(path, experiment, job);
        warn(experiment, outcome, *job.console.log);
        write_report(path, *job.registry);
        print_outcome(experiment, outcome, path, job);
    });
}

void require_resumable(const Options& options) {
    if (!is_experiment_folder(options.subject)) {
        throw InputError(
            fmt::format("'{}' is not the folder of a run or a study: it has no {}", options.subject, files::config), {},
            "if brood was killed before it wrote one, run the config again");
    }
    const fs::path outer = fs::canonical(options.subject).parent_path().parent_path();
    if (!options.overrides.empty() && is_experiment_folder(outer) && fs::exists(outer / files::turn)) {
        throw InputError(fmt::format("'{}' is part of a study, whose runs must stay alike", options.subject), {},
                         "resume the study, or a copy of this run");
    }
    for (const std::string& assignment : options.overrides) {
        const std::string key = key_of(assignment);
        if (!lies_within(key, keys::stop.name) && key != "study.seeds") {
            throw InputError(fmt::format("resume cannot change '{}'", key), {},
                             "only [stop] and study.seeds can change; anything else is a new run");
        }
    }
}

void lead(const Job& job) {
    if (job.resuming) {
        require_resumable(*job.options);
    }
    Value config = load_config(find_config(job.options->subject), job.options->overrides, *job.registry);
    if (job.resuming) {
        require_same_plugins(config, *job.registry);
    }
    if (is_study(config)) {
        study_job(std::move(config), job);
    } else {
        single_run(std::move(config), job);
    }
}

void start(const Options& options, const Registry& registry, const Console& console, bool resuming) {
    Job job{.options = &options,
            .registry = &registry,
            .console = console,
            .execution = options.execution,
            .resuming = resuming};
    const std::unique_ptr<Cluster> cluster = join_cluster();
    if (!cluster) {
        lead(job);
        return;
    }
    if (job.execution.threads == 0) {
        const std::size_t fair_share = std::thread::hardware_concurrency() / cluster->neighbours();
        job.execution.threads = std::clamp<std::size_t>(fair_share, 1, usable_cores());
    }
    if (cluster->rank() > 0) {
        const InterruptScope interrupts;
        serve(*cluster, registry, job.execution);
        return;
    }
    Crew crew(*cluster);
    job.execution.crew = &crew;
    lead(job);
}

}  // namespace

void run_command(const Options& options, const Registry& registry, const Console& console) {
    start(options, registry, console, false);
}

void resume_command(const Options& options, const Registry& registry, const Console& console) {
    start(options, registry, console, true);
}

}  // namespace brood
