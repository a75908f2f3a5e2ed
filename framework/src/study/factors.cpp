#include "study/factors.hpp"

#include "config/overrides.hpp"
#include "config/toml.hpp"
#include "run/config.hpp"

#include <brood/names.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <set>

namespace brood {
namespace {

using Type = Value::Type;

/// `"a.b" = [...]` and `a.b = [...]` are different TOML, but mean the same here.
void flatten(const Value& table, const std::string& prefix, Value& flat) {
    for (const Value& item : table.items) {
        const std::string key = prefix + canonical(item.key);
        if (item.is(Type::table)) {
            flatten(item, key + ".", flat);
            continue;
        }
        if (!item.is(Type::list) || item.items.empty()) {
            throw InputError(fmt::format("'{}' needs a list with at least one item", key), item.origin);
        }
        if (const Value* earlier = flat.find(key); earlier != nullptr && earlier->origin.source == item.origin.source) {
            throw InputError(fmt::format("'{}' is given twice", key), item.key_origin);
        }
        flat.put(key, item);
    }
}

Value& flattened(Value& table) {
    Value flat{.type = Type::table};
    flatten(table, "", flat);
    // TOML's nesting groups keys, and the user's own order is the better one for columns.
    const auto line = [](const Value& item) {
        return item.origin.source && item.origin.source->name != "--set" ? item.origin.line : ~std::size_t{0};
    };
    std::ranges::stable_sort(flat.items, {}, line);
    table.items = std::move(flat.items);
    return table;
}

std::string as_label(const Value& value) {
    const bool is_just_type = value.is(Type::table) && value.items.size() == 1 && value.find("type") != nullptr;
    const Value& shown = is_just_type ? value.items.front() : value;
    return shown.is(Type::text) ? shown.text : to_inline_toml(shown);
}

Factor read_factor(const Value& list, const Value* labels) {
    if (lies_within(list.key, keys::seed.name) || lies_within(list.key, keys::study.name)) {
        throw InputError(fmt::format("a study cannot vary '{}'", list.key), list.key_origin,
                         "study.seeds says how many seeds to run");
    }
    if (labels != nullptr && labels->items.size() != list.items.size()) {
        throw InputError(
            fmt::format("'{}' has {} values but {} labels", list.key, list.items.size(), labels->items.size()),
            labels->origin);
    }
    Factor factor{.key = list.key, .values = list.items, .labels = {}, .origin = list.key_origin};
    std::set<std::string> seen;
    for (Value& value : factor.values) {
        const Value* own = value.is(Type::table) ? value.find("label") : nullptr;
        const Value* given = labels != nullptr ? &labels->items[factor.labels.size()] : own;
        factor.labels.push_back(as_label(given != nullptr ? *given : value));
        if (!seen.insert(factor.labels.back()).second) {
            throw InputError(fmt::format("'{}' lists '{}' twice", list.key, factor.labels.back()), value.origin);
        }
        std::erase_if(value.items, [](const Value& item) { return same_name(item.key, "label"); });
        value.key_origin = list.key_origin;
    }
    return factor;
}

}  // namespace

std::vector<Factor> read_factors(Value& study) {
    const Value& vary = flattened(*study.find(keys::vary.name));
    const Value& labels = flattened(*study.find(keys::labels.name));
    std::vector<Factor> factors;
    std::vector<std::string> varied;
    for (const Value& list : vary.items) {
        factors.push_back(read_factor(list, labels.find(list.key)));
        varied.push_back(list.key);
    }
    for (const Value& list : labels.items) {
        if (vary.find(list.key) == nullptr) {
            throw InputError(fmt::format("'{}' has labels, but is not varied", list.key), list.key_origin,
                             did_you_mean(list.key, varied));
        }
    }
    return factors;
}

void refuse_overridden(const std::vector<std::string>& assignments, const std::vector<Factor>& factors) {
    for (const std::string& assignment : assignments) {
        const std::string key = key_of(assignment);
        for (const Factor& factor : factors) {
            // Another type empties its whole table.
            const std::string replaced =
                factor.key.ends_with(".type") ? factor.key.substr(0, factor.key.rfind('.')) : factor.key;
            if (lies_within(key, replaced)) {
                throw InputError(
                    fmt::format("--set {} would be undone, because the study varies '{}'", key, factor.key),
                    factor.origin, fmt::format("use --set 'study.vary.{}=[...]'", key));
            }
        }
    }
}

}  // namespace brood
