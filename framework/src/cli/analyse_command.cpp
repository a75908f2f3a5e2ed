#include "analysis/contribution.hpp"
#include "analysis/landscape.hpp"
#include "analysis/tournament.hpp"
#include "cli/commands.hpp"
#include "cli/subject.hpp"
#include "run/config.hpp"
#include "run/csv.hpp"
#include "run/folder.hpp"
#include "run/lifetime.hpp"
#include "run/run_folder.hpp"
#include "run/search.hpp"

#include <brood/names.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <tuple>

namespace brood {
namespace {

/// The swarm as an online run left it. Otherwise all robots share a genome.
Lineup swarm_of(const Experiment& experiment, const std::string& subject, const Registry& registry) {
    if (!experiment.is_online() || !is_experiment_folder(subject)) {
        return lineup_to_score(experiment, subject);
    }
    const Experiment stored(load_config(find_config(subject), {}, registry), registry);
    Lifetime lifetime(stored);
    if (!restore_run(lifetime, stored, subject)) {
        throw InputError(fmt::format("'{}' has no sound checkpoint, which is what holds its swarm", subject), {},
                         "`brood run` on that folder makes it again in a new one");
    }
    if (stored.lead().space.size != experiment.lead().space.size ||
        stored.blueprint.robots != experiment.blueprint.robots) {
        throw InputError(fmt::format("'{}' has {} robots of {} genes, but this experiment takes {} of {}", subject,
                                     stored.blueprint.robots, stored.lead().space.size, experiment.blueprint.robots,
                                     experiment.lead().space.size));
    }
    return lifetime.genomes();
}

void analyse_contribution(const Experiment& experiment, const Options& options, const Console& console) {
    constexpr std::size_t most_robots = 2000;
    const std::size_t robots = experiment.blueprint.robots;
    if (robots < 2 || robots > most_robots) {
        throw InputError(fmt::format("leaving a robot out needs a swarm of 2 to {}, not {}", most_robots, robots));
    }
    const Lineup genomes = swarm_of(experiment, options.subject, *experiment.blueprint.registry);
    *console.out << "robot,own,marginal,standard_error\n";
    std::size_t robot = 0;
    Contribution mean;
    for (const Contribution& one : contributions(experiment, genomes, experiment.test_trials, options.execution)) {
        *console.out << fmt::format("{},{},{},{}\n", robot++, csv_number(one.own), csv_number(one.marginal),
                                    csv_number(one.error));
        mean.own += one.own / static_cast<double>(robots);
        mean.marginal += one.marginal / static_cast<double>(robots);
    }
    *console.log << fmt::format("Over {} trials, the mean robot scores {:.3g} itself and adds {:.3g} to the swarm.\n",
                                experiment.test_trials, mean.own, mean.marginal);
}

void analyse_landscape(Experiment& experiment, const Options& options, const Console& console) {
    if (experiment.lead().space.size == 0) {
        throw InputError("this experiment has no genes, so it has no landscape");
    }
    const Landscape landscape = survey(experiment, options.samples, options.execution);
    *console.out << fmt::format("figure,value\nautocorrelation,{}\nplateaus,{}\ncausality,{}\ncontext_dependence,{}\n",
                                csv_number(landscape.autocorrelation), csv_number(landscape.plateaus),
                                csv_number(landscape.causality), csv_number(landscape.context_dependence));
}

void analyse_tournament(const Experiment& experiment, const Options& options, const Console& console) {
    constexpr const char* need =
        "a tournament needs the folder of a run with sides or with two evolving teams, and its checkpoint";
    if (!experiment.is_competitive()) {
        throw InputError(need);
    }
    Experiment stored(load_config(find_config(options.subject), {}, *experiment.blueprint.registry),
                      *experiment.blueprint.registry);
    Search search(stored, {});
    if (!restore_run(search, stored, options.subject)) {
        throw InputError(need);
    }
    // This refuses an experiment that the run's genomes do not fit.
    std::ignore = lineup_to_score(experiment, options.subject);
    Evaluator evaluator(experiment, options.execution);
    *console.out << Tournament(experiment, search.populations(), evaluator).csv();
}

void analyse_champion(const Experiment& experiment, const Analysis& analysis, const Options& options,
                      const Console& console) {
    const Lineup lineup = lineup_to_score(experiment, options.subject);
    *console.out << analysis.table([&](const Analysis::Watcher& watcher) {
        Evaluator evaluator(experiment, options.execution);
        evaluator.watch(watcher);
        assess(experiment, evaluator, lineup, experiment.test_trials);
    });
}

}  // namespace

void analyse_command(const Options& options, const Registry& registry, const Console& console) {
    Experiment experiment(load_one_run(options, registry), registry);
    std::vector<std::string> names(common_analyses.begin(), common_analyses.end());
    for (const Analysis* analysis : experiment.analyses) {
        if (same_name(options.name, names.emplace_back(analysis->name))) {
            analyse_champion(experiment, *analysis, options, console);
            return;
        }
    }
    if (same_name(options.name, "contribution")) {
        analyse_contribution(experiment, options, console);
    } else if (same_name(options.name, "landscape")) {
        analyse_landscape(experiment, options, console);
    } else if (same_name(options.name, "tournament")) {
        analyse_tournament(experiment, options, console);
    } else {
        throw InputError(fmt::format("there is no analysis '{}' of this experiment", options.name), {},
                         did_you_mean(options.name, names));
    }
}

}  // namespace brood
