#include "run/config.hpp"
#include "run/imports.hpp"

#include "config/overrides.hpp"
#include "config/resolve.hpp"
#include "config/toml.hpp"
#include "run/folder.hpp"
#include "system/embedded.hpp"
#include "system/files.hpp"
#include "system/text.hpp"

#include <brood/names.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>
#include <utility>
#include <vector>

namespace brood {

namespace {

Source source_of(const ShippedConfig& shipped) {
    return {.name = fmt::format("{} (shipped)", shipped.name), .text = std::string(shipped.text)};
}

/// The options that would load the plugins that a config lists and the registry lacks.
std::string missing_plugins(const Value* listed, const Registry& registry) {
    std::string options;
    for (const Value& plugin : listed != nullptr ? listed->items : std::vector<Value>{}) {
        if (std::ranges::count(registry.entries(), plugin.text, &Entry::plugin) == 0) {
            options += " --plugin " + quoted_for_shell(plugin.text);
        }
    }
    return options;
}

Source find_base(const Value& base, const std::filesystem::path& user) {
    if (!base.is(Value::Type::text)) {
        throw InputError("base must be the name of a shipped config, or a path", base.origin);
    }
    for (const ShippedConfig& shipped : shipped_configs()) {
        if (same_name(shipped.name, base.text)) {
            return source_of(shipped);
        }
    }
    const std::filesystem::path path = user.parent_path() / base.text;
    if (std::error_code ignored; !std::filesystem::exists(path, ignored)) {
        throw InputError(fmt::format("there is no shipped config '{}', and no file '{}'", base.text, path.string()),
                         base.origin, {}, "See `brood list configs`.");
    }
    return find_config(path.string());
}

/// A config with its base, and that one's, filled in.
Value parse_with_bases(Source source, const Registry& registry, std::size_t depth = 0) {
    constexpr std::size_t most_bases = 16;
    const std::filesystem::path path = source.name;
    Value own = parse_toml(std::move(source));
    const Value* base = own.find(keys::base.name);
    if (base == nullptr) {
        return own;
    }
    if (depth == most_bases) {
        throw InputError(fmt::format("the bases go round in a circle, or more than {} deep", most_bases), base->origin);
    }
    Value config = parse_with_bases(find_base(*base, path), registry, depth + 1);
    std::vector<Override> changes = leaves_of(own);
    std::erase_if(changes, [](const Override& change) { return same_name(change.keys[0], keys::base.name); });
    apply_overrides(config, changes, keys::all(), registry);
    return config;
}

}  // namespace

Source find_config(const std::string& path_or_name) {
    const std::filesystem::path path = path_or_name;
    std::error_code ignored;
    const bool is_file = std::filesystem::exists(path, ignored) && !std::filesystem::is_directory(path, ignored);
    if (is_experiment_folder(path)) {
        return find_config((path / files::config).string());
    }
    if (is_file || path.has_parent_path()) {
        return {.name = path_or_name, .text = read_file(path, max_config_bytes)};
    }
    std::vector<std::string> names;
    for (const ShippedConfig& shipped : shipped_configs()) {
        if (same_name(shipped.name, path_or_name)) {
            return source_of(shipped);
        }
        names.emplace_back(shipped.name);
    }
    for (const auto& entry : std::filesystem::directory_iterator(".", ignored)) {
        if (entry.path().extension() == ".toml") {
            names.push_back(entry.path().filename().string());
        }
    }
    throw InputError(fmt::format("there is no file or shipped config '{}'", path_or_name), {},
                     did_you_mean(path_or_name, names), "See `brood list configs`.");
}

bool is_online(const Value& config) {
    const auto has = [&](const Child& key) {
        const Value* table = config.find(key.name);
        return table != nullptr && !table->is(Value::Type::unset);
    };
    return has(keys::learner) && !has(keys::searcher);
}

Value resolved(Value config, const Registry& registry) {
    if (const Value* base = config.find(keys::base.name); base != nullptr && !base->is(Value::Type::unset)) {
        throw InputError("base can only be given in a file", base->origin);
    }
    if (is_online(config)) {
        config.put(keys::searcher.name, {});
    }
    import_controllers(config, registry);
    const std::string options = missing_plugins(config.find(keys::plugins.name), registry);
    try {
        resolve(config, keys::all(), registry);
    } catch (const UnknownType& error) {
        if (options.empty()) {
            throw;
        }
        throw error.with_note(
            fmt::format("This config lists plugins that are not loaded. If you trust them, add:{}", options));
    }
    return config;
}

Value changed(Value config, const std::vector<Override>& changes, const Registry& registry) {
    drop_unset(config);
    apply_overrides(config, changes, keys::all(), registry);
    return resolved(std::move(config), registry);
}

Value load_config(Source source, std::span<const std::string> overrides, const Registry& registry) {
    Value config = parse_with_bases(std::move(source), registry);
    std::vector<Override> changes;
    std::ranges::transform(overrides, std::back_inserter(changes), parse_override);
    apply_overrides(config, changes, keys::all(), registry);
    return resolved(std::move(config), registry);
}

bool same_experiment(const std::string& first, const std::string& second, const Registry& registry) {
    const auto essence = [&](const std::string& text) {
        Value config = load_config({.name = "a stored config", .text = text}, {}, registry);
        std::erase_if(config.items,
                      [](const Value& item) { return item.key == keys::stop.name || is_circumstance(item.key); });
        return to_toml(config);
    };
    return first == second || essence(first) == essence(second);
}

void list_plugins(Value& config, const std::vector<std::string>& plugins, const Registry& registry) {
    Value paths{.type = plugins.empty() ? Value::Type::unset : Value::Type::list};
    Value checksums = paths;
    for (const std::string& plugin : plugins) {
        paths.items.push_back(Value::of_text(plugin));
        checksums.items.push_back(
            Value::of_text(std::ranges::find(registry.entries(), plugin, &Entry::plugin)->plugin_checksum));
    }
    config.put(keys::plugins.name, paths);
    config.put(keys::plugin_checksums.name, checksums);
}

bool has_same_plugins(const Value& config, const Registry& registry) {
    const Value* checksums = config.find(keys::plugin_checksums.name);
    return checksums == nullptr || std::ranges::all_of(checksums->items, [&](const Value& checksum) {
               return std::ranges::count(registry.entries(), checksum.text, &Entry::plugin_checksum) > 0;
           });
}

void require_same_plugins(const Value& config, const Registry& registry) {
    if (!has_same_plugins(config, registry)) {
        throw InputError("a plugin has changed since this was run, so its results could change halfway",
                         config.find(keys::plugin_checksums.name)->origin,
                         "if the plugin still computes the same, delete this line");
    }
}

bool is_circumstance(std::string_view key) {
    return key == keys::seed.name || key == keys::plugins.name || key == keys::plugin_checksums.name ||
           key == keys::trained.name;
}

StopRule stop_in(const Value& config) {
    StopRule rule;
    const Value* table = config.find(keys::stop.name);
    for (const Value& limit : table != nullptr ? table->items : std::vector<Value>{}) {
        rule.limits[limit.key] = limit.real;
    }
    return rule;
}

}  // namespace brood
