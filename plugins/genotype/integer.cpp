#include <brood/levels.hpp>

namespace brood {
namespace {

class IntegerGenotype final : public Genotype {
public:
    static constexpr Integer levels{.name = "levels",
                                    .fallback = 11,
                                    .range = {2, 1e6},
                                    .help = "The evenly spaced values that a parameter can have."};

    explicit IntegerGenotype(Setup& setup)
        : space_(&setup.require<ParameterSpace>()),
          genes_{.size = space_->size, .levels = setup.count(levels)},
          levels_(parameter_range(setup, Levels::range), genes_.levels) {
        setup.offer(genes_);
    }

    [[nodiscard]] Range span() const override { return levels_.ends(); }
    [[nodiscard]] std::size_t length() const override { return genes_.size; }
    [[nodiscard]] std::string_view usual_mutation() const override { return "redraw"; }
    [[nodiscard]] Genome draw(Random& random) const override { return draw_discrete(*this, genes_, *space_, random); }

    void decode(const Genome& genome, std::span<float> parameters) const override {
        std::ranges::transform(genome.genes, parameters.begin(), [&](double gene) { return levels_.value(gene); });
    }

    [[nodiscard]] std::optional<Genome> encode(std::span<const double> parameters) const override {
        Genome genome;
        for (const double parameter : parameters) {
            genome.genes.push_back(static_cast<double>(levels_.nearest(parameter)));
        }
        return genome;
    }

private:
    const ParameterSpace* space_;
    DiscreteGenes genes_;
    Levels levels_;
};

}  // namespace

BROOD_REGISTER(IntegerGenotype, "integer", "A whole number for each parameter, which picks one of a few values.",
               Levels::range, IntegerGenotype::levels);

}  // namespace brood
