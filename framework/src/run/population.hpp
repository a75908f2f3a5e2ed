#pragma once

#include "run/evolution.hpp"

#include <brood/archive.hpp>

#include <limits>
#include <map>
#include <span>
#include <vector>

namespace brood {

/// One team's search as the framework sees it: what its searcher asked for, and the genomes worth remembering.
class Population {
public:
    /// Turns to the searcher of an experiment, and forgets all scores.
    void take_up(const Experiment& experiment, std::size_t team);

    /// Scores of another task mean nothing beside those to come.
    void forget_record() { record_fitness_ = -std::numeric_limits<double>::infinity(); }

    /// Returns the diversity of the new requests.
    double ask(Random& random);

    /// Returns whether any result is finite, which completes the generation.
    bool take_stock(std::span<const Result> results, Generation& generation);

    /// Notes the best of a complete generation.
    void remember(std::size_t generation, bool has_rivals);

    void tell(std::span<const Result> results);

    [[nodiscard]] std::span<const Request> requests() const { return requests_; }
    [[nodiscard]] double record() const { return record_fitness_; }

    /// The best of each generation, if there are rivals to meet them.
    [[nodiscard]] const std::vector<Request>& hall_of_fame() const { return hall_of_fame_; }

    /// The best of generations 0, 1, 2, 3, 4, 6, 8, 12 and so on, and of the latest.
    [[nodiscard]] std::map<std::size_t, Genome> milestones(std::size_t generations) const;

    /// The genomes that may become champion.
    [[nodiscard]] std::vector<Request> candidates() const;

    /// Of the latest generation.
    [[nodiscard]] const Genome& best() const { return finalists_.front().genome; }

    /// The population, best first.
    [[nodiscard]] std::vector<Genome> elders();

    void checkpoint(Archive& archive);

private:
    void check_genomes(std::span<const Request> requests) const;
    void choose_finalists();

    const Experiment* experiment_ = nullptr;
    const Team* team_ = nullptr;
    std::span<const Request> requests_;
    std::vector<double> scores_;
    std::vector<Request> finalists_;
    std::vector<Request> elders_;
    std::vector<Request> hall_of_fame_;
    std::vector<Request> milestones_;
    std::vector<std::size_t> milestone_generations_;
    Genome record_holder_;
    double record_fitness_ = -std::numeric_limits<double>::infinity();
};

}  // namespace brood
