#include "run/phases.hpp"

#include "config/toml.hpp"
#include "run/config.hpp"
#include "run/imports.hpp"

#include <brood/names.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <set>

namespace brood {
namespace {

constexpr std::string_view absent_input = "0";

void clear(Value& table, std::string_view key) {
    if (Value* value = table.find(key)) {
        value->type = Value::Type::unset;
        value->items.clear();
    }
}

Value list_of(const std::vector<std::string>& texts) {
    Value list{.type = Value::Type::list};
    std::ranges::transform(texts, std::back_inserter(list.items), Value::of_text);
    return list;
}

/// Puts a part in the place of the whole controller.
void promote_part(Value& config, const Phase& phase, const Experiment& final) {
    const std::vector<FrozenPart>& frozen = final.blueprint.frozen;
    const Value* table = find_part(*config.find(keys::controller.name), phase.trains);
    const std::vector<Value>& teams = config.find(keys::teams.name)->items;
    const bool borrows_controller = teams.empty() || teams.front().find(keys::controller.name)->is(Value::Type::unset);
    if (table == nullptr || std::ranges::count(frozen, phase.trains, &FrozenPart::name) != 1 || !borrows_controller) {
        throw InputError(
            fmt::format(
                "to train '{}', the first team must have the top-level [controller], with one part of that name",
                phase.trains),
            final.config.find(keys::schedule.name)->origin);
    }
    config.put(keys::controller.name, Value(*table));
    const bool has_structure = std::ranges::find(frozen, phase.trains, &FrozenPart::name)->structure != nullptr;
    if (has_structure != final.lead().has_structure) {
        clear(config, keys::genotype.name);
        clear(*config.find(keys::searcher.name), "mutation");
        clear(*config.find(keys::searcher.name), "crossover");
    }
}

bool can_compute(Setup& setup, const std::string& expression) {
    try {
        return !Expression(setup, expression, {}).results().empty();
    } catch (const InputError&) {
        return false;
    }
}

/// `own` are the names that a phase lists itself, if it does.
std::vector<std::string> padded(const std::vector<std::string>& final, const std::vector<std::string>& own,
                                std::string_view absent, const Origin& origin) {
    for (const std::string& name : own) {
        if (name != absent && std::ranges::count(final, name) == 0) {
            throw InputError(fmt::format("a stage cannot have '{}', which the final controller lacks", name), origin);
        }
    }
    std::vector<std::string> names = final;
    std::ranges::replace_if(
        names, [&](const std::string& name) { return std::ranges::count(own, name) == 0; }, std::string(absent));
    return names;
}

void pad_wiring(Value& config, const Experiment& final) {
    const Wiring& whole = final.lead().wiring;
    Experiment probe(config, *final.blueprint.registry, {.only_the_task = true, .files = final.blueprint.files});
    Setup table = Setup(probe.config, probe.config, probe.blueprint, Seed()).child(keys::controller);
    Value& controller = *config.find(keys::controller.name);
    const Value& inputs = *controller.find(Controller::inputs.name);

    std::vector<std::string> present;
    if (to_inline_toml(inputs) !=
        to_inline_toml(*final.config.find(keys::controller.name)->find(Controller::inputs.name))) {
        present = table.input_names();
    } else {
        std::ranges::copy_if(whole.input_names, std::back_inserter(present),
                             [&](const std::string& name) { return can_compute(table, name); });
    }
    if (present != whole.input_names) {
        controller.put(Controller::inputs.name,
                       list_of(padded(whole.input_names, present, absent_input, inputs.origin)));
    }
    if (table.output_names() != whole.output_names) {
        controller.put(Controller::drives.name,
                       list_of(padded(whole.output_names, table.output_names(), no_action, controller.origin)));
    }
}

bool is_absent(const Value& config, std::size_t input, std::size_t inputs) {
    const std::vector<Value>& texts = config.find(keys::controller.name)->find(Controller::inputs.name)->items;
    return texts.size() == inputs && texts[input].text == absent_input;
}

/// The rows of the weights that some inputs feed.
std::set<std::size_t> weights_from(const std::set<std::size_t>& inputs, const Blueprint& blueprint) {
    std::set<std::size_t> rows;
    for (const auto& [weights, sources, depth] : blueprint.weight_blocks) {
        for (std::size_t cell = 0; cell < weights.cells.count; ++cell) {
            const std::size_t source = cell % weights.width / depth;
            if (source < sources.size() && inputs.contains(sources[source].index)) {
                rows.insert(weights.cells[cell].index);
            }
        }
    }
    return rows;
}

}  // namespace

Value config_for(const Phase& phase, const Experiment& final) {
    Value config = final.config;
    for (const std::string_view key :
         {keys::schedule.name, keys::first_generation.name, keys::plots.name, keys::study.name}) {
        clear(config, key);
    }
    Value& trained = *config.find(keys::trained.name);
    for (const std::string& part : final.blueprint.trained_parts) {
        trained.type = Value::Type::table;
        if (trained.find(part) == nullptr) {
            trained.put(part, {.type = Value::Type::list});
        }
    }
    if (!phase.trains.empty()) {
        promote_part(config, phase, final);
    }
    std::vector<Override> changes;
    for (const Change& change : phase.changes) {
        changes.push_back(parse_override(change.key + "=" + change.value));
        changes.back().value.move_to(change.origin);
    }
    config = changed(std::move(config), changes, *final.blueprint.registry);
    if (phase.trains.empty() && final.lead().name.empty() && !phase.changes.empty()) {
        pad_wiring(config, final);
    }
    return config;
}

void silence_new_inputs(std::vector<Genome>& genomes, const Experiment& final, const Value& before,
                        const Value& after) {
    const Team& team = final.lead();
    const Rows inputs = team.wiring.inputs.value_or(Rows{});
    std::set<std::size_t> woken;
    for (std::size_t input = 0; input < inputs.count; ++input) {
        if (is_absent(before, input, inputs.count) && !is_absent(after, input, inputs.count)) {
            woken.insert(inputs[input].index);
        }
    }
    const std::set<std::size_t> silent = weights_from(woken, final.blueprint);
    std::vector<Row> rows;
    for (const GeneBlock& block : team.genes) {
        std::ranges::copy(block.rows.each(), std::back_inserter(rows));
    }
    std::vector<float> decoded(team.space.size);
    for (Genome& genome : std::span(genomes).first(silent.empty() ? 0 : genomes.size())) {
        team.decode(genome, decoded);
        std::vector<double> parameters(decoded.size());
        for (std::size_t index = 0; index < decoded.size(); ++index) {
            parameters[index] = silent.contains(rows[index % rows.size()].index) ? 0 : decoded[index];
        }
        genome = call(*team.genotype, &Genotype::encode, parameters).value_or(genome);
    }
}

}  // namespace brood
