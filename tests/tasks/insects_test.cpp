#include "support/command.hpp"
#include "support/shipped.hpp"

#include <fmt/core.h>
#include <brood/network.hpp>

namespace brood::test {
namespace {

constexpr const char* few = "champion.test_trials=2";

TEST_CASE("the winning branch of the bridge has the share that the exact distribution gives") {
    // The chance of each count on the first branch, ant after ant.
    constexpr std::size_t ants = 1000;
    std::vector<double> chances{1};
    for (std::size_t done = 0; done < ants; ++done) {
        std::vector<double> next(done + 2);
        for (std::size_t first = 0; first <= done; ++first) {
            const double ratio = std::pow(static_cast<double>(20 + done - first) / static_cast<double>(20 + first), 2);
            next[first + 1] += chances[first] / (1 + ratio);
            next[first] += chances[first] * ratio / (1 + ratio);
        }
        chances = next;
    }
    double share = 0;
    for (std::size_t first = 0; first <= ants; ++first) {
        share += chances[first] * static_cast<double>(std::max(first, ants - first)) / ants;
    }
    CHECK(evaluated("binary_bridge").at("winning_share") == Near{share, 0.01});
    CHECK(evaluated("binary_bridge_unequal").at("chose_short") > 0.65);
}

TEST_CASE("ants drop fewer calls than shortest paths, and recover from a change") {
    for (const char* config : {"ant_routing", "road_routing"}) {
        const NamedFigures ants = evaluated(config);
        const NamedFigures fixed = evaluated(config, {"task.routes=shortest"});
        CHECK(ants.at("dropped") < 0.85 * fixed.at("dropped"));
        CHECK(ants.at("recovered") < 0.85 * fixed.at("recovered"));
    }
}

TEST_CASE("army ants branch only where food is clumped") {
    CHECK(evaluated("army_ants").at("fronts") < 1.6);
    CHECK(evaluated("army_ants", {"task.food=[0.01,400]"}).at("fronts") > 2);
}

TEST_CASE("ants heap, sort and partition") {
    CHECK(evaluated("ant_clustering", {few}).at("fitness") > 0.6);
    const NamedFigures sorted = evaluated("ant_sorting", {few});
    CHECK(sorted.at("purity") > 0.88);
    CHECK(sorted.at("heaped") > 0.9);
    CHECK(evaluated("ant_sorting", {few, "task.alpha=100"}).at("purity") < 0.5);
    CHECK(evaluated("graph_partition", {few}).at("gathered") > 0.9);
    CHECK(evaluated("brood_sorting", {few}).at("fitness") > 0.5);
    CHECK(evaluated("template_walls", {few}).at("fitness") > 0.8);
}

TEST_CASE("ants partition an edge list however it was saved") {
    const Sandbox sandbox;
    const auto cliques = [](const std::string& top, const std::string& separator, const std::string& ending) {
        std::string text = top;
        for (int pair = 0; pair < 30 * 30; ++pair) {
            text += pair / 30 < pair % 30 && pair / 30 / 15 == pair % 30 / 15
                        ? fmt::format("n{}{}n{}{}", pair / 30, separator, pair % 30, ending)
                        : "";
        }
        write("graph.txt", text);
        return evaluated("graph_partition", {few, "task.file=graph.txt"});
    };
    const NamedFigures clean = cliques("", " ", "\n");
    CHECK(clean.at("heaps") == 2);
    // Two equal cliques have 1/2, less about 0.035 for each stray node. One lump has 0.
    CHECK(clean.at("modularity") == Near{0.4, 0.1});
    CHECK(evaluated("graph_partition", {few, "task.file=graph.txt", "task.alpha=100"}).at("modularity") < 0.1);
    CHECK(cliques("\xEF\xBB\xBF# friends\r\n", ";", "\r\n\r\n") == clean);
    CHECK(cliques("Source,Target\n", ",", "\n") == clean);
    CHECK(cliques("Target,Source\n", ",", "\n") == clean);
    write("graph.txt", "Person,Friend\na,b\nb,c\n");
    check_mentions(command({"eval", "graph_partition", "--set", "task.file=graph.txt"}).log, {"line 1", "header"});
}

TEST_CASE("termites raise pillars, then a wall, and then close the chamber") {
    const NamedFigures result = evaluated("termite_chamber", {few});
    CHECK(result.at("early_pillars") > 2);
    CHECK(result.at("walled_at") < result.at("closed_at"));
    CHECK(result.at("enclosure") > 0.9);
}

TEST_CASE("wasps build tiers of comb") {
    CHECK(evaluated("wasp_nest").at("combs") >= 5);
    const std::string published = BROOD_SOURCE_DIR "/../shared/data/wasp/Architecture4c.txt";
    for (int seed = 1; seed <= 10 && std::filesystem::exists(published); ++seed) {
        CHECK(evaluated("wasp_nest",
                        {"task.file='" + published + "'", fmt::format("seed={}", seed), "champion.test_trials=1"})
                  .at("combs") >= 5);
    }
}

TEST_CASE("trails connect nests nearly as briefly as can be") {
    const NamedFigures result = evaluated("ant_spanning_tree", {few});
    CHECK(result.at("connected") == 1);
    CHECK(result.at("trail_length") == Near{1.05, 0.0501});
}

TEST_CASE("robots flock, and forage better with a trail") {
    CHECK(evaluated("flocking", {few}).at("order") > 0.9);
    const std::string trials = "champion.test_trials=12";
    CHECK(evaluated("pheromone_foraging", {trials}).at("deliveries") >
          1.3 * evaluated("pheromone_foraging", {trials, "arena.features.trail.deposit='0'"}).at("deliveries"));
}

TEST_CASE("a node may have a header's name, and a comment a comma") {
    const Network network = Network::read({"roads", "s u # north, then east\nu v\nv t\n"});
    CHECK(network.edges().size() == 3);
    CHECK(network.size() == 4);
}

TEST_CASE("an evolved rule set is exported as wasp_nest reads it") {
    const Sandbox sandbox;
    REQUIRE(command({"run", "wasp_rules", "--out", "run", "--set", "stop={generations=2}"}).status == 0);
    const Reply rules = command({"export", "run"});
    REQUIRE(rules.status == 0);
    write("evolved.rules", rules.out);
    CHECK(command({"check", "wasp_nest", "--set", "task.file=evolved.rules"}).status == 0);
}

}  // namespace
}  // namespace brood::test
