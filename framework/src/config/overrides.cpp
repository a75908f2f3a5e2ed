#include "config/overrides.hpp"

#include "config/parameter.hpp"
#include "config/resolve.hpp"
#include "config/toml.hpp"

#include <brood/names.hpp>

#include <fmt/core.h>
#include <boost/algorithm/string/classification.hpp>
#include <boost/algorithm/string/split.hpp>
#include <boost/algorithm/string/trim.hpp>

#include <algorithm>
#include <charconv>
#include <utility>

namespace brood {
namespace {

using Type = Value::Type;

/// People type `.5` in a shell, which TOML does not allow.
Value number_or_word(const std::string& text) {
    double number = 0;
    const char* end = text.data() + text.size();
    const std::from_chars_result parsed = std::from_chars(text.data(), end, number);
    return parsed.ec == std::errc{} && parsed.ptr == end ? Value::of_real(number) : Value::of_text(text);
}

Value parse_value(const std::string& text, const Origin& origin) {
    if (std::optional<Value> value = parse_toml_value(text)) {
        return *value;
    }
    if (text.find_first_of("[{\"'") == 0) {
        throw InputError("this is not a TOML value", origin, {},
                         R"(Quote it for the shell, and quote words inside it: --set 'controller.inputs=["light"]')");
    }
    return number_or_word(text);
}

/// Walks down a config beside its declarations, which know the types that the config leaves unsaid.
class Cursor {
public:
    Cursor(Value& root, std::span<const Parameter> declared, const Registry& registry)
        : value_(&root), declared_(with_top_level_children(root, declared, registry)), registry_(&registry) {}

    void descend(const std::string& key, const Origin& origin) {
        const std::vector<Parameter> declared = std::exchange(declared_, {});
        const Parameter* parameter = find_parameter(declared, key);
        const std::vector<Parameter> fields = std::exchange(fields_, {});
        Value preset = std::exchange(preset_, {});
        preset.move_to(origin);
        if (parameter != nullptr && value_->is(Type::table) && value_->find(key) == nullptr) {
            const Value* inherited = preset.find(key);
            const Value fallback = inherited != nullptr ? *inherited : fallback_of(*parameter);
            value_->put(key, fallback.is(Type::unset) ? empty_table(origin) : fallback).move_to(origin);
        }
        value_ = &slot(key, origin);
        default_type_ = {};

        if (const auto* child = std::get_if<Child>(parameter)) {
            expand_short_form("type");
            default_type_ = child->fallback;
            if (const Entry* entry = registry_->find(child->kind, type_of(value_, default_type_))) {
                declared_ = entry->parameters;
                preset_ = preset_of(*entry);
            }
        } else if (const auto* children = std::get_if<Children>(parameter)) {
            // Entries then have the names and places that `brood check` shows.
            merge_children(*value_, *children, preset, *registry_);
        } else if (const auto* tables = std::get_if<Tables>(parameter)) {
            fields_ = tables->fields();
        } else if (const auto* table = std::get_if<Table>(parameter)) {
            declared_ = table->declared();
        } else if (!fields.empty()) {
            expand_short_form(fields.front().name());
            declared_ = fields;
        }
    }

    void assign(const Override& change) {
        const std::string old_type = type_of(value_, default_type_);
        if (change.sets_type() && !old_type.empty() && !same_name(old_type, change.value.text)) {
            std::erase_if(value_->items, [](const Value& item) { return !same_name(item.key, "name"); });
        }
        Value& target = slot(change.keys.back(), change.value.key_origin);
        const std::string key = target.key;
        target = change.value;
        target.key = key;
        if (value_->is(Type::list) && !key.empty()) {
            keep_name(target);
        }
    }

private:
    /// A whole entry that replaces a named one takes its name.
    static void keep_name(Value& entry) {
        entry = entry.is(Type::text) ? table_of("type", entry) : entry;
        if (entry.is(Type::table) && entry.find("name") == nullptr) {
            entry.put("name", Value::of_text(entry.key)).move_to(entry.origin);
        }
    }

    void expand_short_form(std::string_view key) {
        if (value_->is(Type::text)) {
            *value_ = table_of(key, *value_);
        }
    }

    Value& slot(const std::string& key, const Origin& origin) {
        if (value_->is(Type::list)) {
            return list_slot(key, origin);
        }
        if (!value_->is(Type::table)) {
            throw InputError(fmt::format("'{}' is not a table, so it has no key '{}'", value_->key, key), origin);
        }
        Value* found = value_->find(key);  // NOLINT(misc-const-correctness): it is returned to be changed.
        return found != nullptr ? *found : value_->put(key, empty_table(origin));
    }

