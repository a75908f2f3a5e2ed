#include <brood/genotype.hpp>
#include <brood/levels.hpp>

#include <fmt/core.h>

namespace brood {

double Genotype::distance(const Genome& first, const Genome& second) const {
    double sum = 0;
    for (std::size_t gene = 0; gene < first.genes.size(); ++gene) {
        sum += std::abs(first.genes[gene] - second.genes[gene]);
    }
    return first.genes.empty() ? 0 : sum / static_cast<double>(first.genes.size());
}

Range read_range(const Settings& settings, const Reals& parameter) {
    const std::vector<double> ends = settings[parameter];
    if (ends[0] > ends[1]) {
        throw InputError(fmt::format("{} must give its lower end first", parameter.name), settings.origin(parameter),
                         fmt::format("write [{}, {}]", ends[1], ends[0]));
    }
    return {ends[0], ends[1]};
}

Range parameter_range(const Setup& setup, const Reals& parameter) {
    return setup.require<ParameterSpace>().range.value_or(read_range(setup, parameter));
}

Genome draw_discrete(const Genotype& genotype, const DiscreteGenes& genes, const ParameterSpace& space,
                     Random& random) {
    if (const std::optional<Genome> given = space.start.empty() ? std::nullopt : genotype.encode(space.start)) {
        return *given;
    }
    Genome genome{std::vector<double>(genes.size)};
    for (double& gene : genome.genes) {
        gene = static_cast<double>(random.below(genes.levels));
    }
    return genome;
}

}  // namespace brood
