#pragma once

#include "config/value.hpp"

#include <brood/registry.hpp>

#include <string_view>

namespace brood {

/// The table of a controller's part, at any depth; or null.
Value* find_part(Value& controller, std::string_view name);

/// Replaces each controller that has the key `from` by that run's, with its champion as weights.
void import_controllers(Value& config, const Registry& registry);

/// Makes the path of each `from` within a value absolute, so that it holds from any folder. False if there was none.
bool anchor_imports(Value& value);

}  // namespace brood
