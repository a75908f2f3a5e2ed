#include <brood/levels.hpp>
#include <brood/tour.hpp>

#include <numeric>

namespace brood {
namespace {

/// The genome deals out evenly spaced values, one to each parameter. For a task that asks for an order, those values
/// are 0, 1, 2 and so on.
class Permutation final : public Genotype {
public:
    explicit Permutation(Setup& setup)
        : genes_{setup.require<ParameterSpace>().size},
          levels_(parameter_range(setup, Levels::range), std::max<std::size_t>(genes_.size, 2)),
          start_(setup.require<ParameterSpace>().start),
          is_tour_(!setup.all<EdgeCosts>().empty()) {
        setup.offer(genes_);
    }

    [[nodiscard]] Range span() const override { return levels_.ends(); }
    [[nodiscard]] std::size_t length() const override { return genes_.size; }
    [[nodiscard]] std::string_view usual_crossover() const override { return "order"; }
    [[nodiscard]] std::string_view usual_mutation() const override { return is_tour_ ? "inversion" : "swap"; }

    [[nodiscard]] bool fits(const Genome& genome) const override {
        std::vector<bool> seen(genes_.size);
        for (const double gene : genome.genes) {
            const bool is_index = gene >= 0 && gene < static_cast<double>(genes_.size) && gene == std::floor(gene);
            if (!is_index || seen[static_cast<std::size_t>(gene)]) {
                return false;
            }
            seen[static_cast<std::size_t>(gene)] = true;
        }
        return genome.genes.size() == genes_.size;
    }

    [[nodiscard]] Genome draw(Random& random) const override {
        if (const std::optional<Genome> given = start_.empty() ? std::nullopt : encode(start_)) {
            return *given;
        }
        Genome genome{std::vector<double>(genes_.size)};
        std::iota(genome.genes.begin(), genome.genes.end(), 0);
        random.shuffle(genome.genes);
        return genome;
    }

    void decode(const Genome& genome, std::span<float> parameters) const override {
        std::ranges::transform(genome.genes, parameters.begin(), [&](double gene) { return levels_.value(gene); });
    }

    [[nodiscard]] std::optional<Genome> encode(std::span<const double> parameters) const override {
        Genome genome;
        for (const double parameter : parameters) {
            genome.genes.push_back(static_cast<double>(levels_.nearest(parameter)));
        }
        return fits(genome) ? std::optional(genome) : std::nullopt;
    }

private:
    OrderedGenes genes_;
    Levels levels_;
    std::vector<double> start_;
    bool is_tour_;
};

}  // namespace

BROOD_REGISTER(Permutation, "permutation", "An order: each of 0, 1, 2 and so on once, for evenly spaced parameters.",
               Levels::range);

}  // namespace brood
