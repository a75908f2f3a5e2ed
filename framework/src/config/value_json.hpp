#pragma once

#include "config/value.hpp"

#include <nlohmann/json_fwd.hpp>

namespace brood {

/// A table leaves out its unset values.
nlohmann::ordered_json json_of(const Value& value);

}  // namespace brood
