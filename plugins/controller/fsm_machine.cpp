#include "fsm_machine.hpp"

#include <brood/names.hpp>

#include <fmt/core.h>

#include <charconv>
#include <cmath>
#include <map>
#include <sstream>

namespace brood {
namespace {

/// The pairs of a machine's text. Each must be asked for exactly once.
class Flags {
public:
    Flags(const std::string& text, Origin origin) : text_(text), origin_(std::move(origin)) {
        std::istringstream lines(text);
        std::string uncommented;
        for (std::string line; std::getline(lines, line);) {
            uncommented += line.substr(0, line.find('#')) + ' ';
        }
        std::istringstream words(uncommented);
        for (std::string flag; words >> flag;) {
            // This is what introduces a machine on AutoMoDe's command line.
            if (same_name(flag, "--fsm-config")) {
                continue;
            }
            std::string value;
            if (!flag.starts_with("--") || !(words >> value) || value.starts_with("--")) {
                refuse(flag, fmt::format("'{}' is not a flag with a value, such as --nstates 2", flag));
            }
            if (!values_.emplace(canonical(flag.substr(2)), value).second) {
                refuse(flag, fmt::format("{} is there twice", flag));
            }
        }
    }

    [[nodiscard]] bool has(const std::string& name) const { return values_.contains(name); }

    double take(const std::string& name, const Slot& allowed, std::string_view hint = {}) {
        const auto found = values_.extract(canonical(name));
        if (found.empty()) {
            throw InputError(fmt::format("the machine lacks --{}", name), origin_);
        }
        const std::string& word = found.mapped();
        double value = NAN;
        if (std::from_chars(word.data(), std::to_address(word.end()), value).ptr != std::to_address(word.end()) ||
            !allowed.holds(value)) {
            refuse("--" + name,
                   fmt::format("--{} must be a {} from {} to {}, not '{}'", name,
                               allowed.whole ? "whole number" : "number", allowed.low, allowed.high, word),
                   hint);
        }
        return value;
    }

    std::size_t take_count(const std::string& name, std::size_t low, std::size_t high, std::string_view hint = {}) {
        return static_cast<std::size_t>(take(name, {static_cast<double>(low), static_cast<double>(high), true}, hint));
    }

    /// `place` is 2 for a state, and 2x0 for its first transition.
    Machine::Use take_use(const std::string& letter, const std::string& place, const Modules& modules) {
        Machine::Use use{.module = take_count(letter + place, 0, modules.all.size() - 1), .shares = {}};
        const Modules::Module& module = modules.all[use.module];
        if (!module.lacks.empty()) {
            refuse("--" + letter + place, fmt::format("the machine uses '{}', but {}", module.name, module.lacks));
        }
        for (const Knob& knob : module.knobs) {
            use.shares.push_back(knob.values.share_of(take(std::string(knob.name) + place, knob.values)));
        }
        use.shares.resize(modules.most_knobs, 0.5);
        return use;
    }

    void refuse_rest() const {
        if (!values_.empty()) {
            const std::string flag = "--" + values_.begin()->first;
            refuse(flag, fmt::format("{} belongs to no state or transition of the machine", flag));
        }
    }

private:
    [[noreturn]] void refuse(const std::string& word, const std::string& cause, std::string_view hint = {}) const {
        const std::size_t offset = (text_ + ' ').find(word + ' ');
        throw InputError(cause, offset == std::string::npos ? origin_ : origin_.within(text_, offset, word.size()),
                         hint);
    }

