#include "parts.hpp"
#include "system/embedded.hpp"
#include "timed_run.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace bench {

void shipped_configs(const std::string& /*folder*/) {
    constexpr int seeds = 10;
    fmt::print("| config | seconds on all cores | measure | range over {} seeds | median |\n|---|--:|---|--:|--:|\n",
               seeds);
    for (const brood::ShippedConfig& config : brood::shipped_configs()) {
        if (config.name.ends_with("_study")) {
            continue;
        }
        std::vector<double> seconds;
        std::map<std::string, std::vector<double>> measures;
        for (int seed = 2001; seed < 2001 + seeds; ++seed) {
            const TimedRun run = time_run(std::string(config.name), {"--seed", std::to_string(seed)});
            seconds.push_back(run.seconds);
            for (const auto& [name, value] : run.measures) {
                measures[name].push_back(value);
            }
        }
        for (const auto& [name, values] : measures) {
            fmt::print("| {} | {:.2f} | {} | {:.3g} to {:.3g} | {:.3g} |\n", config.name, median(seconds), name,
                       std::ranges::min(values), std::ranges::max(values), median(values));
        }
    }
}

}  // namespace bench
