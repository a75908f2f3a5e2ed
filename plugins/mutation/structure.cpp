#include <brood/operators.hpp>

namespace brood {
namespace {

class StructureMutation final : public Mutation {
public:
    explicit StructureMutation(Setup& setup) : structure_(setup.require<StructuredGenes>().structure) {}

    void mutate(Genome& genome, Random& random) const override { structure_->mutate(genome, random); }

private:
    const Structure* structure_;
};

}  // namespace

BROOD_REGISTER(StructureMutation, "structure", "The controller's own mutations. Their rates are in [controller].");

}  // namespace brood