    std::string text_;
    Origin origin_;
    std::map<std::string, std::string> values_;
};

std::string flags_of(const Machine::Use& use, char letter, const std::string& place, const Modules& modules) {
    std::string text = fmt::format(" --{}{} {}", letter, place, use.module);
    const std::vector<Knob>& knobs = modules.all[use.module].knobs;
    for (std::size_t index = 0; index < knobs.size(); ++index) {
        text += fmt::format(" --{}{} {}", knobs[index].name, place, use.knob(modules, index));
    }
    return text;
}

std::string in_words(const Machine::Use& use, const Modules& modules) {
    const Modules::Module& module = modules.all[use.module];
    std::string text = module.name;
    for (std::size_t index = 0; index < module.knobs.size(); ++index) {
        text += fmt::format(", {} = {}", module.knobs[index].name, use.knob(modules, index));
    }
    return text;
}

}  // namespace

/// Rounded to about a millionth of the range, so that the text of a machine is both short and exact.
double Machine::Use::knob(const Modules& modules, std::size_t index) const {
    const Slot& values = modules.all[module].knobs[index].values;
    double scale = 1;
    while (scale * (values.high - values.low) < 1e5 && scale < 1e15) {
        scale *= 10;
    }
    return std::clamp(std::round(values.at(shares[index]) * scale) / scale, values.low, values.high);
}

Machine read_machine(const std::string& text, const MachineParts& parts, const Origin& origin) {
    Flags flags(text, origin);
    const std::size_t count = flags.take_count("nstates", 1, parts.most_states, "controller.most_states is the limit");
    Machine machine;
    for (std::size_t from = 0; from < count; ++from) {
        const std::string place = std::to_string(from);
        Machine::State state{flags.take_use("s", place, parts.behaviours)};
        const std::size_t ways = count > 1 || flags.has("n0")
                                     ? flags.take_count("n" + place, 0, count > 1 ? parts.most_transitions : 0,
                                                        count > 1 ? "controller.most_transitions is the limit" : "")
                                     : 0;
        for (std::size_t way = 0; way < ways; ++way) {
            const std::string way_place = fmt::format("{}x{}", from, way);
            const std::size_t other =
                flags.take_count("n" + way_place, 0, count - 2, "it counts only the other states");
            state.transitions.push_back(
                {.target = state_of(other, from), .condition = flags.take_use("c", way_place, parts.conditions)});
        }
        machine.states.push_back(state);
    }
    flags.refuse_rest();
    return machine;
}

std::string machine_text(const Machine& machine, const MachineParts& parts) {
    std::string text = fmt::format("--nstates {}", machine.states.size());
    for (std::size_t from = 0; from < machine.states.size(); ++from) {
        const Machine::State& state = machine.states[from];
        text += flags_of(state.behaviour, 's', std::to_string(from), parts.behaviours);
        text += machine.states.size() > 1 ? fmt::format(" --n{} {}", from, state.transitions.size()) : "";
        for (std::size_t way = 0; way < state.transitions.size(); ++way) {
            const auto& [target, condition] = state.transitions[way];
            const std::string place = fmt::format("{}x{}", from, way);
            text += fmt::format(" --n{} {}", place, among_others(target, from));
            text += flags_of(condition, 'c', place, parts.conditions);
        }
    }
    return text;
}

std::string machine_in_dot(const Machine& machine, const MachineParts& parts) {
    std::string text = "digraph machine {\n";
    for (std::size_t from = 0; from < machine.states.size(); ++from) {
        text +=
            fmt::format("    {} [label=\"{}\"]\n", from, in_words(machine.states[from].behaviour, parts.behaviours));
        for (const auto& [target, condition] : machine.states[from].transitions) {
            text += fmt::format("    {} -> {} [label=\"{}\"]\n", from, target, in_words(condition, parts.conditions));
        }
    }
    return text + "}\n";
}

std::string machine_in_words(const Machine& machine, const MachineParts& parts) {
    std::string text;
    for (std::size_t from = 0; from < machine.states.size(); ++from) {
        text += fmt::format("# state {}: {}\n", from, in_words(machine.states[from].behaviour, parts.behaviours));
        for (const auto& [target, condition] : machine.states[from].transitions) {
            text += fmt::format("#     to {} on {}\n", target, in_words(condition, parts.conditions));
        }
    }
    return text;
}

}  // namespace brood
