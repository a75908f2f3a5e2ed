#include "expression/program.hpp"

#include <brood/c_code.hpp>
#include <brood/expression.hpp>

#include <map>

namespace brood {
namespace {

std::string_view pattern_of(Operation operation) {
    using enum Operation;
    static const std::map<Operation, std::string_view> patterns{{copy, "{0}"},
                                                                {negate, "-({0})"},
                                                                {absolute, "fabsf({0})"},
                                                                {sign, "(float)(({0} > 0) - ({0} < 0))"},
                                                                {floor, "floorf({0})"},
                                                                {ceil, "ceilf({0})"},
                                                                {round, "roundf({0})"},
                                                                {sqrt, "sqrtf({0})"},
                                                                {exp, "expf({0})"},
                                                                {log, "logf({0})"},
                                                                {sin, "sinf({0})"},
                                                                {cos, "cosf({0})"},
                                                                {tan, "tanf({0})"},
                                                                {tanh, "tanhf({0})"},
                                                                {sigmoid, "1 / (1 + expf(-({0})))"},
                                                                {logical_not, "{0} == 0"},
                                                                {add, "{0} + {1}"},
                                                                {subtract, "{0} - {1}"},
                                                                {multiply, "{0} * {1}"},
                                                                {divide, "{0} / {1}"},
                                                                {modulo, "{0} - {1} * floorf({0} / {1})"},
                                                                {power, "powf({0}, {1})"},
                                                                {minimum, "{0} < {1} || isnan({0}) ? {0} : {1}"},
                                                                {maximum, "{0} > {1} || isnan({0}) ? {0} : {1}"},
                                                                {atan2, "atan2f({0}, {1})"},
                                                                {less, "{0} < {1}"},
                                                                {less_equal, "{0} <= {1}"},
                                                                {equal, "{0} == {1}"},
                                                                {not_equal, "{0} != {1}"},
                                                                {logical_and, "{0} != 0 && {1} != 0"},
                                                                {logical_or, "{0} != 0 || {1} != 0"},
                                                                {choose, "{0} != 0 ? {1} : {2}"}};
    if (!patterns.contains(operation)) {
        throw InputError("a controller that uses a swarm_ function has no form in C", {},
                         "one robot cannot work it out");
    }
    return patterns.at(operation);
}

}  // namespace

void Expression::evaluate_in_c(CCode& code) const {
    for (const auto& [operation, result, operands] : program_->instructions) {
        const auto spelt = [&](const Operand& operand) {
            return operand.row ? code.text("{}", *operand.row) : code.text("{}", operand.constant);
        };
        const std::array texts{spelt(operands[0]), spelt(operands[1]), spelt(operands[2])};
        code.add("{} = {};", result, code.text(pattern_of(operation), texts[0], texts[1], texts[2]));
    }
}

}  // namespace brood
