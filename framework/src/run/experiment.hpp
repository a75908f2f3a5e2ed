#pragma once

#include "config/value.hpp"
#include "run/self_assessment.hpp"
#include "run/stop.hpp"
#include "world/blueprint.hpp"

#include <brood/analysis.hpp>
#include <brood/controller.hpp>
#include <brood/fitness.hpp>
#include <brood/genotype.hpp>
#include <brood/searcher.hpp>
#include <brood/slots.hpp>
#include <brood/tally.hpp>
#include <brood/task.hpp>

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace brood {

/// The components that a config names, built and wired together. Building one checks all that can be checked before
/// a run. Components point into it, so it stays where it is.
struct Experiment {
    /// Takes a resolved config. The registry must outlive the experiment.
    Experiment(Value resolved, const Registry& registry);

    Experiment(const Experiment&) = delete;
    Experiment(Experiment&&) = delete;
    Experiment& operator=(const Experiment&) = delete;
    Experiment& operator=(Experiment&&) = delete;
    ~Experiment() = default;

    /// The trials for one purpose. No two purposes or rounds share any.
    [[nodiscard]] std::vector<Seed> trials_for(std::string_view purpose, std::size_t round, std::size_t count) const;

    /// Whether a run is one swarm's lifetime, and not a search.
    [[nodiscard]] bool is_online() const { return searcher == nullptr; }

    /// The values of the rows of genes.
    void decode(const Genome& genome, std::span<float> parameters) const;

    /// A random genome for each robot, end to end.
    [[nodiscard]] Genome draw_swarm(Random& random) const;

    /// What scoring takes beyond a batch.
    [[nodiscard]] double bytes_per_episode() const;

    Value config;
    std::string config_text;  ///< As TOML, with every default spelled out.
    Blueprint blueprint;
    EpisodeLength length;
    EpisodeLength scored_length;  ///< What the fitness takes an episode to be: a learner's window, or the same.
    ParameterSpace space;
    bool has_structure = false;   ///< Whether the genomes are those of the controller's `Structure`.
    bool is_flat = true;          ///< Whether any gene can be changed by itself.
    std::span<const Slot> slots;  ///< Of a structure that a flat genotype encodes, as shares of each.
    Objectives objectives;
    std::optional<Genome> given;       ///< The genome of `controller.weights`.
    std::vector<std::string> plugins;  ///< The files that its components came from.

    std::vector<Analysis*> analyses;

    std::unique_ptr<Task> task;
    std::unique_ptr<Controller> controller;
    std::unique_ptr<Fitness> fitness;
    std::vector<Tally> measures;
    std::unique_ptr<Genotype> genotype;
    std::unique_ptr<SelfAssessment> assessment;  ///< With the learner, if there is one.
    std::unique_ptr<Learner> learner;
    std::unique_ptr<Searcher> searcher;

    std::uint64_t seed = 0;
    std::size_t search_trials = 1;
    std::size_t finalists = 1;
    std::size_t validation_trials = 1;
    std::size_t test_trials = 1;
    std::size_t sample_every = 1;
    std::size_t plotted_gene = 0;
    StopRule stop;    ///< As the config has it,
    StopRule limits;  ///< and with the end of an online run's task.
};

}  // namespace brood
