#include "expression/functions.hpp"

#include <array>
#include <cmath>

namespace brood {
namespace {

using Arguments = std::span<const Vector>;
using Op = Operation;

Vector constant(std::size_t number) {
    return {{.constant = static_cast<float>(number)}};
}

template <Operation Applied>
Vector unary(Emitter& emitter, Arguments arguments) {
    return emitter.apply(Applied, {arguments[0]});
}

template <Operation Applied>
Vector binary(Emitter& emitter, Arguments arguments) {
    return emitter.apply(Applied, {arguments[0], arguments[1]});
}

template <Operation Applied>
Vector reduction(Emitter& emitter, Arguments arguments) {
    return emitter.reduce(Applied, arguments[0]);
}

/// Gives 0 or 1 even for a single element.
template <Operation Applied>
Vector logical_reduction(Emitter& emitter, Arguments arguments) {
    return emitter.reduce(Applied, emitter.apply(Op::not_equal, {arguments[0], constant(0)}));
}

Vector emit_mean(Emitter& emitter, Arguments arguments) {
    return emitter.apply(Op::divide, {emitter.reduce(Op::add, arguments[0]), constant(arguments[0].size())});
}

Vector emit_norm(Emitter& emitter, Arguments arguments) {
    return emitter.apply(Op::sqrt, {emitter.reduce(Op::add, raise(emitter, arguments[0], constant(2)))});
}

/// The index of the first element that is the largest, or the smallest.
template <Operation Extreme>
Vector emit_index_of(Emitter& emitter, Arguments arguments) {
    const Vector& elements = arguments[0];
    const Vector extreme = emitter.reduce(Extreme, emitter.share(elements));
    const Vector matches = emitter.apply(Op::equal, {elements, extreme});
    Vector index{{.constant = NAN}};
    for (std::size_t element = matches.size(); element-- > 0;) {
        index = emitter.apply(Op::choose, {{matches[element]}, constant(element), index});
    }
    return index;
}

Vector emit_if(Emitter& emitter, Arguments arguments) {
    return emitter.apply(Op::choose, {arguments[0], arguments[1], arguments[2]});
}

Vector emit_clamp(Emitter& emitter, Arguments arguments) {
    return emitter.apply(Op::minimum, {emitter.apply(Op::maximum, {arguments[0], arguments[1]}), arguments[2]});
}

Vector emit_pow(Emitter& emitter, Arguments arguments) {
    return raise(emitter, arguments[0], arguments[1]);
}

Vector emit_previous(Emitter& emitter, Arguments arguments) {
    return emitter.earlier(arguments[0]);
}

constexpr std::array all_functions{
    Function{"abs", 1, unary<Op::absolute>},
    Function{"sign", 1, unary<Op::sign>},
    Function{"floor", 1, unary<Op::floor>},
    Function{"ceil", 1, unary<Op::ceil>},
    Function{"round", 1, unary<Op::round>},
    Function{"sqrt", 1, unary<Op::sqrt>},
    Function{"exp", 1, unary<Op::exp>},
    Function{"log", 1, unary<Op::log>},
    Function{"sin", 1, unary<Op::sin>},
    Function{"cos", 1, unary<Op::cos>},
    Function{"tan", 1, unary<Op::tan>},
    Function{"tanh", 1, unary<Op::tanh>},
    Function{"sigmoid", 1, unary<Op::sigmoid>},
    Function{"atan2", 2, binary<Op::atan2>},
    Function{"pow", 2, emit_pow},
    Function{"clamp", 3, emit_clamp},
    Function{"if", 3, emit_if},
    Function{"previous", 1, emit_previous},
    Function{"swarm_sum", 1, unary<Op::swarm_sum>},
    Function{"swarm_mean", 1, unary<Op::swarm_mean>},
    Function{"swarm_min", 1, unary<Op::swarm_minimum>},
    Function{"swarm_max", 1, unary<Op::swarm_maximum>},
    Function{"min", Function::reduces, reduction<Op::minimum>},
    Function{"max", Function::reduces, reduction<Op::maximum>},
    Function{"sum", Function::reduces, reduction<Op::add>},
    Function{"mean", Function::reduces, emit_mean},
    Function{"hypot", Function::reduces, emit_norm},
    Function{"any", Function::reduces, logical_reduction<Op::logical_or>},
    Function{"all", Function::reduces, logical_reduction<Op::logical_and>},
    Function{"argmin", Function::reduces, emit_index_of<Op::minimum>},
    Function{"argmax", Function::reduces, emit_index_of<Op::maximum>},
};

}  // namespace

std::span<const Function> functions() {
    return all_functions;
}

Vector raise(Emitter& emitter, const Vector& base, const Vector& exponent) {
    // Small whole powers are faster and more exact as products.
    constexpr float most_factors = 32;
    const float factors = exponent.size() == 1 && !exponent[0].row ? exponent[0].constant : 0;
    if (factors < 1 || factors > most_factors || factors != std::trunc(factors)) {
        return emitter.apply(Op::power, {base, exponent});
    }
    Vector product = emitter.share(base);
    for (int factor = 1; factor < static_cast<int>(factors); ++factor) {
        product = emitter.apply(Op::multiply, {product, emitter.share(base)});
    }
    emitter.discard(base);
    return product;
}

}  // namespace brood
