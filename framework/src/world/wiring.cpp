// Connects a controller to the signals. It sees its inputs and its outputs as two runs of consecutive rows.

#include "world/wiring.hpp"

#include "world/blueprint.hpp"
#include "world/guards.hpp"

#include <brood/controller.hpp>
#include <brood/symmetry.hpp>

#include <fmt/core.h>

#include <algorithm>

namespace brood {
namespace {

std::vector<std::string> senses_of(const Blueprint& blueprint) {
    std::vector<std::string> names;
    for (const NamedSignal& signal : blueprint.signals) {
        if (signal.declared.role == Signal::Role::sense) {
            names.push_back(signal.name);
        }
    }
    return names;
}

std::string input_name(const Blueprint& blueprint, const std::string& text, std::span<const Row> rows,
                       std::size_t item) {
    for (const NamedSignal& signal : blueprint.signals) {
        const std::size_t index = rows[item].index;
        if (index >= signal.rows.first && index < signal.rows.first + signal.rows.count) {
            return signal.row_name(index - signal.rows.first);
        }
    }
    return rows.size() == 1 ? text : fmt::format("({})[{}]", text, item);
}

bool are_consecutive(std::span<const Row> rows) {
    return std::ranges::adjacent_find(rows, [](Row one, Row next) { return next.index != one.index + 1; }) ==
           rows.end();
}

/// New rows for copies, which are paired as the originals are.
Rows rows_like(Setup& setup, std::span<const Row> originals) {
    const Rows copies = setup.state(originals.size());
    const std::vector<std::size_t> images = mirror_places(setup, originals);
    for (std::size_t index = 0; index < images.size(); ++index) {
        pair_rows(setup, copies[index], copies[images[index]]);
    }
    return copies;
}

}  // namespace

Rows Setup::inputs() {
    Wiring& wiring = blueprint_->wiring;
    if (wiring.inputs) {
        return *wiring.inputs;
    }
    suggest(Controller::inputs, senses_of(*blueprint_));
    const std::vector<std::string> texts = (*this)[Controller::inputs];
    std::vector<Row>& sources = wiring.sources;
    for (std::size_t index = 0; index < texts.size(); ++index) {
        const Origin place = origin(Controller::inputs, index);
        const std::span<const Row> rows = wiring.expressions.emplace_back(*this, texts[index], place).results();
        claim_memory(static_cast<double>(rows.size() * 2 * sizeof(std::string)), "the controller's inputs", place);
        for (std::size_t item = 0; item < rows.size(); ++item) {
            wiring.input_names.push_back(input_name(*blueprint_, texts[index], rows, item));
            sources.push_back(rows[item]);
        }
    }
    if (!sources.empty() && are_consecutive(sources)) {
        return wiring.inputs.emplace(Rows{sources.front().index, sources.size()});
    }
    return wiring.inputs.emplace(rows_like(*this, sources));
}

Rows Setup::outputs() {
    Wiring& wiring = blueprint_->wiring;
    if (wiring.outputs) {
        return *wiring.outputs;
    }
    for (const NamedSignal& signal : blueprint_->signals) {
        for (std::size_t item = 0; item < signal.rows.count && signal.declared.role == Signal::Role::action; ++item) {
            wiring.actions.push_back(signal.rows[item]);
            wiring.output_names.push_back(signal.row_name(item));
        }
    }
    return wiring.outputs.emplace(rows_like(*this, wiring.actions));
}

const std::vector<std::string>& Setup::input_names() {
    inputs();
    return blueprint_->wiring.input_names;
}

const std::vector<std::string>& Setup::output_names() {
    outputs();
    return blueprint_->wiring.output_names;
}

void Wiring::feed(Batch& batch) const {
    for (const Expression& expression : expressions) {
        expression.evaluate(batch);
    }
    for (std::size_t index = 0; inputs && index < sources.size() && sources[0] != (*inputs)[0]; ++index) {
        std::copy_n(batch[sources[index]], batch.width(), batch[(*inputs)[index]]);
    }
}

void Wiring::deliver(Batch& batch) const {
    for (std::size_t index = 0; outputs && index < actions.size(); ++index) {
        copy_as_action(batch, (*outputs)[index], actions[index]);
    }
}

}  // namespace brood
