#pragma once

#include "config/value.hpp"
#include "run/json.hpp"

#include <brood/registry.hpp>

#include <filesystem>
#include <span>
#include <string>
#include <vector>

namespace brood {

struct FinishedRun {
    std::filesystem::path folder;
    RunRecord record;
};

/// Runs that differ only in their seed, and not in the builds of their plugins.
struct Group {
    std::string title;
    Value config;  ///< As stored, without the seed.
    std::vector<FinishedRun> runs{};
};

/// Finds the finished runs in folders of runs and of studies, and groups them. It builds no component, so it needs no
/// plugin. What it leaves out goes into `notes`.
std::vector<Group> find_groups(std::span<const std::string> folders, const Registry& registry,
                               std::vector<std::string>& notes);

/// The dotted keys in which the groups' configs differ.
std::vector<std::string> differing_keys(std::span<const Group> groups);

}  // namespace brood
