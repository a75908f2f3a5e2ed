#include "config/resolve.hpp"

#include "config/parameter.hpp"
#include "config/toml.hpp"

#include <brood/names.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <set>
#include <utility>

namespace brood {
namespace {

using Type = Value::Type;

bool is_top_level(const Parameter& parameter) {
    const auto* child = std::get_if<Child>(&parameter);
    return child != nullptr && child->top_level;
}

std::string join_path(std::string_view path, std::string_view key) {
    return path.empty() ? std::string(key) : fmt::format("{}.{}", path, key);
}

void limit_children(const Value& value, std::string_view path) {
    if (value.items.size() > max_children) {
        throw InputError(fmt::format("{} has more than {} entries", path, max_children), value.key_origin);
    }
}

/// Children may be written as `[[robot.sensors]]`, or by name as `[robot.sensors.proximity]`.
std::vector<Value> entries_of(Value children, std::string_view path) {
    limit_children(children, path);
    if (children.is(Type::text)) {
        return {table_of("type", children)};
    }
    for (Value& entry : children.items) {
        if (children.is(Type::list) && entry.is(Type::text)) {
            entry = table_of("type", entry);
        }
        if (!entry.is(Type::table)) {
            throw InputError(fmt::format("each entry of {} must be a table", path), entry.key_origin,
                             fmt::format("start each with [[{}]], in double brackets", path));
        }
        if (children.is(Type::table) && entry.find("name") == nullptr) {
            entry.put("name", Value::of_text(entry.key)).move_to(entry.key_origin);
        }
    }
    return std::move(children.items);
}

class Resolver {
public:
    Resolver(const Registry& registry, std::span<const Parameter> top_level)
        : registry_(&registry), top_level_(top_level) {}

    void resolve_table(Value& table, std::span<const Parameter> declared, const std::string& path,
                       const Entry* entry = nullptr) const {
        for (const Value& item : table.items) {
            if (find_parameter(declared, item.key) == nullptr) {
                refuse_key(item, declared, path, entry);
            }
        }
        Value preset = entry != nullptr ? preset_of(*entry) : Value{};
        preset.move_to(table.origin);

        std::vector<Value> resolved;
        for (const Parameter& parameter : declared) {
            const Value* inherited = preset.find(parameter.name());
            Value value = inherited != nullptr ? *inherited : fallback_of(parameter);
            value.move_to(table.origin);
            if (Value* given = table.find(parameter.name())) {
                value = std::move(*given);
            }
            value.key = parameter.name();
            value.help = parameter.help();
            resolve_value(value, parameter, join_path(path, value.key), inherited);
            resolved.push_back(std::move(value));
        }
        table.items = std::move(resolved);
    }

    void merge_children(Value& value, const Children& children, const std::string& path, const Value* inherited) const {
        std::vector<Value> entries = entries_of(value, path);
        std::set<std::string> taken;
        for (Value& entry : entries) {
            if (Value* name = entry.find("name")) {
                conform(*name, name_key, join_path(path, "name"));
                if (!taken.insert(name->text).second) {
                    throw InputError(fmt::format("two entries of {} are named '{}'", path, name->text), name->origin);
                }
            }
        }
        Value merged{.type = Type::list};
        for (const Value& entry : inherited != nullptr ? entries_of(*inherited, path) : std::vector<Value>{}) {
            taken.insert(merged.put(entry.find("name")->text, entry).key);
        }
        for (Value& entry : entries) {
            if (entry.find("name") == nullptr) {
                give_name(entry, children.kind, path, taken);
            }
            merge_entry(std::move(entry), merged, children.kind);
        }
        value.type = Type::list;
        value.items = std::move(merged.items);
    }

