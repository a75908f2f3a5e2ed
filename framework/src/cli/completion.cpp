#include "cli/commands.hpp"
#include "run/config.hpp"
#include "system/embedded.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace brood {
namespace {

using Words = std::vector<std::string>;

Words shipped_names() {
    Words names;
    for (const ShippedConfig& config : shipped_configs()) {
        names.emplace_back(config.name);
    }
    return names;
}

void add_keys(const Value& table, const std::string& prefix, Words& keys) {
    for (const Value& item : table.items) {
        const bool has_named_items = !item.items.empty() && !item.items.front().key.empty();
        if (has_named_items) {
            add_keys(item, prefix + item.key + ".", keys);
        } else {
            keys.push_back(prefix + item.key + "=");
        }
    }
}

/// The keys of the config on the command line, or of the defaults if that cannot be read.
Words settable_keys(const std::string& config, const Registry& registry) {
    Words keys;
    try {
        add_keys(load_config(find_config(config), {}, registry), "", keys);
    } catch (const InputError&) {
        add_keys(load_config({}, {}, registry), "", keys);
    }
    return keys;
}

Words subjects_of(const std::string& command, const Registry& registry) {
    Words words = registry.kinds();
    if (command == "describe") {
        words = shipped_names();
        for (const Entry& entry : registry.entries()) {
            words.push_back(fmt::format("{}/{}", entry.kind->name, entry.name));
        }
    } else if (command == "new") {
        words.emplace_back("experiment");
    } else if (command == "docs") {
        words.insert(words.end(), {"schema", "man", "index", "config"});
    } else if (command == "analyse") {
        words.assign(common_analyses.begin(), common_analyses.end());
    } else if (command == "list") {
        words.emplace_back("configs");
    } else {
        words = command == "run" || command == "eval" || command == "check" ? shipped_names() : Words{};
    }
    return words;
}

Words candidates(const Words& words) {
    // Pressing Tab must not run a plugin's code, so only the built-in components are offered.
    const Registry registry = built_in_components();
    const std::vector<CommandHelp> commands = command_help();
    const auto command = std::ranges::find(commands, words.front(), &CommandHelp::name);
    Words found;
    if (words.size() == 1 || command == commands.end()) {
        std::ranges::transform(commands, std::back_inserter(found), &CommandHelp::name);
        return found;
    }
    const std::string& before = words[words.size() - 2];
    if (before == "--set") {
        return settable_keys(words[1], registry);
    }
    if (words.back().starts_with('-')) {
        std::ranges::transform(command->arguments, std::back_inserter(found), &CommandHelp::Argument::name);
        return found;
    }
    if (before == "--from") {
        return shipped_names();
    }
    return words.size() == 2 ? subjects_of(command->name, registry) : found;
}

}  // namespace

std::string completions(const std::vector<std::string>& words) {
    std::string lines;
    for (const std::string& word : words.empty() ? Words{} : candidates(words)) {
        if (word.starts_with(words.back())) {
            lines += word + "\n";
        }
    }
    return lines;
}

}  // namespace brood
