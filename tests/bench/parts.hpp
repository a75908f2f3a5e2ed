#pragma once

// The figures of docs/speed.md. Each is the median of several rounds, and each round measures both sides of a ratio
// back to back, so that a busy machine slows both.

#include <functional>
#include <string>
#include <string_view>
#include <vector>

namespace bench {

using Words = std::vector<std::string>;

inline constexpr int rounds = 5;

double median(std::vector<double> values);

/// Options for `brood run`, with a seed for each round.
Words one_thread(int round, const Words& settings = {});

/// A row of a table, with the median of what each round measures.
void print_row(std::string_view what, const std::function<double(int)>& measure);

// Each takes the folder of the workloads, and prints a table.
void against_enki(const std::string& folder);
void plugins(const std::string& folder);
void scaling(const std::string& folder);
void studies(const std::string& folder);
void cluster(const std::string& folder);
void searchers(const std::string& folder);
void swarms(const std::string& folder);
void worlds(const std::string& folder);
void insects(const std::string& folder);
void controllers(const std::string& folder);
void growth(const std::string& folder);
void shipped_configs(const std::string& folder);

}  // namespace bench
