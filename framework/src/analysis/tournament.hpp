#pragma once

#include "run/population.hpp"

#include <brood/drawing.hpp>

#include <span>
#include <string>
#include <vector>

namespace brood {

/// Up to `most` of 0, 1, ..., count - 1, evenly from the first to the last. The last is always among them.
std::vector<std::size_t> spread_over(std::size_t count, std::size_t most);

/// A master tournament (Floreano and Nolfi 1997): each team's champions of some generations against all those of its
/// rivals. Fitness during an arms race says little, since the opponents change too.
class Tournament {
public:
    Tournament(const Experiment& experiment, std::span<const Population> populations, Evaluator& evaluator);

    /// For each team, how much more the last quarter of its champions scores than the first quarter.
    [[nodiscard]] std::vector<std::pair<std::string, double>> progress() const;

    [[nodiscard]] std::vector<Chart> charts() const;
    [[nodiscard]] std::string csv() const;

private:
    struct Table {
        std::string team;
        std::vector<double> scores;  ///< Champion by champion, against the rivals of each generation.
        std::vector<double> means;
    };

    std::vector<std::size_t> generations_;
    std::vector<Table> tables_;
};

}  // namespace brood
