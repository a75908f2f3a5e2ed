#include "config/value.hpp"
#include "world/blueprint.hpp"

#include <brood/schedule.hpp>

#include <fmt/core.h>

#include <array>

namespace brood {

/// Expressions work on rows, so these get a small batch of their own.
struct Formulas::Sheet {
    Blueprint blueprint;
    std::vector<Row> variables{};
    std::vector<Change> changes{};
    std::vector<Expression> expressions{};
};

Formulas::Formulas(const Setup& setup, const Table& table, std::span<const Signal> variables)
    : sheet_(std::make_shared<Sheet>()) {
    sheet_->blueprint.memory_limit = setup.blueprint().memory_limit;
    Value nothing;
    Setup own(nothing, nothing, sheet_->blueprint, Seed());
    for (const Signal& variable : variables) {
        sheet_->variables.push_back(own.provide(variable));
    }
    sheet_->changes = setup.changes(table);
    for (const Change& change : sheet_->changes) {
        if (sheet_->expressions.emplace_back(own, change.text, change.origin).results().size() != 1) {
            throw InputError("this must give one number", change.origin);
        }
    }
}

std::vector<Change> Formulas::at(std::span<const double> values) const {
    Batch batch(sheet_->blueprint);
    batch.start(std::array{Seed()});
    for (std::size_t index = 0; index < values.size(); ++index) {
        *batch[sheet_->variables.at(index)] = static_cast<float>(values[index]);
    }
    std::vector<Change> changes = sheet_->changes;
    for (std::size_t index = 0; index < changes.size(); ++index) {
        const Expression& expression = sheet_->expressions[index];
        expression.evaluate(batch);
        changes[index].text = changes[index].value = fmt::format("{}", *batch[expression.result()]);
    }
    return changes;
}

}  // namespace brood
