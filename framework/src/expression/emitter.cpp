#include "expression/emitter.hpp"

#include "world/blueprint.hpp"

#include <brood/expression.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <utility>

namespace brood {

Emitter::Emitter(Setup& setup, Origin origin) : setup_(&setup), origin_(std::move(origin)) {}

Vector Emitter::apply(Operation operation, std::initializer_list<Vector> operands) {
    const std::size_t length = std::ranges::max(operands, {}, &Vector::size).size();
    Vector result;
    for (std::size_t element = 0; element < length; ++element) {
        std::array<Operand, 3> picked{};
        std::size_t place = 0;
        for (const Vector& operand : operands) {
            const bool needed_again = operand.size() == 1 && element + 1 < length;
            picked.at(place++) = needed_again ? share(operand).front() : operand[std::min(element, operand.size() - 1)];
        }
        result.push_back(emit(operation, picked));
    }
    return result;
}

Vector Emitter::reduce(Operation operation, const Vector& vector) {
    Operand result = vector.front();
    for (const Operand& element : std::span(vector).subspan(1)) {
        result = emit(operation, {result, element, {}});
    }
    return {result};
}

Vector Emitter::earlier(const Vector& signals) {
    std::map<std::size_t, Row>& kept = setup_->blueprint().earlier;
    Vector result;
    for (const Operand& operand : signals) {
        if (!operand.row || uses_.contains(operand.row->index) ||
            std::ranges::any_of(kept, [&](const auto& one) { return one.second == operand.row; })) {
            throw InputError("previous() takes a signal, not a formula", origin_,
                             "give the formula a name with a feature of type variable");
        }
        if (!kept.contains(operand.row->index)) {
            kept[operand.row->index] = setup_->state();
        }
        result.push_back({.row = kept[operand.row->index]});
    }
    return result;
}

Vector Emitter::share(const Vector& vector) {
    for (const Operand& operand : vector) {
        if (operand.row && uses_.contains(operand.row->index)) {
            ++uses_[operand.row->index];
        }
    }
    return vector;
}

void Emitter::discard(std::span<const Operand> operands) {
    for (const Operand& operand : operands) {
        if (operand.row && uses_.contains(operand.row->index) && --uses_[operand.row->index] == 0) {
            uses_.erase(operand.row->index);
            spare_rows_.push_back(*operand.row);
        }
    }
}

void Emitter::spend(std::size_t operations) {
    operations_ += operations;
    if (operations_ > Expression::max_operations) {
        throw InputError(
            fmt::format("the expression has more than {} operands and operations", Expression::max_operations),
            origin_);
    }
}

Program Emitter::finish(const Vector& value) {
    for (const Operand& operand : value) {
        if (operand.row) {
            program_.results.push_back(*operand.row);
        } else {
            program_.results.push_back(setup_->state());
            program_.instructions.push_back({Operation::copy, program_.results.back(), {operand, {}, {}}});
        }
    }
    return std::move(program_);
}

Operand Emitter::emit(Operation operation, const std::array<Operand, 3>& operands) {
    spend(1);
    discard(operands);
    if (spare_rows_.empty()) {
        spare_rows_.push_back(setup_->state());
    }
    const Row result = spare_rows_.back();
    spare_rows_.pop_back();
    uses_[result.index] = 1;
    program_.instructions.push_back({operation, result, operands});
    return {.row = result};
}

}  // namespace brood
