#pragma once

#include <brood/registry.hpp>

#include <span>
#include <string>

namespace brood {

/// The data of a page about all the runs in some folders.
std::string comparison_data(std::span<const std::string> folders, const Registry& registry);

}  // namespace brood
