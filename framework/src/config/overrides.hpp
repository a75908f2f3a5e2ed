#pragma once

#include "config/value.hpp"

#include <brood/parameter.hpp>
#include <brood/registry.hpp>

#include <span>
#include <string>
#include <vector>

namespace brood {

/// A new value for a dotted key.
struct Override {
    std::vector<std::string> keys;
    Value value;

    [[nodiscard]] bool sets_type() const;
};

std::vector<std::string> split_key(const std::string& dotted, const Origin& origin);

/// What a table of changes comes to: one for each key that holds no further table.
std::vector<Override> leaves_of(const Value& table);

/// The value at a dotted key of a resolved config, or null.
Value* find_key(Value& root, std::span<const std::string> keys);

/// Unset values are how a resolved config marks absent keys, and would look like given ones the second time.
void drop_unset(Value& value);

/// Reads the `KEY=VALUE` of a `--set`.
Override parse_override(const std::string& assignment);

/// Its key alone, in the canonical spelling.
std::string key_of(const std::string& assignment);

/// Whether a dotted key is a table's own, or of something inside it.
bool lies_within(std::string_view key, std::string_view table);

/// Changes a config that is not yet resolved. A change of a table's `type` empties the table, so such changes go first.
void apply_overrides(Value& root, std::vector<Override> changes, std::span<const Parameter> declared,
                     const Registry& registry);

}  // namespace brood
