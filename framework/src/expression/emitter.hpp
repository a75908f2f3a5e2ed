#pragma once

#include "expression/program.hpp"

#include <brood/setup.hpp>

#include <cstddef>
#include <initializer_list>
#include <map>
#include <span>
#include <vector>

namespace brood {

/// The value of a part of an expression. A number is a vector of one.
using Vector = std::vector<Operand>;

/// Writes a program, and reuses the rows of intermediate values so that they stay in cache.
/// Every operation uses its operands up; `share` one first to use it twice.
class Emitter {
public:
    Emitter(Setup& setup, Origin origin);

    /// Element by element. Each operand has the length of the longest, or else one element that stands for all.
    Vector apply(Operation operation, std::initializer_list<Vector> operands);

    /// Combines the elements from left to right.
    Vector reduce(Operation operation, const Vector& vector);

    /// The values of signals a step ago.
    Vector earlier(const Vector& signals);

    Vector share(const Vector& vector);
    void discard(std::span<const Operand> operands);

    /// Counts work towards `Expression::max_operations`.
    void spend(std::size_t operations);

    Program finish(const Vector& value);

private:
    Operand emit(Operation operation, const std::array<Operand, 3>& operands);

    Setup* setup_;
    Origin origin_;
    Program program_;
    std::size_t operations_ = 0;
    std::map<std::size_t, std::size_t> uses_;  ///< Of each intermediate row that holds a value.
    std::vector<Row> spare_rows_;
};

}  // namespace brood
