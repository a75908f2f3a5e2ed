#pragma once

#include "config/value.hpp"
#include "world/blueprint.hpp"

#include <filesystem>
#include <span>

namespace brood {

/// A path in a config is from the config's own folder, and one in a `--set` from the working folder.
std::filesystem::path path_in(const Value& text);

/// Makes a config name the copies of its files in a run's folder.
void refer_to_copies(Value& config, std::span<const InputFile> files);

void write_copies(const std::filesystem::path& folder, std::span<const InputFile> files);

}  // namespace brood
