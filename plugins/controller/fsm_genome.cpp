#include "fsm_genome.hpp"

namespace brood {
namespace {

constexpr Slot share{0, 1};

void add_slots(const Modules& modules, std::vector<Slot>& slots) {
    slots.push_back(Slot::choice(modules.usable.size()));
    slots.insert(slots.end(), modules.most_knobs, share);
}

Machine::Use read_use(const Modules& modules, const double* genes) {
    return {modules.usable[static_cast<std::size_t>(*genes)], {genes + 1, genes + 1 + modules.most_knobs}};
}

void write_use(const Machine::Use& use, const Modules& modules, std::vector<double>& genes) {
    genes.push_back(static_cast<double>(std::ranges::find(modules.usable, use.module) - modules.usable.begin()));
    genes.insert(genes.end(), use.shares.begin(), use.shares.end());
}

Machine::Use draw_use(const Modules& modules, Random& random) {
    Machine::Use use{.module = modules.usable[random.below(modules.usable.size())], .shares = {}};
    for (std::size_t knob = 0; knob < modules.most_knobs; ++knob) {
        use.shares.push_back(share.draw(random));
    }
    return use;
}

/// Mostly turns a knob, and otherwise takes another module.
void change_use(Machine::Use& use, const Modules& modules, Random& random) {
    constexpr double turning = 0.6;
    const std::size_t knobs = modules.all[use.module].knobs.size();
    if (knobs > 0 && random.chance(turning)) {
        double& value = use.shares[random.below(knobs)];
        value = share.varied(value, random);
    } else {
        use = draw_use(modules, random);
    }
}

std::size_t other_state(std::size_t own, std::size_t count, Random& random) {
    return (own + 1 + random.below(count - 1)) % count;
}

void remove_state(Machine& machine, std::size_t doomed) {
    machine.states.erase(machine.states.begin() + static_cast<std::ptrdiff_t>(doomed));
    for (Machine::State& state : machine.states) {
        std::erase_if(state.transitions, [&](const Machine::Transition& way) { return way.target == doomed; });
        for (Machine::Transition& way : state.transitions) {
            way.target -= way.target > doomed ? 1 : 0;
        }
    }
}

}  // namespace

MachineStructure::MachineStructure(Setup& setup, const MachineParts& parts)
    : parts_(&parts),
      first_states_(std::min(setup.count(first_states), parts.most_states)),
      add_state_(setup[add_state]) {
    std::vector<Slot> state;
    add_slots(parts.behaviours, state);
    state.push_back(Slot::choice(parts.most_transitions + 1));
    for (std::size_t way = 0; way < parts.most_transitions; ++way) {
        state.push_back(Slot::choice(std::max<std::size_t>(parts.most_states - 1, 1)));
        add_slots(parts.conditions, state);
    }
    state_size_ = state.size();
    std::vector<Slot> all{{1, static_cast<double>(parts.most_states), true}};
    for (std::size_t index = 0; index < parts.most_states; ++index) {
        all.insert(all.end(), state.begin(), state.end());
    }
    declare(setup, std::move(all));
}

/// A target counts the other states, round and round, so any number is legal.
Machine MachineStructure::machine_of(const Genome& genome) const {
    const auto count = static_cast<std::size_t>(genome.genes[0]);
    Machine machine;
    for (std::size_t from = 0; from < count; ++from) {
        const double* genes = &genome.genes[1 + from * state_size_];
        Machine::State state{read_use(parts_->behaviours, genes)};
        genes += 1 + parts_->behaviours.most_knobs;
        const auto ways = static_cast<std::size_t>(*genes++);
        for (std::size_t way = 0; way < ways && count > 1; ++way) {
            const std::size_t other = static_cast<std::size_t>(*genes) % (count - 1);
            state.transitions.push_back({state_of(other, from), read_use(parts_->conditions, genes + 1)});
            genes += 2 + parts_->conditions.most_knobs;
        }
        machine.states.push_back(std::move(state));
    }
    return machine;
}

Genome MachineStructure::genome_for(const Machine& machine) const {
    std::vector<double> genes{static_cast<double>(machine.states.size())};
    for (std::size_t from = 0; from < machine.states.size(); ++from) {
        const Machine::State& state = machine.states[from];
        write_use(state.behaviour, parts_->behaviours, genes);
        genes.push_back(static_cast<double>(state.transitions.size()));
        for (const auto& [target, condition] : state.transitions) {
            genes.push_back(static_cast<double>(among_others(target, from)));
            write_use(condition, parts_->conditions, genes);
        }
        genes.resize(1 + (from + 1) * state_size_);
    }
    genes.resize(longest());
    return {genes};
}

Machine::Transition MachineStructure::draw_transition(std::size_t target, Random& random) const {
    return {target, draw_use(parts_->conditions, random)};
}

Genome MachineStructure::draw(Random& random) const {
    const std::size_t count = 1 + random.below(first_states_);
    Machine machine;
    for (std::size_t from = 0; from < count; ++from) {
        Machine::State& state = machine.states.emplace_back(Machine::State{draw_use(parts_->behaviours, random)});
        for (std::size_t ways = count > 1 ? 1 + random.below(parts_->most_transitions) : 0; ways > 0; --ways) {
            state.transitions.push_back(draw_transition(other_state(from, count, random), random));
        }
    }
    return genome_for(machine);
}

/// The new state has a way in and a way out.
void MachineStructure::grow(Machine& machine, Random& random) const {
    const std::size_t count = machine.states.size();
    std::vector<Machine::Transition>& ways = machine.states[random.below(count)].transitions;
    ways.resize(std::min(ways.size(), parts_->most_transitions - 1));
    ways.push_back(draw_transition(count, random));
    const std::size_t back = random.below(count);
    machine.states.push_back({draw_use(parts_->behaviours, random), {draw_transition(back, random)}});
}

void MachineStructure::change(Machine& machine, std::size_t from, Random& random) const {
    constexpr double of_behaviour = 0.3;
    constexpr double of_wiring = 0.15;
    const std::size_t count = machine.states.size();
    std::vector<Machine::Transition>& ways = machine.states[from].transitions;
    if (count == 1 || random.chance(of_behaviour)) {
        change_use(machine.states[from].behaviour, parts_->behaviours, random);
        return;
    }
    const auto way = ways.begin() + static_cast<std::ptrdiff_t>(random.below(ways.size()));
    if (ways.empty() || (ways.size() < parts_->most_transitions && random.chance(of_wiring))) {
        ways.push_back(draw_transition(other_state(from, count, random), random));
    } else if (ways.size() > 1 && random.chance(of_wiring)) {
        ways.erase(way);
    } else if (count > 2 && random.chance(of_wiring)) {
        way->target = other_state(from, count, random);
    } else {
        change_use(way->condition, parts_->conditions, random);
    }
}

void MachineStructure::mutate(Genome& genome, Random& random) const {
    Machine machine = machine_of(genome);
    const std::size_t count = machine.states.size();
    if (count < parts_->most_states && random.chance(add_state_)) {
        grow(machine, random);
    } else if (count > 1 && random.chance(add_state_ / 2)) {
        remove_state(machine, random.below(count));
    } else {
        change(machine, random.below(count), random);
    }
    genome = genome_for(machine);
}

Genome MachineStructure::cross(const Genome& first, const Genome& second, Random& random) const {
    Genome child = first;
    for (std::size_t state = 0; static_cast<double>(state) < std::min(first.genes[0], second.genes[0]); ++state) {
        if (const std::size_t start = 1 + state * state_size_; random.chance(0.5)) {
            std::copy_n(&second.genes[start], state_size_, &child.genes[start]);
        }
    }
    return child;
}

}  // namespace brood
