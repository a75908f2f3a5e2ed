#pragma once

// What `brood eval` and `brood run` report, for tests of whole experiments.

#include "support/command.hpp"

#include <brood/brood.hpp>

#include <nlohmann/json.hpp>

namespace brood::test {

/// Runs a command with a `--set` for each override, and returns what it prints.
inline std::string output_of(Words words, const Words& overrides = {}) {
    for (const std::string& override : overrides) {
        words.insert(words.end(), {"--set", override});
    }
    const Reply reply = command(words);
    REQUIRE_MESSAGE(reply.status == 0, reply.log);
    return reply.out;
}

/// The measures and terms of a summary, and its `fitness`.
inline NamedFigures figures_in(const std::string& json) {
    const nlohmann::json summary = nlohmann::json::parse(json);
    NamedFigures figures = summary.at("measures");
    figures.merge(NamedFigures(summary.at("terms")));
    figures["fitness"] = summary.at("fitness");
    return figures;
}

inline NamedFigures evaluated(const std::string& config, const Words& overrides = {}) {
    return figures_in(output_of({"eval", config, "--json"}, overrides));
}

inline NamedFigures run_in(const std::string& folder, const std::string& config, const Words& overrides = {}) {
    output_of({"run", config, "--out", folder}, overrides);
    return figures_in(contents(folder + "/summary.json"));
}

/// A column of a run's progress.csv.
inline std::vector<double> progress_of(const std::string& folder, const std::string& name) {
    const Words lines = split(contents(folder + "/progress.csv"), '\n');
    const Words header = split(lines.front(), ',');
    const auto column = static_cast<std::size_t>(std::ranges::find(header, name) - header.begin());
    REQUIRE_MESSAGE(column < header.size(), lines.front());
    std::vector<double> values;
    for (std::size_t line = 1; line < lines.size() && !lines[line].empty(); ++line) {
        values.push_back(std::stod(split(lines[line], ',').at(column)));
    }
    return values;
}

}  // namespace brood::test
