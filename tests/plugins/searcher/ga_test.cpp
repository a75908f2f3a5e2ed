#include "support/search.hpp"

#include <algorithm>
#include <limits>

namespace brood::test {
namespace {

/// Returns the genomes that were asked for.
std::vector<Genome> generation(Searcher& searcher, Random& random, const std::function<double(const Genome&)>& score) {
    std::vector<Genome> genomes;
    std::vector<Result> results;
    for (const Request& request : searcher.ask(random)) {
        genomes.push_back(request.genome);
        results.push_back({.fitness = score(request.genome), .trials = {}, .figures = {}});
    }
    searcher.tell(results);
    return genomes;
}

TEST_CASE("every mix of operators climbs a sphere, and elites never lose ground") {
    for (const std::string& selection : types_of("selection")) {
        for (const std::string& crossover : Words{"uniform", "one_point", "two_point", "sbx"}) {
            for (const std::string& mutation : Words{"gaussian", "uniform", "polynomial", "cauchy"}) {
                Workbench bench({"searcher.population=51", "searcher.selection=" + selection,
                                 "searcher.crossover=" + crossover, "searcher.mutation=" + mutation},
                                6);
                const std::unique_ptr<Searcher> ga = bench.searcher();
                Random random{Seed{4}};
                std::vector<double> bests;
                for (int round = 0; round < 80; ++round) {
                    const std::vector<Genome> genomes = generation(*ga, random, sphere);
                    REQUIRE(genomes.size() == 51);
                    bests.push_back(sphere(std::ranges::max(genomes, {}, sphere)));
                }
                INFO(selection, " ", crossover, " ", mutation);
                CHECK(std::ranges::is_sorted(bests));
                CHECK(bests.back() > -0.1);
            }
        }
    }
}

TEST_CASE("genomes with a non-finite fitness do not breed") {
    constexpr double infinity = std::numeric_limits<double>::infinity();
    for (const double bad : {std::nan(""), infinity, -infinity}) {
        Workbench bench({"searcher.mutation.rate=0", "searcher.selection=roulette"}, 1);
        const std::unique_ptr<Searcher> ga = bench.searcher();
        Random random{Seed{5}};
        const auto score = [&](const Genome& genome) { return genome.genes[0] > 0 ? bad : genome.genes[0]; };
        generation(*ga, random, score);
        CHECK(std::ranges::all_of(generation(*ga, random, score),
                                  [](const Genome& genome) { return genome.genes[0] <= 0; }));
    }
}

TEST_CASE("a tiny population still has a child") {
    Workbench bench({"searcher.population=2", "searcher.mutation.rate=1"}, 3);
    const std::unique_ptr<Searcher> ga = bench.searcher();
    Random random{Seed{6}};
    const std::vector<Genome> first = generation(*ga, random, sphere);
    const std::vector<Genome> second = generation(*ga, random, sphere);
    CHECK(second[0] == std::ranges::max(first, {}, sphere));
    CHECK(std::ranges::count(first, second[1]) == 0);
    check_mentions(refusal("", {"searcher.population=10", "searcher.elites=11"}), {"11 elites in a population of 10"});
}

TEST_CASE("the first genomes fill the initial range") {
    Workbench bench({"genotype.initial_range=[1,2]"}, 100);
    Random random{Seed{7}};
    const std::vector<double> genes = generation(*bench.searcher(), random, sphere).front().genes;
    CHECK(std::ranges::min(genes) == Near{1.05, 0.05});
    CHECK(std::ranges::max(genes) == Near{1.95, 0.05});
    check_mentions(refusal("", {"genotype.range=[5,-5]"}), {"lower end first"});
    check_mentions(refusal("", {"genotype.initial_range=[0,6]"}), {"within range"});
}

TEST_CASE("truncation's share counts even if few children are bred") {
    const auto champion = [](const std::string& share) {
        const std::unique_ptr<Experiment> experiment =
            build("task.type = 'function'\nstop.generations = 60",
                  {"searcher={offspring=2, selection={type='truncation', share=" + share + "}}"});
        return evolve(*experiment, {}, [](const Generation&) {}).champions;
    };
    CHECK(champion("0.05") != champion("1"));
}

}  // namespace
}  // namespace brood::test
