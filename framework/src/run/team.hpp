#pragma once

#include "config/value.hpp"
#include "run/heirs.hpp"
#include "world/blueprint.hpp"

#include <brood/controller.hpp>
#include <brood/fitness.hpp>
#include <brood/searcher.hpp>
#include <brood/slots.hpp>

#include <deque>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace brood {

/// A genome for each team; or else one for each robot.
using Lineup = std::vector<Genome>;

/// Some robots of every world, with their controller, fitness and search. Most experiments have one, with no name.
struct Team {
    /// The values of the rows of genes; for a joined team, those of each robot of a side in turn.
    void decode(const Genome& genome, std::span<float> parameters) const;

    [[nodiscard]] std::size_t side_size() const { return count / sides; }
    [[nodiscard]] bool has(std::size_t robot) const { return robot >= first && robot < first + count; }

    /// Whether a genome can be scored by only some of the team's robots.
    [[nodiscard]] bool is_scored_by_robot() const { return sides > 1 || has_individual_credit; }

    std::string name;
    std::size_t first = 0;  ///< Its robots are neighbours in a world.
    std::size_t count = 0;
    std::size_t sides = 1;
    bool is_mixed = false;
    bool is_joined = false;
    bool has_individual_credit = false;
    bool is_fixed = false;

    Wiring wiring;
    std::vector<std::string> reads;  ///< The signals that its controller asked for.
    std::vector<GeneBlock> genes;
    std::size_t gene_count = 0;          ///< Of one robot,
    std::size_t body_genes = 0;          ///< and how many of the first belong to `[parameters]`.
    std::size_t first_robot_figure = 0;  ///< Where its robots' own terms start among an episode's figures.
    std::vector<Blueprint::Capability> capabilities;

    ParameterSpace space;
    Objectives objectives;
    bool has_structure = false;   ///< Whether the genomes are those of a `Structure`.
    bool is_flat = true;          ///< Whether any gene can be changed by itself.
    std::vector<Slot> slots;      ///< Of a structure that a flat genotype encodes, as shares of each.
    std::optional<Genome> given;  ///< The genome of `controller.weights`.

    std::unique_ptr<Controller> controller;
    std::unique_ptr<Fitness> fitness;
    std::unique_ptr<Structure> embodied;
    std::unique_ptr<Genotype> genotype;
    std::unique_ptr<Heirs> heirs;
    std::unique_ptr<Searcher> searcher;
};

/// The teams of a config, as far as they are known before the task is built.
std::deque<Team> read_teams(const Setup& root);

/// Gives each team its robots.
void seat_teams(std::deque<Team>& teams, const Setup& root);

}  // namespace brood
