#include "expression/program.hpp"

#include <cmath>
#include <numeric>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "framework/src/expression/program.cpp"
#include <hwy/foreach_target.h>

#include <brood/simd/math.hpp>

HWY_BEFORE_NAMESPACE();
namespace brood::HWY_NAMESPACE {
namespace {

/// Reads a row, or reads a constant again and again.
class Reader {
public:
    HWY_INLINE Reader(const Operand& operand, const Batch& batch)
        : numbers_(operand.row ? batch[*operand.row] : constant_.data()), mask_(operand.row ? ~std::size_t{0} : 0) {
        store(splat(operand.constant), constant_.data());
    }

    HWY_INLINE Floats operator()(std::size_t column) const { return load(numbers_ + (column & mask_)); }

private:
    alignas(Floats) std::array<float, lanes> constant_;
    const float* numbers_;
    std::size_t mask_;
};

HWY_INLINE Mask is_true(Floats x) {
    return hn::Not(x == 0.0F);
}

/// A NaN on either side gives NaN, so that `min` and `max` hide no fault.
HWY_INLINE Floats first_if(Mask condition, Floats a, Floats b) {
    return choose(hn::Or(condition, hn::IsNaN(a)), a, b);
}

/// Halves round away from zero.
HWY_INLINE Floats rounded(Floats x) {
    const Floats whole = hn::Floor(hn::Abs(x));
    return hn::CopySignToAbs(whole + one_if(hn::Abs(x) - whole >= 0.5F), x);
}

template <class Function>
HWY_INLINE void apply(const Instruction& instruction, Batch& batch, Function function) {
    const Reader a(instruction.operands[0], batch);
    const Reader b(instruction.operands[1], batch);
    const Reader c(instruction.operands[2], batch);
    float* result = batch[instruction.result];
    const std::size_t width = batch.width();
    for (std::size_t column = 0; column < width; column += lanes) {
        store(function(a(column), b(column), c(column)), result + column);
    }
}

/// Gives every robot what all the robots of its world come to together.
template <class Combine>
void combine_robots(const Instruction& instruction, Batch& batch, Combine combine, double scale = 1) {
    apply(instruction, batch, [](Floats a, Floats /*b*/, Floats /*c*/) HWY_ATTR { return a; });
    for (std::size_t world = 0; world < batch.worlds(); ++world) {
        const std::span<float> values = batch.in_world(instruction.result, world);
        const double all = std::accumulate(values.begin() + 1, values.end(), double{values.front()}, combine);
        std::ranges::fill(values, static_cast<float>(all * scale));
    }
}

// Each operation becomes a loop of its own, so the choice is made once for a row and not once for a robot.
#define BROOD_OPERATION(name, formula)                                                                          \
    case Operation::name:                                                                                       \
        apply(instruction, batch,                                                                               \
              [](Floats a, [[maybe_unused]] Floats b, [[maybe_unused]] Floats c) HWY_ATTR { return formula; }); \
        break

HWY_INLINE void execute_one(const Instruction& instruction, Batch& batch) {
    switch (instruction.operation) {
        BROOD_OPERATION(copy, a);
        BROOD_OPERATION(negate, -a);
        BROOD_OPERATION(absolute, hn::Abs(a));
        BROOD_OPERATION(sign, choose(hn::IsNaN(a), a, one_if(a > 0.0F) - one_if(a < 0.0F)));
        // Adding zero removes the sign from a zero, on which instruction sets disagree.
        BROOD_OPERATION(floor, hn::Floor(a) + 0.0F);
        BROOD_OPERATION(ceil, hn::Ceil(a) + 0.0F);
        BROOD_OPERATION(round, rounded(a));
        BROOD_OPERATION(sqrt, hn::Sqrt(a));
        BROOD_OPERATION(exp, exp(a));
        BROOD_OPERATION(log, log(a));
        BROOD_OPERATION(sin, unit_vector(a).y);
        BROOD_OPERATION(cos, unit_vector(a).x);
        BROOD_OPERATION(tan, unit_vector(a).y / unit_vector(a).x);
        BROOD_OPERATION(tanh, tanh(a));
        BROOD_OPERATION(sigmoid, sigmoid(a));
        BROOD_OPERATION(logical_not, one_if(a == 0.0F));
        BROOD_OPERATION(add, a + b);
        BROOD_OPERATION(subtract, a - b);
        BROOD_OPERATION(multiply, a * b);
        BROOD_OPERATION(divide, a / b);
        BROOD_OPERATION(modulo, a - b * (hn::Floor(a / b) + 0.0F));
        BROOD_OPERATION(power, pow(a, b));
        BROOD_OPERATION(minimum, first_if(a < b, a, b));
        BROOD_OPERATION(maximum, first_if(a > b, a, b));
        BROOD_OPERATION(atan2, angle_of({b, a}));
        BROOD_OPERATION(less, one_if(a < b));
        BROOD_OPERATION(less_equal, one_if(a <= b));
        BROOD_OPERATION(equal, one_if(a == b));
        BROOD_OPERATION(not_equal, one_if(hn::Not(a == b)));
        BROOD_OPERATION(logical_and, one_if(hn::And(is_true(a), is_true(b))));
        BROOD_OPERATION(logical_or, one_if(hn::Or(is_true(a), is_true(b))));
        BROOD_OPERATION(choose, choose(is_true(a), b, c));
        case Operation::swarm_sum:
            combine_robots(instruction, batch, std::plus{});
            break;
        case Operation::swarm_mean:
            combine_robots(instruction, batch, std::plus{}, 1 / static_cast<double>(batch.robots_per_world()));
            break;
        case Operation::swarm_minimum:
            combine_robots(instruction, batch, [](double a, double b) { return a < b || std::isnan(a) ? a : b; });
            break;
        case Operation::swarm_maximum:
            combine_robots(instruction, batch, [](double a, double b) { return a > b || std::isnan(a) ? a : b; });
            break;
    }
}

#undef BROOD_OPERATION

void execute_all(const Program& program, Batch& batch) {
    for (const Instruction& instruction : program.instructions) {
        execute_one(instruction, batch);
    }
}

}  // namespace
}  // namespace brood::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace brood {

HWY_EXPORT(execute_all);

void execute(const Program& program, Batch& batch) {
    HWY_DYNAMIC_DISPATCH(execute_all)(program, batch);
}

}  // namespace brood
#endif
