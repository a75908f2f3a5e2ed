#include "study/groups.hpp"

#include "config/toml.hpp"
#include "run/config.hpp"
#include "run/folder.hpp"
#include "run/run_folder.hpp"
#include "study/study.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <map>
#include <set>

namespace brood {
namespace {

namespace fs = std::filesystem;

using Flat = std::map<std::string, std::string>;

bool has_name(const Value& entry) {
    return entry.find("name") != nullptr;
}

/// Which builds of its plugins a config was run with.
std::string builds_of(const Value& config) {
    const Value* checksums = config.find(keys::plugin_checksums.name);
    return checksums != nullptr ? to_inline_toml(*checksums) : "";
}

void flatten(const Value& table, const std::string& prefix, Flat& flat) {
    for (const Value& item : table.items) {
        if (item.is(Value::Type::table)) {
            flatten(item, prefix + item.key + ".", flat);
        } else if (!item.items.empty() && std::ranges::all_of(item.items, has_name)) {
            for (const Value& entry : item.items) {
                flatten(entry, fmt::format("{}{}.{}.", prefix, item.key, entry.find("name")->text), flat);
            }
        } else {
            flat[prefix + item.key] = item.is(Value::Type::text) ? item.text : to_inline_toml(item);
        }
    }
}

Flat flat_config(const Group& group) {
    Flat flat;
    flatten(group.config, "", flat);
    return flat;
}

class Finder {
public:
    explicit Finder(const Registry& registry) : registry_(&registry) {}

    void search(const fs::path& folder) {
        if (!is_experiment_folder(folder)) {
            search_below(folder);
            return;
        }
        const Value config = parse_toml(find_config(folder));
        if (config.find(keys::study.name) == nullptr) {
            add(folder, "", config, stop_in(config), builds_of(config));
            return;
        }
        const Value outline = study_outline(config);
        const Study study(outline, *registry_);
        // While a study is being extended, a run that has met only its old limits is unfinished.
        const auto shared_stop = [&](const Value& run) {
            Value table = *outline.find(keys::stop.name);
            return StopRule::read(Settings(table), is_online(run));
        };
        const bool stop_varies = std::ranges::any_of(
            study.factors(), [](const Factor& factor) { return factor.key.starts_with(keys::stop.name); });
        for (std::size_t setting = 0; setting < study.settings(); ++setting) {
            for (std::size_t run = setting; run < study.runs(); run += study.settings()) {
                const fs::path path = folder / study.folder(run);
                if (is_experiment_folder(path)) {
                    Value own = parse_toml(find_config(path));
                    const StopRule stop = stop_varies ? stop_in(own) : shared_stop(own);
                    // A study goes on with a rebuilt plugin only if its user has said that it computes the same.
                    const std::string builds = builds_of(own).empty() ? "" : builds_of(config);
                    add(path, study.title(setting), std::move(own), stop, builds);
                } else {
                    ++unfinished;
                }
            }
        }
    }

    std::vector<Group> groups;
    std::size_t unfinished = 0;
    std::size_t repeated = 0;
    bool has_rebuilds = false;

private:
    /// What names its folders and ends its runs, and needs no plugin.
    [[nodiscard]] Value study_outline(Value config) const {
        std::erase_if(config.items, [](const Value& item) {
            return item.key != keys::seed.name && item.key != keys::study.name && item.key != keys::stop.name;
        });
        return resolved(std::move(config), *registry_);
    }

    void search_below(const fs::path& folder) {
        std::error_code failure;
        std::set<fs::path> inside;
        for (const fs::directory_entry& entry : fs::directory_iterator(folder, failure)) {
            if (is_experiment_folder(entry)) {
                inside.insert(entry);
            }
        }
        if (inside.empty()) {
            throw InputError(fmt::format("'{}' is not a run, a study, or a folder of them", folder.string()), {},
                             failure ? failure.message() : "");
        }
        for (const fs::path& path : inside) {
            search(path);
        }
    }

    void add(const fs::path& folder, const std::string& title, Value config, const StopRule& stop,
             const std::string& builds) {
        const std::optional<RunRecord> record = finished_record(folder, stop);
        if (!record) {
            ++unfinished;
            return;
        }
        std::erase_if(config.items, [](const Value& item) { return is_circumstance(item.key); });
        const std::string text = to_toml(config);
        const auto [place, is_new] = places_.try_emplace(text + builds, groups.size());
        if (is_new) {
            has_rebuilds = !configs_.insert(text).second || has_rebuilds;
            groups.push_back({.title = title, .config = std::move(config)});
        }
        // The same seed twice is the same run twice, and would make any difference look surer than it is.
        if (seen_.emplace(place->second, record->seed).second) {
            groups[place->second].runs.push_back({folder, *record});
        } else {
            ++repeated;
        }
    }

    const Registry* registry_;
    std::map<std::string, std::size_t> places_;
    std::set<std::string> configs_;
    std::set<std::pair<std::size_t, std::uint64_t>> seen_;
};

/// Runs from outside a study go by what sets them apart, if that is short, and otherwise by a folder.
void name_loose_groups(std::vector<Group>& groups) {
    constexpr std::size_t most_keys = 3;
    const std::vector<std::string> keys = differing_keys(groups);
    for (Group& group : groups) {
        if (!group.title.empty()) {
            continue;
        }
        Flat flat = flat_config(group);
        std::vector<std::string> parts;
        for (const std::string& key : keys) {
            parts.push_back(fmt::format("{}={}", key, flat[key]));
        }
        group.title = !keys.empty() && keys.size() <= most_keys
                          ? fmt::format("{}", fmt::join(parts, ", "))
                          : group.runs.front().folder.string() + (group.runs.size() > 1 ? " etc." : "");
    }
}

/// Two studies may give one title to different settings.
void tell_namesakes_apart(std::vector<Group>& groups) {
    std::map<std::string, std::size_t> uses;
    for (const Group& group : groups) {
        ++uses[group.title];
    }
    for (Group& group : groups) {
        if (uses[group.title] > 1) {
            group.title =
                fmt::format("{}: {}", group.runs.front().folder.parent_path().parent_path().string(), group.title);
        }
    }
}

}  // namespace

std::vector<Group> find_groups(std::span<const std::string> folders, const Registry& registry,
                               std::vector<std::string>& notes) {
    Finder finder(registry);
    for (const std::string& folder : folders) {
        finder.search(folder);
    }
    if (finder.unfinished > 0) {
        notes.push_back(fmt::format("Unfinished runs left out: {}.", finder.unfinished));
    }
    if (finder.repeated > 0) {
        notes.push_back(
            fmt::format("Runs left out because they repeat another's config and seed: {}.", finder.repeated));
    }
    if (finder.has_rebuilds) {
        notes.emplace_back("Runs of one config with different builds of a plugin count as different settings.");
    }
    name_loose_groups(finder.groups);
    tell_namesakes_apart(finder.groups);
    return finder.groups;
}

std::vector<std::string> differing_keys(std::span<const Group> groups) {
    const Flat first = groups.empty() ? Flat{} : flat_config(groups.front());
    std::set<std::string> keys;
    for (const Group& group : groups) {
        std::vector<std::pair<std::string, std::string>> unshared;
        std::ranges::set_symmetric_difference(first, flat_config(group), std::back_inserter(unshared));
        for (const auto& [key, value] : unshared) {
            keys.insert(key);
        }
    }
    return {keys.begin(), keys.end()};
}

}  // namespace brood
