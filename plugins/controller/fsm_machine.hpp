#pragma once

#include <brood/behaviour.hpp>

#include <string>
#include <vector>

namespace brood {

/// The behaviours or the conditions that machines are made of. A module's place here is its id in a machine's text.
struct Modules {
    struct Module {
        std::string name;
        std::vector<Knob> knobs;
        std::string lacks;  ///< Why it cannot be used, if so.
    };

    std::vector<Module> all{};
    std::vector<std::size_t> usable{};
    std::size_t most_knobs = 0;
};

/// A probabilistic finite-state machine. It starts in the first state.
struct Machine {
    /// A module, and its knobs as shares of their ranges, which can pass from one module to another.
    struct Use {
        std::size_t module = 0;
        std::vector<double> shares;

        [[nodiscard]] double knob(const Modules& modules, std::size_t index) const;
    };
    struct Transition {
        std::size_t target = 0;
        Use condition;
    };
    struct State {
        Use behaviour;
        std::vector<Transition> transitions{};
    };

    std::vector<State> states;
};

/// What machines an experiment allows.
struct MachineParts {
    Modules behaviours;
    Modules conditions;
    std::size_t most_states = 0;
    std::size_t most_transitions = 0;
};

/// Reads AutoMoDe's text: `--nstates 2 --s0 0 --rwm0 4 --n0 1 --n0x0 0 --c0x0 0 --p0x0 0.57 ...`.
Machine read_machine(const std::string& text, const MachineParts& parts, const Origin& origin);
std::string machine_text(const Machine& machine, const MachineParts& parts);

/// The same in words, as comments.
std::string machine_in_words(const Machine& machine, const MachineParts& parts);

std::string machine_in_dot(const Machine& machine, const MachineParts& parts);

/// Genomes and AutoMoDe's text number the target of a transition among the other states only.
constexpr std::size_t state_of(std::size_t other, std::size_t from) {
    return other < from ? other : other + 1;
}

constexpr std::size_t among_others(std::size_t state, std::size_t from) {
    return state < from ? state : state - 1;
}

}  // namespace brood
