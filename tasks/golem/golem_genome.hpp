#pragma once

#include <brood/arena/geometry.hpp>
#include <brood/slots.hpp>

#include <array>
#include <cstddef>
#include <vector>

namespace brood {

/// A machine of Lipson and Pollack (2000): bars between ball joints, some of which a neuron lengthens and shortens.
struct Creature {
    static constexpr std::size_t most_joints = 12;
    static constexpr std::size_t most_bars = 24;
    static constexpr std::size_t most_neurons = 6;
    static constexpr double shortest_bar = 0.1;

    struct Bar {
        std::size_t from;
        std::size_t to;
        std::size_t neuron;
        double stroke;  ///< From -1 to 1. At 0 it is no actuator.
    };

    /// A weight from each neuron, and a bias.
    using Neuron = std::array<double, most_neurons + 1>;

    /// What can be made: no bar too short or twice, and only what hangs together with the first joint. It stands on
    /// the ground, with the middle of its box at x = 0.
    [[nodiscard]] Creature built() const;

    std::vector<Point> joints;
    std::vector<Bar> bars;
    std::vector<Neuron> neurons;
};

class CreatureGenes final : public SlotStructure {
public:
    explicit CreatureGenes(Setup& setup);

    [[nodiscard]] static Creature creature_of(const Genome& genome);

    /// One bar and one neuron, and a few mutations.
    [[nodiscard]] Genome draw(Random& random) const override;
    void mutate(Genome& genome, Random& random) const override;

    /// The body of the first, and the brain of the second.
    [[nodiscard]] Genome cross(const Genome& first, const Genome& second, Random& random) const override;

private:
    [[nodiscard]] Genome genome_for(const Creature& creature) const;
};

}  // namespace brood
