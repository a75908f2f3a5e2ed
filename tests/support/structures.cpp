#include "support/structures.hpp"

#include "report/recording.hpp"
#include "support/property.hpp"

namespace brood::test {

Genome given(const std::string& toml, const Words& overrides) {
    return build(toml, overrides)->lead().given.value_or(Genome{});
}

Genome grown(const Experiment& experiment, int mutations, Seed seed) {
    Random random(seed);
    const auto& structure = *static_cast<Structure*>(
        std::ranges::find(experiment.blueprint.capabilities, typeid(Structure), &Blueprint::Capability::type)->object);
    Genome genome = structure.draw(random);
    Genome other = structure.draw(random);
    for (int done = 0; done < mutations; ++done) {
        structure.mutate(genome, random);
        structure.mutate(other, random);
        genome = structure.cross(genome, other, random);
        expect(structure.is_legal(genome), "legal");
    }
    return genome;
}

std::string listing(const std::string& toml, const Words& overrides, const Genome& genome) {
    return listing_of(*build(toml, overrides), {genome});
}

}  // namespace brood::test
