#include <brood/operators.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <numeric>
#include <vector>

namespace brood {

// NOLINTNEXTLINE(performance-unnecessary-value-param): cross changes both.
Genome child_of(Genome first, Genome second, const Crossover& crossover, Random& random) {
    call(crossover, &Crossover::cross, first, second, random);
    return first;
}

Genome mutant_of(const Genome& parent, const Mutation& mutation, Random& random) {
    constexpr int most_tries = 20;
    Genome mutant = parent;
    for (int tries = 0; tries < most_tries && mutant == parent; ++tries) {
        call(mutation, &Mutation::mutate, mutant, random);
    }
    return mutant;
}

bool has_flat_genomes(const Setup& setup) {
    return setup.all<StructuredGenes>().empty() && setup.all<OrderedGenes>().empty();
}

void require_flat_genomes(const Setup& setup) {
    if (!has_flat_genomes(setup)) {
        throw InputError(
            fmt::format("this {} needs a genotype whose genes stand alone, such as real", setup.name()), setup.origin(),
            "ga, neat and the local searchers take structures and permutations, with their default operators");
    }
}

std::unique_ptr<Crossover> Crossover::make(Setup& setup, const Child& parameter) {
    setup.suggest(parameter, setup.require<Genotype>().usual_crossover());
    return setup.make<Crossover>(parameter);
}

std::unique_ptr<Mutation> Mutation::make(Setup& setup, const Child& parameter) {
    setup.suggest(parameter, setup.require<Genotype>().usual_mutation());
    return setup.make<Mutation>(parameter);
}

double StepMutation::shortness(const Setup& setup) {
    constexpr std::size_t short_genome = 25;
    return static_cast<double>(short_genome) /
           static_cast<double>(std::max(setup.require<RealGenes>().size, short_genome));
}

StepMutation::StepMutation(Setup& setup) : genes_(setup.require<RealGenes>()) {
    constexpr double most = 0.2;
    const double one_gene = 1 / static_cast<double>(std::max<std::size_t>(genes_.size, 1));
    setup.suggest(rate, std::clamp(most * std::pow(shortness(setup), 2), std::min(one_gene, most), most));
    rate_ = setup[rate];
}

void StepMutation::mutate(Genome& genome, Random& random) const {
    const double width = genes_.bounds.high - genes_.bounds.low;
    for_some_genes(genome, rate_, random, [&](double& gene) { gene = genes_.clamp(gene + draw_step(random) * width); });
}

void draw_weighted(std::span<const double> weights, std::span<std::size_t> chosen, Random& random) {
    std::vector<double> running_total(weights.size());
    std::partial_sum(weights.begin(), weights.end(), running_total.begin());
    const double total = running_total.back();
    for (std::size_t& index : chosen) {
        const auto found = std::upper_bound(running_total.begin(), running_total.end() - 1, random.uniform() * total);
        index = total > 0 ? static_cast<std::size_t>(found - running_total.begin()) : random.below(weights.size());
    }
}

}  // namespace brood
