#pragma once

// What `program` and `gep` share: an instruction set, and a processor that runs a different list for each robot.

#include <brood/c_code.hpp>
#include <brood/slots.hpp>

#include <array>
#include <optional>
#include <string>
#include <vector>

namespace brood {

enum class Opcode : std::uint8_t { copy, add, sub, mul, div, min, max, less, choose, abs, sin, cos, tanh };

struct Spelling {
    std::string_view name;
    std::size_t arity;
    std::string_view infix{};
};

const Spelling& spelling_of(Opcode opcode);

/// What the processor makes of some numbers.
float result_of(Opcode opcode, const std::array<float, 3>& operands);

/// Such as `a + b` or `min(a, b)`.
std::string formula(Opcode opcode, std::span<const std::string> operands);

class Processor {
public:
    /// Evolved code must never overflow, divide by zero, or reach the denormal numbers, which are slow.
    static constexpr float largest = 1e6F;
    static constexpr float smallest = 1e-12F;

    static constexpr Texts instructions{
        .name = "instructions",
        .help =
            "Any of copy, add, sub, mul, div, min, max, less, if, abs, sin, cos and tanh. Unset: up to if, but for "
            "copy in gep."};
    static constexpr Reals constants{.name = "constants",
                                     .fallback = "[-5, 5]",
                                     .range = {-1e6, 1e6},
                                     .length = {2, 2},
                                     .help = "The lowest and highest number in the code."};

    /// What the kernel reads. Each instruction is a line of its opcode and the rows of three operands, and has a row
    /// for its value that nothing else writes.
    struct Layout {
        Row length;
        Matrix code;
        Rows values;
        Rows sources;  ///< For each of the targets, the row that it is copied from at the end.
        std::vector<Row> targets;
        std::vector<Opcode> costly;  ///< Those of the slow instructions that can occur.
    };

    static std::vector<Opcode> read_instructions(Setup& setup, const std::vector<std::string>& usual);
    static Slot read_constants(const Settings& settings);

    Processor(Setup& setup, std::span<const Opcode> opcodes, std::size_t longest, std::vector<Row> targets);

    /// Adds an instruction to a robot's list, and returns the row of its value.
    Row emit(Column robot, Opcode opcode, std::array<Row, 3> operands) const;  // NOLINT(modernize-use-nodiscard)
    void assign(Column robot, std::size_t target, Row value) const;

    void run(Batch& batch) const;
    void run_in_c(CCode& code) const;

private:
    Layout layout_;
};

}  // namespace brood