    /// An item of a list goes by its index or its name.
    Value& list_slot(const std::string& key, const Origin& origin) {
        std::vector<Value>& items = value_->items;
        if (key.find_first_not_of("0123456789") == std::string::npos) {
            const Value index = number_or_word(key);
            if (!index.is_number() || index.real >= static_cast<double>(items.size())) {
                throw InputError(fmt::format("'{}' has {} items, so it has no item {}", value_->key, items.size(), key),
                                 origin, "items count from 0");
            }
            return items[static_cast<std::size_t>(index.real)];
        }
        for (Value& item : items) {
            if (const Value* name = item.find("name"); name != nullptr && same_name(name->text, key)) {
                return item;
            }
        }
        Value& added = items.emplace_back(empty_table(origin));
        added.key = key;
        added.put("name", Value::of_text(key)).move_to(origin);
        return added;
    }

    static Value empty_table(const Origin& origin) {
        return {.type = Type::table, .origin = origin, .key_origin = origin};
    }

    Value* value_;
    std::vector<Parameter> declared_;
    Value preset_;
    std::string_view default_type_;
    std::vector<Parameter> fields_;  ///< Of each item of the current table, if those are tables under users' names.
    const Registry* registry_;
};

}  // namespace

bool Override::sets_type() const {
    return same_name(keys.back(), "type");
}

std::vector<std::string> split_key(const std::string& dotted, const Origin& origin) {
    std::vector<std::string> keys;
    boost::split(keys, boost::trim_copy(dotted), boost::is_any_of("."));
    if (std::ranges::any_of(keys, &std::string::empty)) {
        throw InputError("a part of this key is empty", origin, "a key looks like searcher.population");
    }
    if (keys.size() > max_config_nesting) {
        throw InputError(fmt::format("the key is nested more than {} deep", max_config_nesting), origin);
    }
    return keys;
}

std::vector<Override> leaves_of(const Value& table) {
    std::vector<Override> leaves;
    for (const Value& item : table.items) {
        const bool has_more = item.is(Type::table) && !item.items.empty();
        for (Override& leaf : has_more ? leaves_of(item) : std::vector<Override>{{.keys = {}, .value = item}}) {
            leaf.keys.insert(leaf.keys.begin(), item.key);
            leaves.push_back(std::move(leaf));
        }
    }
    return leaves;
}

Value* find_key(Value& root, std::span<const std::string> keys) {
    if (keys.empty()) {
        return &root;
    }
    Value* next = root.find(keys.front());
    for (std::size_t index = 0; root.is(Type::list) && index < root.items.size(); ++index) {
        next = keys.front() == std::to_string(index) ? &root.items[index] : next;
    }
    return next == nullptr ? nullptr : find_key(*next, keys.subspan(1));
}

void drop_unset(Value& value) {
    std::erase_if(value.items, [](const Value& item) { return item.is(Type::unset); });
    std::ranges::for_each(value.items, drop_unset);
}

Override parse_override(const std::string& assignment) {
    const auto source = std::make_shared<const Source>(Source{.name = "--set", .text = assignment});
    const std::size_t equals = assignment.find('=');
    const Origin key_origin{.source = source, .line = 1, .column = 1, .length = equals};
    if (equals == std::string::npos) {
        throw InputError("--set takes KEY=VALUE", key_origin, "such as searcher.population=50");
    }
    const Origin origin{.source = source, .line = 1, .column = equals + 2, .length = assignment.size()};
    Override result{.keys = split_key(assignment.substr(0, equals), key_origin),
                    .value = parse_value(boost::trim_copy(assignment.substr(equals + 1)), origin)};
    result.value.move_to(origin);
    result.value.key_origin = key_origin;
    return result;
}

std::string key_of(const std::string& assignment) {
    return canonical(boost::trim_copy(assignment.substr(0, assignment.find('='))));
}

bool lies_within(std::string_view key, std::string_view table) {
    return (canonical(key) + ".").starts_with(canonical(table) + ".");
}

void apply_overrides(Value& root, std::vector<Override> changes, std::span<const Parameter> declared,
                     const Registry& registry) {
    const auto turn = [](const Override& change) {
        return change.sets_type() ? change.keys.size() : max_config_nesting + 1;
    };
    std::ranges::stable_sort(changes, {}, turn);

    for (const Override& change : changes) {
        Cursor cursor(root, declared, registry);
        for (const std::string& key : std::span(change.keys).first(change.keys.size() - 1)) {
            cursor.descend(key, change.value.key_origin);
        }
        cursor.assign(change);
    }
}

}  // namespace brood