    void resolve_child(Value& value, const Child& child, const std::string& path) const {
        if (value.is(Type::text)) {
            value = table_of("type", value);
        }
        if (value.find("type") == nullptr) {
            value.put("type", Value::of_text(child.fallback)).move_to(value.origin);
        }
        resolve_component(value, child.kind, path);
    }

private:
    void resolve_value(Value& value, const Parameter& parameter, const std::string& path,
                       const Value* inherited) const {
        if (value.is(Type::unset)) {
            return;
        }
        conform(value, parameter, path);
        if (const auto* child = std::get_if<Child>(&parameter)) {
            resolve_child(value, *child, path);
        } else if (const auto* children = std::get_if<Children>(&parameter)) {
            resolve_children(value, *children, path, inherited);
        } else if (const auto* table = std::get_if<Table>(&parameter); table != nullptr && table->fields != nullptr) {
            resolve_table(value, table->fields(), path);
        } else if (const auto* tables = std::get_if<Tables>(&parameter)) {
            resolve_tables(value, tables->fields(), path);
        }
    }

    const Entry& entry_of(Value& table, std::string_view kind, const std::string& path) const {
        Value& type = *table.find("type");
        conform(type, type_key, join_path(path, "type"));
        return registry_->get(kind, type.text, type.origin);
    }

    void resolve_component(Value& table, std::string_view kind, const std::string& path) const {
        const Entry& entry = entry_of(table, kind, path);
        table.find("type")->text = entry.name;
        std::vector<Parameter> declared{type_key};
        std::ranges::copy(own_parameters(entry), std::back_inserter(declared));
        resolve_table(table, declared, path, &entry);
    }

    void resolve_tables(Value& tables, std::span<const Parameter> fields, const std::string& path) const {
        limit_children(tables, path);
        for (Value& table : tables.items) {
            require_plain_name(table.key, table.key_origin);
            if (!table.is(Type::table)) {
                table = table_of(fields.front().name(), table);
            }
            resolve_table(table, fields, join_path(path, table.key));
        }
    }

    void resolve_children(Value& value, const Children& children, const std::string& path,
                          const Value* inherited) const {
        merge_children(value, children, path, inherited);
        for (Value& entry : value.items) {
            resolve_component(entry, children.kind, join_path(path, entry.key));
        }
    }

    /// An entry with no name is a new one, and is called after its type: light, light2, light3.
    void give_name(Value& entry, std::string_view kind, const std::string& path, std::set<std::string>& taken) const {
        if (entry.find("type") == nullptr) {
            throw InputError(fmt::format("this {} has no type", kind), entry.origin, {},
                             fmt::format("See `brood list {}`.", kind));
        }
        const std::string stem = default_name(entry_of(entry, kind, path));
        std::string name = stem;
        for (std::size_t number = 2; !taken.insert(name).second; ++number) {
            name = stem + std::to_string(number);
        }
        entry.put("name", Value::of_text(name)).move_to(entry.origin);
    }

    static std::string default_name(const Entry& entry) {
        const Parameter* declared = find_parameter(entry.parameters, "name");
        const Value fallback = declared != nullptr ? fallback_of(*declared) : Value{};
        return fallback.is(Type::text) ? fallback.text : std::string(entry.name);
    }

    /// An entry changes the preset's entry of the same name and type, and otherwise stands by itself.
    static void merge_entry(Value entry, Value& merged, std::string_view kind) {
        const Value name = *entry.find("name");
        const Value* earlier = merged.find(name.text);
        if (earlier != nullptr && same_name(type_of(&entry, type_of(earlier, {})), type_of(earlier, {}))) {
            for (const Value& item : earlier->items) {
                if (entry.find(item.key) == nullptr) {
                    entry.put(item.key, item).move_to(entry.origin);
                }
            }
        }
        // One that is `from` a run will get its type there.
        if (entry.find("type") == nullptr && entry.find("from") == nullptr) {
            std::vector<std::string> names;
            std::ranges::transform(merged.items, std::back_inserter(names), &Value::key);
            throw InputError(
                fmt::format("there is no {} named '{}' to change, and a new one needs a type", kind, name.text),
                name.origin, names.empty() ? "" : did_you_mean(name.text, names),
                fmt::format("See `brood list {}`.", kind));
        }
        merged.put(name.text, std::move(entry));
    }

