// Connects a controller to the signals. It sees its inputs and its outputs as two runs of consecutive rows.

#include "world/wiring.hpp"

#include "world/blueprint.hpp"
#include "world/guards.hpp"

#include <brood/c_code.hpp>
#include <brood/controller.hpp>
#include <brood/names.hpp>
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

void list_actions(const Blueprint& blueprint, Wiring& wiring) {
    for (const NamedSignal& signal : blueprint.signals) {
        for (std::size_t item = 0; item < signal.rows.count && signal.declared.role == Signal::Role::action; ++item) {
            wiring.choices.push_back(signal.rows[item]);
            wiring.choice_names.push_back(signal.row_name(item));
        }
    }
}

/// The name of a vector stands for all its rows.
void drive(Wiring& wiring, const std::string& wanted, const Origin& origin) {
    const std::size_t before = wiring.actions.size();
    for (std::size_t index = 0; index < wiring.choices.size(); ++index) {
        const std::string& name = wiring.choice_names[index];
        if (name != wanted && !looks_like_row_of(name, wanted)) {
            continue;
        }
        if (std::ranges::count(wiring.output_names, name) > 0) {
            throw InputError(fmt::format("'{}' is driven twice", name), origin);
        }
        wiring.actions.push_back(wiring.choices[index]);
        wiring.output_names.push_back(name);
    }
    if (wiring.actions.size() == before) {
        throw InputError(fmt::format("there is no action '{}'", wanted), origin,
                         did_you_mean(wanted, wiring.choice_names));
    }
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
    if (wiring.choices.empty()) {
        list_actions(*blueprint_, wiring);
    }
    if (!has(Controller::drives)) {
        wiring.actions = wiring.choices;
        wiring.output_names = wiring.choice_names;
    }
    for (const std::string& wanted :
         has(Controller::drives) ? (*this)[Controller::drives] : std::vector<std::string>{}) {
        if (same_name(wanted, no_action)) {
            wiring.actions.push_back(state());
            wiring.output_names.emplace_back(no_action);
        } else {
            drive(wiring, canonical(wanted), origin(Controller::drives));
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

std::unique_ptr<Controller> make_controller(Setup& table) {
    // Its children, such as behaviours, ask for these through tables that have no such keys.
    const Rows outputs = table.outputs();
    std::unique_ptr<Controller> controller = table.make<Controller>();
    if (table.has(Controller::inputs)) {
        // A controller that reads nothing must not let a misspelt input through.
        table.inputs();
    }
    // Evolution can drive even a sound controller to overflow, so the built-in ones are guarded too.
    table.blueprint().add_guard(controller->entry(), outputs, table.state(), "its outputs");
    return controller;
}

void illustrate_controller(const Controller& controller, const Wiring& wiring, const std::string& name, Column robot,
                           std::vector<Chart>& charts) {
    Figures figures{.inputs = wiring.input_names, .outputs = wiring.output_names};
    call(controller, &Stage::illustrate, figures, robot);
    for (Chart& chart : figures.charts) {
        if (!name.empty()) {
            std::visit([&](auto& one) { one.title = name + ": " + one.title; }, chart);
        }
        charts.push_back(std::move(chart));
    }
}

void Wiring::feed(Batch& batch) const {
    for (const Expression& expression : expressions) {
        expression.evaluate(batch);
    }
    for (std::size_t index = 0; inputs && index < sources.size() && sources[0] != (*inputs)[0]; ++index) {
        std::copy_n(batch[sources[index]], batch.width(), batch[(*inputs)[index]]);
    }
}

void Wiring::feed_in_c(CCode& code) const {
    for (const Expression& expression : expressions) {
        expression.evaluate_in_c(code);
    }
    for (std::size_t index = 0; inputs && index < sources.size() && sources[0] != (*inputs)[0]; ++index) {
        code.add("{} = {};", (*inputs)[index], sources[index]);
    }
}

void Wiring::deliver_in_c(CCode& code) const {
    for (std::size_t index = 0; outputs && index < actions.size(); ++index) {
        code.define(
            "static float as_action(float output) {\nreturn isnan(output) ? 0 : fminf(fmaxf(output, -1), 1);\n}");
        code.add("{} = as_action({});", actions[index], (*outputs)[index]);
    }
}

void Wiring::deliver(Batch& batch) const {
    for (std::size_t index = 0; outputs && index < actions.size(); ++index) {
        copy_as_action(batch, (*outputs)[index], actions[index], members);
    }
}

}  // namespace brood
