#include "cli/subject.hpp"

#include "config/toml.hpp"
#include "run/config.hpp"
#include "run/folder.hpp"
#include "run/json.hpp"
#include "study/study.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace brood {
namespace {

namespace fs = std::filesystem;

Value load_subject(const Options& options, const Registry& registry, bool has_genome) {
    if (const fs::path outer = fs::path(options.subject) / ".."; !is_experiment_folder(options.subject) &&
                                                                 fs::is_directory(options.subject) &&
                                                                 fs::exists(outer / files::turn)) {
        throw InputError(fmt::format("'{}' is a setting of a study", options.subject), {},
                         "give one of the runs inside it");
    }
    Value config = load_config(find_config(options.subject), options.overrides, registry);
    if (is_study(config) && is_experiment_folder(options.subject)) {
        throw InputError(fmt::format("'{}' is a study", options.subject), {},
                         "give one of the runs inside it, or use `brood compare`");
    }
    for (const std::string& override : options.overrides) {
        Parameters::refuse_setting(config, parse_override(override), has_genome);
    }
    if (!has_genome) {
        Parameters::hold(config);
    }
    return config;
}

}  // namespace

Value load_one_run(const Options& options, const Registry& registry) {
    return load_subject(options, registry, true);
}

Value load_to_score(const Options& options, const Registry& registry) {
    return load_subject(options, registry, is_experiment_folder(options.subject));
}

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

void warn_of_rebuilds(const Options& options, const Registry& registry, std::ostream& log) {
    if (std::ranges::all_of(registry.entries(), [](const Entry& entry) { return entry.plugin.empty(); })) {
        return;
    }
    for (const std::string& folder : options.folders.empty() ? std::vector{options.subject} : options.folders) {
        if (is_experiment_folder(folder) && !has_same_plugins(parse_toml(find_config(folder)), registry)) {
            log << fmt::format(
                "warning: '{}' was run with another build of a plugin, so scores and replays may differ\n", folder);
        }
    }
}

}  // namespace brood
