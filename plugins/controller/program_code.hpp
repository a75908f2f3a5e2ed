#pragma once

#include "instructions.hpp"

namespace brood {

/// A line of a linear program: `target = a op b`, or `if a < b:`, which guards the next line.
struct Line {
    /// A variable, or else the constant.
    struct Operand {
        std::optional<std::size_t> variable{};
        float constant = 0;
    };

    [[nodiscard]] bool is_guard() const { return opcode == Opcode::choose; }
    [[nodiscard]] std::size_t arity() const { return is_guard() ? 2 : spelling_of(opcode).arity; }

    Opcode opcode = Opcode::copy;
    std::size_t target = 0;
    std::array<Operand, 2> operands{};
};

/// What programs an experiment allows.
struct Language {
    std::vector<Opcode> opcodes;
    std::vector<std::string> variables;  ///< The outputs, the other registers, then the inputs.
    std::size_t outputs = 0;
    std::size_t registers = 0;  ///< With the outputs.
    Slot constants;
    std::size_t most_lines = 0;
    bool remembers = false;
};

/// The same program, with what does not depend on an input worked out, as far as the language can say the result.
std::vector<Line> folded(std::span<const Line> lines, const Language& language);

/// Only the lines that can affect an output (Brameier and Banzhaf 2007).
std::vector<Line> effective_lines(std::span<const Line> lines, const Language& language);

std::string program_text(std::span<const Line> lines, const Language& language);
std::vector<Line> read_program(const std::string& text, const Language& language, const Origin& origin);

}  // namespace brood
