#include "parts.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cstdio>
#include <stdexcept>

namespace bench {

double median(std::vector<double> values) {
    std::ranges::sort(values);
    return values[values.size() / 2];
}

Words one_thread(int round, const Words& settings) {
    Words words{"--threads", "1", "--seed", std::to_string(2001 + round)};
    for (const std::string& setting : settings) {
        words.insert(words.end(), {"--set", setting});
    }
    return words;
}

void print_row(std::string_view what, const std::function<double(int)>& measure) {
    std::vector<double> values;
    values.reserve(rounds);
    for (int round = 0; round < rounds; ++round) {
        values.push_back(measure(round));
    }
    fmt::print("| {} | {:.2f} |\n", what, median(values));
}

}  // namespace bench

int main(int argc, char** argv) try {
    const std::array parts{std::pair{"enki", &bench::against_enki}, std::pair{"plugins", &bench::plugins},
                           std::pair{"scaling", &bench::scaling},   std::pair{"studies", &bench::studies},
                           std::pair{"cluster", &bench::cluster},   std::pair{"searchers", &bench::searchers},
                           std::pair{"swarms", &bench::swarms},     std::pair{"worlds", &bench::worlds},
                           std::pair{"insects", &bench::insects},   std::pair{"controllers", &bench::controllers},
                           std::pair{"growth", &bench::growth},     std::pair{"configs", &bench::shipped_configs}};
    const std::string_view wanted = argc > 2 ? argv[2] : "";
    const auto is_wanted = [&](const auto& part) { return wanted.empty() || wanted == part.first; };
    if (argc < 2 || std::ranges::none_of(parts, is_wanted)) {
        throw std::runtime_error(
            "usage: brood_bench WORKLOADS [enki | plugins | scaling | studies | cluster | searchers | swarms | "
            "worlds | insects | controllers | growth | configs]");
    }
    for (const auto& part : parts) {
        if (is_wanted(part)) {
            part.second(argv[1]);
            fmt::print("\n");
            std::fflush(stdout);
        }
    }
    return 0;
} catch (const std::exception& error) {
    std::fprintf(stderr, "error: %s\n", error.what());
    return 1;
}
