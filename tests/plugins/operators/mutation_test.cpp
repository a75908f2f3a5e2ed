#include "support/components.hpp"

#include <brood/operators.hpp>

#include <algorithm>

namespace brood::test {
namespace {

std::vector<double> mutated(const std::string& mutation, double gene) {
    Genome genome{std::vector<double>(100'001, gene)};
    Random random{Seed{3}};
    Workbench({"searcher.mutation=" + mutation}, genome.genes.size()).make<Mutation>()->mutate(genome, random);
    return genome.genes;
}

TEST_CASE("steps have their closed-form deviation, as a share of the range") {
    CHECK(deviation_of(mutated("{type='gaussian', rate=1, sigma=0.1}", 0)) == Near{1, 0.01});
    CHECK(deviation_of(mutated("{type='uniform', rate=1, step=0.1}", 0)) == Near{1 / std::sqrt(3), 0.01});
    CHECK(deviation_of(mutated("{type='polynomial', rate=1, eta=20}", 0)) ==
          Near{10 * std::sqrt(2.0 / (22 * 23)), 0.01});
}

TEST_CASE("half of Cauchy's steps are within its scale") {
    const std::vector<double> genes = mutated("{type='cauchy', rate=1, scale=0.02}", 0);
    CHECK(static_cast<double>(std::ranges::count_if(genes, [](double gene) { return std::abs(gene) < 0.2; })) ==
          Near{50'000, 600});
}

TEST_CASE("redraw gives any other value evenly") {
    Genome genome{std::vector<double>(30'000, 2)};
    Random random{Seed{3}};
    Workbench({"genotype={type='integer', levels=4}", "searcher.mutation={type='redraw', rate=0.3}"}, 30'000)
        .make<Mutation>()
        ->mutate(genome, random);
    for (const double value : {0, 1, 3}) {
        CHECK(static_cast<double>(std::ranges::count(genome.genes, value)) == Near{3000, 160});
    }
}

TEST_CASE("every mutation of real genes keeps to its rate and the bounds, with no drift") {
    for (const std::string& type : types_of("mutation")) {
        if (std::ranges::count(Words{"redraw", "structure", "swap", "inversion", "insertion"}, type) > 0) {
            continue;
        }
        CAPTURE(type);
        const std::vector<double> genes = mutated("{type='" + type + "', rate=0.3}", 0);
        CHECK(static_cast<double>(std::ranges::count(genes, 0.0)) == Near{70'000, 600});
        CHECK(mean_of(genes) == Near{0, 0.005});
        CHECK(std::ranges::max(mutated(type, 5)) == 5);
        CHECK(std::ranges::count(mutated("{type='" + type + "', rate=1}", 0), 0.0) == 0);
    }
}

}  // namespace
}  // namespace brood::test
