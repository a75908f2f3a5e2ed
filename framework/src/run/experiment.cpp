#include "run/experiment.hpp"

#include "config/toml.hpp"
#include "run/config.hpp"
#include "run/encoding.hpp"
#include "system/system.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

namespace brood {
namespace {

void build_episode(Experiment& experiment, Setup& root) {
    Setup task = root.child(keys::task);
    experiment.task = task.make<Task>();
    experiment.length.steps = call(*experiment.task, &Task::steps);
    if (experiment.length.steps == 0) {
        throw ComponentError(experiment.task->entry(), "has episodes of no steps");
    }
    root.offer(experiment.length);
    experiment.search_trials = task.count(Task::trials);

    const bool task_has_genes = experiment.blueprint.gene_count() > 0;
    Setup controller = root.child(keys::controller);
    experiment.controller = controller.make<Controller>();
    if (task_has_genes && !root.all<Structure>().empty()) {
        throw InputError("a structure has no place for the genes of the task", controller.origin());
    }
    if (controller.has(Controller::inputs)) {
        // A controller that reads nothing must not let a misspelt input through.
        controller.inputs();
    }

    // Evolution can drive even a sound controller to overflow, so the built-in ones are guarded too.
    experiment.blueprint.add_guard(experiment.controller->entry(), controller.outputs(), controller.state(),
                                   "its outputs");
}

void build_fitness(Experiment& experiment, Setup& root) {
    const bool learns = root.has(keys::learner);
    experiment.scored_length.steps =
        learns ? root.child(keys::learner).count(Learner::window) : experiment.length.steps;
    root.offer(experiment.scored_length);
    experiment.fitness = root.make<Fitness>(keys::fitness);
    root.offer(experiment.length);
    if (experiment.blueprint.terms.empty()) {
        throw ComponentError(experiment.fitness->entry(), "has no term: its constructor must call setup.term()");
    }
    for (Figure& term : experiment.blueprint.terms) {
        term.formula = term.formula.empty() ? "from " + experiment.fitness->entry().title() : term.formula;
    }
}

void build_learner(Experiment& experiment, Setup table) {
    if (!table.all<Structure>().empty()) {
        throw InputError("a learner changes weights, and this controller has a structure instead", table.origin());
    }
    experiment.assessment = std::make_unique<SelfAssessment>(table, *experiment.fitness, *experiment.genotype);
    table.offer(experiment.assessment->self);
    experiment.learner = table.make<Learner>();
    experiment.sample_every = table.count(Learner::sample_every);
    experiment.plotted_gene = table.count(Learner::plotted_gene);
    if (experiment.blueprint.gene_count() != experiment.space.size) {
        throw ComponentError(experiment.learner->entry(), "asked for genes, which only a controller can have");
    }
}

void build_measures(Experiment& experiment, Setup& root) {
    for (Setup& measure : root.children(keys::measures)) {
        experiment.measures.push_back(Tally::measure(measure, experiment.learner ? experiment.scored_length.steps : 0));
    }
}

void build_search(Experiment& experiment, Setup& root) {
    for (const Figure& term : experiment.blueprint.terms) {
        experiment.objectives.names.push_back(term.name);
        experiment.objectives.weights.push_back(term.weight);
    }
    root.offer(experiment.objectives);
    experiment.searcher = root.make<Searcher>(keys::searcher);

    const std::size_t size = experiment.searcher->generation_size();
    const double episodes = static_cast<double>(size) * static_cast<double>(experiment.search_trials);
    root.claim_memory(episodes * experiment.bytes_per_episode(),
                      fmt::format("the scores of {} genomes in {} trials", size, experiment.search_trials),
                      root.child(keys::searcher).origin());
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
    experiment.finalists =
        std::min(table.count(keys::finalists), experiment.is_online() ? 1 : experiment.searcher->generation_size());
    experiment.validation_trials = table.count(keys::validation_trials);
    experiment.test_trials = table.count(keys::test_trials);

    const auto finalists = static_cast<double>(experiment.finalists + 1);
    const double episodes = finalists * static_cast<double>(experiment.validation_trials);
    const auto genome_bytes = static_cast<double>(experiment.genotype->length() * sizeof(double));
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

}  // namespace

Experiment::Experiment(Value resolved, const Registry& registry)
    : config(std::move(resolved)), blueprint{.registry = &registry, .memory_limit = memory_limit()} {
    Setup root(config, config, blueprint, Seed());
    seed = static_cast<std::uint64_t>(root[keys::seed]);
    build_episode(*this, root);
    build_fitness(*this, root);
    build_genotype(*this, root);
    if (root.has(keys::learner)) {
        build_learner(*this, root.child(keys::learner));
    }
    build_measures(*this, root);
    if (root.has(keys::searcher)) {
        build_search(*this, root);
    }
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
    record_plugins(*this);
    config_text = to_toml(config);
    if (config_text.size() > max_config_bytes) {
        throw InputError(fmt::format("with its defaults spelled out, the config is larger than the limit of {} bytes",
                                     max_config_bytes),
                         config.origin);
    }
}

std::vector<Seed> Experiment::trials_for(std::string_view purpose, std::size_t round, std::size_t count) const {
    const Seed parent = Seed(seed).branch(purpose).branch(round);
    std::vector<Seed> trials;
    for (std::size_t trial = 0; trial < count; ++trial) {
        trials.push_back(parent.branch(trial));
    }
    return trials;
}

void Experiment::decode(const Genome& genome, std::span<float> parameters) const {
    call(*genotype, &Genotype::decode, genome, parameters);
    for (std::size_t index = 0; index < slots.size(); ++index) {
        parameters[index] = static_cast<float>(slots[index].at(parameters[index]));
    }
}

Genome Experiment::draw_swarm(Random& random) const {
    Genome all;
    for (std::size_t robot = 0; robot < blueprint.robots; ++robot) {
        std::ranges::copy(call(*genotype, &Genotype::draw, random).genes, std::back_inserter(all.genes));
    }
    return all;
}

double Experiment::bytes_per_episode() const {
    constexpr std::size_t bookkeeping = 128;
    return static_cast<double>(bookkeeping + 2 * blueprint.figure_count() * sizeof(double));
}

}  // namespace brood
