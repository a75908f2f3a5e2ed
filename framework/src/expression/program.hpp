#pragma once

#include <brood/batch.hpp>

#include <array>
#include <cstdint>
#include <optional>
#include <vector>

namespace brood {

// clang-format off
enum class Operation : std::uint8_t {
    copy, negate, absolute, sign, floor, ceil, round, sqrt, exp, log, sin, cos, tan, tanh, sigmoid, logical_not,
    add, subtract, multiply, divide, modulo, power, minimum, maximum, atan2,
    less, less_equal, equal, not_equal, logical_and, logical_or,
    choose,
    swarm_sum, swarm_mean, swarm_minimum, swarm_maximum,
};
// clang-format on

/// A row, or else a number that is the same for all robots.
struct Operand {
    std::optional<Row> row{};
    float constant = 0;
};

/// One operation on whole rows. Those with fewer than three operands ignore the rest.
struct Instruction {
    Operation operation;
    Row result;
    std::array<Operand, 3> operands;
};

/// A compiled expression. Vectors are unrolled, so it is a straight run of instructions.
struct Program {
    std::vector<Instruction> instructions;
    std::vector<Row> results;
};

void execute(const Program& program, Batch& batch);

}  // namespace brood
