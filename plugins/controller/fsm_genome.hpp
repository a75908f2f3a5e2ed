#pragma once

#include "fsm_machine.hpp"

#include <brood/slots.hpp>

namespace brood {

/// The genomes of state machines. One holds the number of states, and then for each possible state its behaviour, the
/// knobs, the number of transitions, and for each possible transition its target, its condition and the knobs.
class MachineStructure final : public SlotStructure {
public:
    static constexpr Integer first_states{.name = "first_states",
                                          .fallback = 4,
                                          .range = {1, 100},
                                          .help = "The most states that a machine of the first generation has."};
    static constexpr Real add_state{
        .name = "add_state", .fallback = 0.1, .range = {0, 1}, .help = "The chance that a mutation adds a state."};

    MachineStructure(Setup& setup, const MachineParts& parts);

    [[nodiscard]] Machine machine_of(const Genome& genome) const;
    [[nodiscard]] Genome genome_for(const Machine& machine) const;

    [[nodiscard]] Genome draw(Random& random) const override;
    void mutate(Genome& genome, Random& random) const override;
    [[nodiscard]] Genome cross(const Genome& first, const Genome& second, Random& random) const override;

private:
    [[nodiscard]] Machine::Transition draw_transition(std::size_t target, Random& random) const;
    void grow(Machine& machine, Random& random) const;
    void change(Machine& machine, std::size_t from, Random& random) const;

    const MachineParts* parts_;
    std::size_t first_states_;
    double add_state_;
    std::size_t state_size_;
};

}  // namespace brood
