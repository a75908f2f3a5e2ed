#include <brood/operators.hpp>

namespace brood {
namespace {

// These three only pass the work on to the controller, so that any searcher can vary its structure.

class StructureGenotype final : public Genotype {
public:
    explicit StructureGenotype(Setup& setup)
        : structure_(&setup.require<Structure>()), genes_{structure_}, start_{setup.require<ParameterSpace>().start} {
        setup.offer(genes_);
    }

    [[nodiscard]] Range span() const override { return {0, 1}; }
    [[nodiscard]] std::size_t length() const override { return structure_->longest(); }
    [[nodiscard]] bool fits(const Genome& genome) const override { return structure_->is_legal(genome); }
    [[nodiscard]] Genome draw(Random& random) const override {
        return start_.genes.empty() ? structure_->draw(random) : start_;
    }
    [[nodiscard]] std::optional<Genome> encode(std::span<const double> /*weights*/) const override { return start_; }
    [[nodiscard]] std::string_view usual_crossover() const override { return "structure"; }
    [[nodiscard]] std::string_view usual_mutation() const override { return "structure"; }

    [[nodiscard]] double distance(const Genome& first, const Genome& second) const override {
        return structure_->distance(first, second);
    }

    void decode(const Genome& genome, std::span<float> parameters) const override {
        structure_->decode(genome, parameters);
    }

private:
    const Structure* structure_;
    StructuredGenes genes_;
    Genome start_;
};

class StructureMutation final : public Mutation {
public:
    explicit StructureMutation(Setup& setup) : structure_(setup.require<StructuredGenes>().structure) {}

    void mutate(Genome& genome, Random& random) const override { structure_->mutate(genome, random); }

private:
    const Structure* structure_;
};

class StructureCrossover final : public Crossover {
public:
    explicit StructureCrossover(Setup& setup) : structure_(setup.require<StructuredGenes>().structure) {}

    void cross(Genome& first, Genome& second, Random& random) const override {
        Genome child = structure_->cross(first, second, random);
        second = structure_->cross(second, first, random);  // NOLINT(readability-suspicious-call-argument)
        first = std::move(child);
    }

private:
    const Structure* structure_;
};

}  // namespace

BROOD_REGISTER(StructureGenotype, "structure", "The controller's own encoding, for one whose shape evolves.");
BROOD_REGISTER(StructureMutation, "structure", "The controller's own mutations. Their rates are in [controller].");
BROOD_REGISTER(StructureCrossover, "structure", "The controller's own crossover.");

}  // namespace brood
