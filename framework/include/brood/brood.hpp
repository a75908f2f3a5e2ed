#pragma once

// brood as a library: run an experiment from your own program.

#include <brood/error.hpp>
#include <brood/genotype.hpp>
#include <brood/registry.hpp>

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace brood {

/// The text of a config, and changes to it. A fault in either is an `InputError` when the config is used.
struct Config {
    /// A file, or the shipped config of that name.
    static Config load(const std::string& path_or_name);

    static Config parse(std::string toml);

    /// As `--set KEY=VALUE` does.
    Config& set(std::string_view key, std::string_view toml_value);
    Config& set(std::string_view key, double value);

    Source source;
    std::vector<std::string> overrides{};
};

using NamedFigures = std::map<std::string, double>;

/// An online run reports each sample in the same way: with its step, its robots' scores and the swarm's measures.
struct GenerationReport {
    std::size_t generation = 0;  ///< From 0.
    std::size_t evaluations = 0;
    std::size_t step = 0;
    double best = 0;
    double mean = 0;
    NamedFigures measures;  ///< Of the best genome.
};

/// A genome's means over fresh trials.
struct Score {
    double fitness = 0;
    NamedFigures terms;
    NamedFigures measures;
};

struct Summary {
    Genome champion;
    std::vector<Genome> rivals;  ///< The champions of any further teams.
    Score score;
    std::size_t generations = 0;
    std::size_t evaluations = 0;
    std::uint64_t robot_steps = 0;
};

struct RunOptions {
    std::filesystem::path out{};  ///< A new or empty folder for the run's files. By default nothing is written.
    std::size_t threads = 0;      ///< 0 for one on each core.

    /// Called after each generation, in the caller's thread.
    std::function<void(const GenerationReport&)> on_generation{};
};

/// Gives the same results as `brood run`.
Summary run(const Registry& registry, const Config& config, const RunOptions& options = {});

/// Scores a genome on the config's `champion.test_trials`, as `brood eval` does.
Score evaluate(const Registry& registry, const Config& config, const Genome& genome,
               const std::vector<Genome>& rivals = {});

}  // namespace brood
