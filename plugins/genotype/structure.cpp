#include <brood/operators.hpp>

namespace brood {
namespace {

/// It passes the work on to the controller, so that any searcher can vary its structure.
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
    [[nodiscard]] std::optional<Genome> encode(std::span<const double> /*weights*/) const override {
        return start_.genes.empty() ? std::nullopt : std::optional(start_);
    }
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

}  // namespace

BROOD_REGISTER(StructureGenotype, "structure", "The controller's own encoding, for one whose shape evolves.");

}  // namespace brood
