#include "run/imports.hpp"

#include "config/toml.hpp"
#include "run/config.hpp"
#include "run/encoding.hpp"
#include "run/experiment.hpp"
#include "run/folder.hpp"
#include "run/json.hpp"
#include "world/input_files.hpp"

#include <brood/names.hpp>

#include <fmt/core.h>

#include <algorithm>

namespace brood {
namespace {

bool imports(const Value& value) {
    const Value* from = value.is(Value::Type::table) ? value.find(Controller::from_run.name) : nullptr;
    return from != nullptr && from->is(Value::Type::text);
}

bool imports_anywhere(const Value& value) {
    return imports(value) || std::ranges::any_of(value.items, imports_anywhere);
}

/// A hand-written start would contradict the weights.
void give_weights(Value& controller, const std::vector<double>& weights, const Registry& registry) {
    const Entry& entry = registry.get(Controller::kind.name, controller.find("type")->text);
    for (const Parameter& parameter : entry.parameters) {
        if (!weights.empty() && (parameter.name() == "machine" || parameter.name() == "code")) {
            controller.put(parameter.name(), {});
        }
    }
    controller.put(Controller::weights.name, Value::of_reals(weights));
}

Value champion_of(const Value& from, const Registry& registry) {
    const std::filesystem::path folder = path_in(from);
    if (!is_experiment_folder(folder) || !std::filesystem::exists(folder / files::champion)) {
        throw InputError(fmt::format("'{}' is not the folder of a finished run", folder.string()), from.origin);
    }
    const Source source = find_config(folder);
    // A run's own config never imports, so one that does could go round for ever.
    if (const Value stored = parse_toml(source); stored.find(keys::base.name) != nullptr || imports_anywhere(stored)) {
        throw InputError(fmt::format("'{}' is not a config as a run writes it", source.name), from.origin);
    }
    const Experiment run(load_config(source, {}, registry), registry);
    if (!run.lead().name.empty() || run.lead().is_joined) {
        throw InputError(fmt::format("'{}' has more than one controller", folder.string()), from.origin);
    }
    Value controller = *run.config.find(keys::controller.name);
    for (const Value& trained : run.config.find(keys::trained.name)->items) {
        if (Value* part = find_part(controller, trained.key)) {
            give_weights(*part, trained.reals(), registry);
        }
    }
    give_weights(controller, weights_of(run.lead(), read_champions(folder / files::champion, run.teams).front()),
                 registry);
    drop_unset(controller);
    return controller;
}

void import_within(Value& table, const Registry& registry) {
    for (Value& item : table.items) {
        import_within(item, registry);
    }
    if (!imports(table)) {
        return;
    }
    Value controller = champion_of(*table.find(Controller::from_run.name), registry);
    controller.move_to(table.find(Controller::from_run.name)->origin);
    std::erase_if(controller.items, [](const Value& item) { return item.key == Controller::part_name.name; });
    if (const Value* name = table.find(Controller::part_name.name)) {
        controller.put(name->key, *name);
    }
    table.items = std::move(controller.items);
}

}  // namespace

Value* find_part(Value& controller, std::string_view name) {
    for (Value& item : controller.items) {
        if (same_name(item.key, name) && item.find(Controller::weights.name) != nullptr) {
            return &item;
        }
        if (Value* deeper = find_part(item, name)) {
            return deeper;
        }
    }
    return nullptr;
}

void import_controllers(Value& config, const Registry& registry) {
    if (Value* controller = config.find(keys::controller.name)) {
        import_within(*controller, registry);
    }
    if (Value* teams = config.find(keys::teams.name)) {
        for (Value& team : teams->items) {
            import_controllers(team, registry);
        }
    }
}

bool anchor_imports(Value& value) {
    const bool is_path = value.key == Controller::from_run.name || value.key.ends_with(".from");
    const auto anchor = [&](Value& text) {
        const bool applies = is_path && text.is(Value::Type::text);
        if (applies) {
            text.text = std::filesystem::absolute(path_in(text)).lexically_normal().string();
        }
        return applies;
    };
    bool has_any = anchor(value);
    for (Value& item : value.items) {
        has_any |= anchor(item) || anchor_imports(item);
    }
    return has_any;
}

}  // namespace brood