    [[noreturn]] void refuse_key(const Value& item, std::span<const Parameter> declared, const std::string& path,
                                 const Entry* entry) const {
        std::vector<std::string> names;
        for (const Parameter& parameter : declared) {
            names.emplace_back(parameter.name());
        }
        const std::optional<std::string> home = home_of(item.key, path);
        const std::string hint = home ? *home : did_you_mean(item.key, names);
        if (entry == nullptr) {
            const std::string owner = path.empty() ? "a config" : fmt::format("[{}]", path);
            throw InputError(fmt::format("{} has no key '{}'", owner, item.key), item.key_origin, hint,
                             "See `brood describe config`.");
        }
        throw InputError(fmt::format("{} '{}' has no parameter '{}'", entry->kind->name, entry->name, item.key),
                         item.key_origin, hint, advice_for(item.key, *entry));
    }

    /// A key of another top-level table is more likely misplaced than misspelt.
    [[nodiscard]] std::optional<std::string> home_of(std::string_view key, std::string_view path) const {
        for (const Parameter& table : top_level_) {
            const auto* child = std::get_if<Child>(&table);
            const auto* plain = std::get_if<Table>(&table);
            if (child == nullptr && plain == nullptr && same_name(table.name(), key)) {
                return "it belongs at the top, before any [table]";
            }
            const bool has_key =
                (plain != nullptr && find_parameter(plain->declared(), key) != nullptr) ||
                (child != nullptr &&
                 find_parameter(own_parameters(registry_->get(child->kind, child->fallback)), key) != nullptr);
            if (has_key && table.name() != path && path.find('.') == std::string_view::npos) {
                return fmt::format("it belongs in [{}]", table.name());
            }
        }
        return std::nullopt;
    }

    [[nodiscard]] std::string advice_for(std::string_view key, const Entry& entry) const {
        std::string see = fmt::format("See `brood describe {}/{}`.", entry.kind->name, entry.name);
        for (const Entry& other : registry_->entries()) {
            const Parameter* parameter = find_parameter(other.parameters, key);
            if (parameter != nullptr && other.kind->name == entry.kind->name) {
                return is_top_level(*parameter) ? fmt::format("[{}] is a table of its own. {}", parameter->name(), see)
                                                : fmt::format("It belongs to type = \"{}\". {}", other.name, see);
            }
        }
        return see;
    }

    static constexpr Text type_key{.name = "type", .help = "`brood list` shows the types."};
    static constexpr Name name_key{.help = "Signals and --set refer to an entry by its name."};

    const Registry* registry_;
    std::span<const Parameter> top_level_;
};

}  // namespace

std::string type_of(const Value* child, std::string_view fallback) {
    const Value* type = child != nullptr && child->is(Type::table) ? child->find("type") : child;
    return type != nullptr && type->is(Type::text) ? type->text : std::string(fallback);
}

std::vector<Parameter> own_parameters(const Entry& entry) {
    std::vector<Parameter> own = entry.parameters;
    std::erase_if(own, is_top_level);
    return own;
}

std::vector<Parameter> with_top_level_children(const Value& root, std::span<const Parameter> declared,
                                               const Registry& registry) {
    std::vector<Parameter> all;
    for (const Parameter& parameter : declared) {
        all.push_back(parameter);
        if (const auto* child = std::get_if<Child>(&parameter)) {
            // An unknown type keeps the usual tables, so that the error is about the type and not about them.
            const Entry* named = registry.find(child->kind, type_of(root.find(child->name), child->fallback));
            const Entry& entry = named != nullptr ? *named : registry.get(child->kind, child->fallback);
            std::ranges::copy_if(entry.parameters, std::back_inserter(all), is_top_level);
        }
    }
    return all;
}

void resolve(Value& root, std::span<const Parameter> declared, const Registry& registry) {
    const std::vector<Parameter> top_level = with_top_level_children(root, declared, registry);
    Resolver(registry, top_level).resolve_table(root, top_level, "");
}

void merge_children(Value& value, const Children& children, const Value& preset, const Registry& registry) {
    conform(value, children, children.name);
    Resolver(registry, {}).merge_children(value, children, std::string(children.name), preset.find(children.name));
}

void resolve_child(Value& value, const Child& child, const Registry& registry) {
    Resolver(registry, {}).resolve_child(value, child, std::string(child.name));
}

Value preset_of(const Entry& entry) {
    return parse_toml({.name = "its preset", .text = std::string(entry.preset)});
}

}  // namespace brood
