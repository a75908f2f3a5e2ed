#pragma once

#include "config/value.hpp"
#include "run/parameters.hpp"
#include "run/plots.hpp"
#include "run/self_assessment.hpp"
#include "run/stop.hpp"
#include "run/team.hpp"
#include "world/blueprint.hpp"

#include <brood/analysis.hpp>
#include <brood/schedule.hpp>
#include <brood/tally.hpp>
#include <brood/task.hpp>

#include <cstdint>
#include <deque>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace brood {

/// For an experiment that another one builds.
struct Derivation {
    bool only_the_task = false;
    const Parameters* varied = nullptr;        ///< Whose values have been written into its config.
    std::vector<std::vector<Genome>> heirs{};  ///< For each team, the population that its searcher starts from.
    std::span<const InputFile> files{};        ///< Read already. The originals may change while a run goes on.
};

/// The components that a config names, built and wired together. Building one checks all that can be checked before
/// a run. Components point into it, so it stays where it is.
struct Experiment {
    /// Takes a resolved config. The registry must outlive the experiment.
    Experiment(Value resolved, const Registry& registry, const Derivation& derivation = {});
    Experiment(const Experiment&) = delete;
    Experiment(Experiment&&) = delete;
    Experiment& operator=(const Experiment&) = delete;
    Experiment& operator=(Experiment&&) = delete;
    ~Experiment() = default;

    /// The team whose fitness is the run's.
    [[nodiscard]] const Team& lead() const { return teams.front(); }

    /// Refuses a robot that the world does not have.
    [[nodiscard]] const Team& team_of(std::size_t robot) const;

    /// Whether a run is one swarm's lifetime, and not a search.
    [[nodiscard]] bool is_online() const { return lead().searcher == nullptr; }

    /// Whether a score depends on opponents that evolve.
    [[nodiscard]] bool is_competitive() const;

    /// The trials for one purpose. No two purposes or rounds share any.
    [[nodiscard]] std::vector<Seed> trials_for(std::string_view purpose, std::size_t round, std::size_t count) const;

    /// A random genome for each team; or with a learner, for each robot.
    [[nodiscard]] Lineup draw(Random& random) const;

    /// The same experiment with some values of the parameters that need it built again.
    [[nodiscard]] std::unique_ptr<Experiment> rebuilt(const Parameters::Values& values) const;

    /// Gives a frozen part the weights that a stage has found, here and in the config.
    void install(const std::string& part, const std::vector<double>& weights);

    /// What scoring takes beyond a batch.
    [[nodiscard]] double bytes_per_episode() const;

    Value config;
    std::string config_text;  ///< As a run's folder has it: TOML, with every default spelled out.
    Blueprint blueprint;
    EpisodeLength length;
    EpisodeLength scored_length;       ///< What the fitness takes an episode to be: a learner's window, or the same.
    std::vector<std::string> plugins;  ///< The files that its components came from.
    std::vector<Analysis*> analyses;

    Parameters parameters;
    std::optional<Row> team_numbers;
    std::unique_ptr<Task> task;
    std::deque<Team> teams;
    std::vector<Tally> measures;
    std::vector<Plot> plots;
    std::unique_ptr<SelfAssessment> assessment;  ///< With the learner, if there is one.
    std::unique_ptr<Learner> learner;
    std::vector<std::unique_ptr<Schedule>> schedules;
    std::vector<std::vector<Genome>> heirs;

    std::uint64_t seed = 0;
    std::string opponents;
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
