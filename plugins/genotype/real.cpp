#include <brood/genotype.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <vector>

namespace brood {
namespace {

class RealGenotype final : public Genotype {
public:
    static constexpr Reals range{.name = "range",
                                 .fallback = "[-5, 5]",
                                 .range = {-1e30, 1e30},
                                 .length = {2, 2},
                                 .help = "The lowest and highest value of a gene."};
    static constexpr Reals initial_range{
        .name = "initial_range",
        .length = {2, 2},
        .help =
            "The first genes are drawn from this, and added to any controller.weights. Empty: all of range, or a "
            "fiftieth of its width round those weights."};

    explicit RealGenotype(Setup& setup)
        : start_(setup.require<ParameterSpace>().start),
          genes_{.size = setup.require<ParameterSpace>().size, .bounds = parameter_range(setup, range)} {
        const auto [low, high] = genes_.bounds;
        const Range usual = start_.empty() ? genes_.bounds : Range{(low - high) / 100, (high - low) / 100};
        const bool is_usual = setup[initial_range].empty() || setup.require<ParameterSpace>().range;
        genes_.initial = is_usual ? usual : read_range(setup, initial_range);
        if (start_.empty() && (genes_.initial.low < low || genes_.initial.high > high)) {
            throw InputError(fmt::format("initial_range must lie within range, which is [{}, {}]", low, high),
                             setup.origin(initial_range));
        }
        if (std::ranges::any_of(start_, [&](double gene) { return genes_.clamp(gene) != gene; })) {
            throw InputError(
                fmt::format("controller.weights must lie within genotype.range, which is [{}, {}]", low, high),
                setup.origin(range));
        }
        setup.claim_memory(static_cast<double>(genes_.size * sizeof(double)), "a genome", setup.origin());
        start_.resize(genes_.size);
        setup.offer(genes_);
    }

    [[nodiscard]] Range span() const override { return genes_.bounds; }
    [[nodiscard]] std::size_t length() const override { return genes_.size; }

    [[nodiscard]] Genome draw(Random& random) const override {
        Genome genome{start_};
        for (double& gene : genome.genes) {
            gene = genes_.clamp(gene + random.uniform(genes_.initial.low, genes_.initial.high));
        }
        return genome;
    }

    void decode(const Genome& genome, std::span<float> parameters) const override {
        std::ranges::transform(genome.genes, parameters.begin(), [](double gene) { return static_cast<float>(gene); });
    }

    [[nodiscard]] std::optional<Genome> encode(std::span<const double> parameters) const override {
        return Genome{{parameters.begin(), parameters.end()}};
    }

private:
    std::vector<double> start_;
    RealGenes genes_;
};

}  // namespace

BROOD_REGISTER(RealGenotype, "real", "A real number for each parameter.", RealGenotype::range,
               RealGenotype::initial_range);

}  // namespace brood
