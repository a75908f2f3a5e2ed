#include <brood/operators.hpp>

namespace brood {
namespace {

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

BROOD_REGISTER(StructureCrossover, "structure", "The controller's own crossover.");

}  // namespace brood
