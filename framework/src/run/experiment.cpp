#include "run/experiment.hpp"
#include <brood/names.hpp>

#include "config/toml.hpp"
#include "run/builder.hpp"
#include "run/config.hpp"
#include "run/curriculum.hpp"
#include "system/system.hpp"
#include "world/input_files.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <tuple>
#include <utility>

namespace brood {
namespace {

void claim_scores(const Experiment& experiment, Setup& root) {
    for (const Team& team : experiment.teams) {
        const std::size_t size = team.searcher ? team.searcher->generation_size() : 0;
        const double episodes = static_cast<double>(size) * static_cast<double>(experiment.search_trials);
        root.claim_memory(episodes * experiment.bytes_per_episode(),
                          fmt::format("the scores of {} genomes in {} trials", size, experiment.search_trials),
                          root.origin(keys::searcher));
    }
}

void read_champion_rule(Experiment& experiment, Setup table) {
    // A swarm's fitness is already a mean over its robots, and each of its trials costs more.
    constexpr std::size_t largest_small_swarm = 32;
    const auto scaled = [&](std::size_t usual) {
        const std::size_t robots = std::max(experiment.blueprint.robots, largest_small_swarm);
        return static_cast<std::int64_t>((usual * largest_small_swarm + robots - 1) / robots);
    };
    table.suggest(keys::validation_trials, scaled(16));
    table.suggest(keys::test_trials, scaled(32));
    experiment.finalists = std::min(table.count(keys::finalists),
                                    experiment.is_online() ? 1 : experiment.lead().searcher->generation_size());
    experiment.validation_trials = table.count(keys::validation_trials);
    experiment.test_trials = table.count(keys::test_trials);

    const auto finalists = static_cast<double>(experiment.finalists + 1);
    const double episodes = finalists * static_cast<double>(experiment.validation_trials);
    const auto genome_bytes = static_cast<double>(experiment.lead().genotype->length() * sizeof(double));
    table.claim_memory((episodes + static_cast<double>(experiment.test_trials)) * experiment.bytes_per_episode() +
                           finalists * genome_bytes,
                       "choosing the champion", table.origin());
}

void record_plugins(Experiment& experiment) {
    for (const Entry* entry : experiment.blueprint.components) {
        if (!entry->plugin.empty() && std::ranges::count(experiment.plugins, entry->plugin) == 0) {
            experiment.plugins.push_back(entry->plugin);
        }
    }
    list_plugins(experiment.config, experiment.plugins, *experiment.blueprint.registry);
}

void write_config_text(Experiment& experiment) {
    Value stored = experiment.config;
    refer_to_copies(stored, experiment.blueprint.files);
    experiment.config_text = to_toml(stored);
    if (experiment.config_text.size() > max_config_bytes) {
        throw InputError(fmt::format("with its defaults spelled out, the config is larger than the limit of {} MiB",
                                     max_config_bytes >> 20U),
                         experiment.config.origin);
    }
}

void install_trained_parts(Experiment& experiment) {
    for (const Value& part : experiment.config.find(keys::trained.name)->items) {
        for (FrozenPart& frozen : experiment.blueprint.frozen) {
            if (same_name(frozen.name, part.key)) {
                frozen.install(part.reals(), part.origin);
            }
        }
    }
}

}  // namespace

Experiment::Experiment(Value resolved, const Registry& registry, const Derivation& derivation)
    : config(std::move(resolved)), blueprint{.registry = &registry, .memory_limit = memory_limit()} {
    Setup root(config, config, blueprint, Seed());
    seed = static_cast<std::uint64_t>(root[keys::seed]);
    opponents = root[keys::opponents];
    blueprint.known_files = derivation.files;
    build_components(*this, derivation);
    blueprint.known_files = {};
    if (derivation.only_the_task) {
        return;
    }
    install_trained_parts(*this);
    if (derivation.varied != nullptr) {
        return;
    }
    claim_scores(*this, root);
    read_champion_rule(*this, root.child(keys::champion));
    stop = StopRule::read(root.child(keys::stop), is_online());
    limits = stop;
    if (is_online() && stop.limits.empty()) {
        limits.limits.emplace(keys::steps.name, length.steps);
    }
    if (const auto steps = stop.limits.find(keys::steps.name); steps != stop.limits.end()) {
        // No component looks any more. This makes what is scored afterwards the same for a run that was extended.
        length.steps = static_cast<std::size_t>(steps->second);
    }

    analyses = root.all<Analysis>();
    for (const Parameters::Values& values : parameters.extremes()) {
        if (parameters.need_rebuilding()) {
            std::ignore = rebuilt(values);
        }
    }
    check_phases(*this);
    record_plugins(*this);
    write_config_text(*this);
}

const Team& Experiment::team_of(std::size_t robot) const {
    const auto team = std::ranges::find_if(teams, [&](const Team& one) { return one.has(robot); });
    if (team == teams.end()) {
        throw InputError(fmt::format("there is no robot {}; the last is {}", robot, blueprint.robots - 1));
    }
    return *team;
}

bool Experiment::is_competitive() const {
    return lead().sides > 1 || std::ranges::count(teams, false, &Team::is_fixed) > 1;
}

std::unique_ptr<Experiment> Experiment::rebuilt(const Parameters::Values& values) const {
    Value variant = config;
    parameters.write(values, variant);
    auto other = std::make_unique<Experiment>(std::move(variant), *blueprint.registry,
                                              Derivation{.varied = &parameters, .files = blueprint.files});
    if (other->blueprint.rows != blueprint.rows || other->blueprint.world_bytes != blueprint.world_bytes ||
        other->blueprint.robots != blueprint.robots || other->length.steps != call(*task, &Task::steps)) {
        throw InputError("[parameters] cannot change the number of robots, steps, signals or genes",
                         config.find(keys::varied.name)->origin,
                         "for fewer sensors, vary the key fitted of an infrared sensor");
    }
    other->length = length;
    return other;
}

void Experiment::install(const std::string& part, const std::vector<double>& weights) {
    Value& trained = *config.find(keys::trained.name);
    trained.type = Value::Type::table;
    trained.put(part, Value::of_reals(weights));
    install_trained_parts(*this);
    write_config_text(*this);
}

std::vector<Seed> Experiment::trials_for(std::string_view purpose, std::size_t round, std::size_t count) const {
    const Seed parent = Seed(seed).branch(purpose).branch(round);
    std::vector<Seed> trials;
    for (std::size_t trial = 0; trial < count; ++trial) {
        trials.push_back(parent.branch(trial));
    }
    return trials;
}

Lineup Experiment::draw(Random& random) const {
    Lineup lineup;
    for (const Team& team : teams) {
        for (std::size_t robot = 0; robot < (learner ? team.count : 1); ++robot) {
            lineup.push_back(team.is_fixed && team.given ? team.given.value_or(Genome{})
                                                         : call(*team.genotype, &Genotype::draw, random));
        }
    }
    return lineup;
}

double Experiment::bytes_per_episode() const {
    constexpr std::size_t bookkeeping = 128;
    return static_cast<double>(bookkeeping + blueprint.robots * (lead().is_mixed ? sizeof(void*) : 0) +
                               2 * blueprint.figure_count() * sizeof(double));
}

}  // namespace brood
