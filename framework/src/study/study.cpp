#include "study/study.hpp"
#include "world/input_files.hpp"

#include "config/overrides.hpp"
#include "config/toml.hpp"
#include "run/config.hpp"
#include "run/experiment.hpp"
#include "run/imports.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cctype>
#include <set>

namespace brood {
namespace {

/// The last part of a key, or all of it if that says too little or is not unique.
std::string short_name(const Factor& factor, const std::vector<Factor>& all) {
    const auto last_part = [](const std::string& key) { return key.substr(key.rfind('.') + 1); };
    const std::string key = factor.key.ends_with(".type") ? factor.key.substr(0, factor.key.rfind('.')) : factor.key;
    const auto namesakes =
        std::ranges::count_if(all, [&](const Factor& other) { return last_part(other.key) == last_part(key); });
    return namesakes > 1 || std::isdigit(static_cast<unsigned char>(last_part(key)[0])) != 0 ? factor.key
                                                                                             : last_part(key);
}

/// Letters, digits and a few harmless marks, which mean nothing to a file system or a shell.
std::string fit_for_folder(const std::string& text) {
    constexpr std::size_t longest = 60;
    std::string name;
    for (const unsigned char letter : text) {
        const bool is_point =
            letter == '.' && !name.empty() && std::isdigit(static_cast<unsigned char>(name.back())) != 0;
        if (std::isalnum(letter) != 0 || letter == '_' || is_point) {
            name += static_cast<char>(letter);
        } else if (!name.empty() && name.back() != '-') {
            name += '-';
        }
    }
    name.resize(std::min(name.size(), longest));
    return name.substr(0, name.find_last_not_of("-.") + 1);
}

}  // namespace

bool is_study(const Value& config) {
    return config.find(keys::study.name)->is(Value::Type::table);
}

Study::Study(Value config, const Registry& registry)
    : config_(std::move(config)),
      registry_(&registry),
      factors_(read_factors(*config_.find(keys::study.name))),
      seeds_(Settings(*config_.find(keys::study.name)).count(keys::seeds)) {
    for (const Factor& factor : factors_) {
        settings_ *= factor.values.size();
        if (settings_ > max_settings) {
            throw InputError(fmt::format("the study has more than {} settings", max_settings), factor.origin);
        }
    }
    if (runs() > max_runs) {
        throw InputError(fmt::format("the study has {} runs, and the limit is {}", runs(), max_runs),
                         config_.find(keys::study.name)->origin);
    }
}

std::int64_t Study::seed_of(std::size_t run) const {
    return config_.find(keys::seed.name)->integer + static_cast<std::int64_t>(run / settings_);
}

/// The last factor changes fastest.
std::vector<std::size_t> Study::levels(std::size_t setting) const {
    std::vector<std::size_t> indices(factors_.size());
    for (std::size_t factor = factors_.size(); factor-- > 0;) {
        indices[factor] = setting % factors_[factor].values.size();
        setting /= factors_[factor].values.size();
    }
    return indices;
}

std::vector<std::string> Study::labels(std::size_t setting) const {
    std::vector<std::string> texts;
    for (const std::size_t level : levels(setting)) {
        texts.push_back(factors_[texts.size()].labels[level]);
    }
    return texts;
}

std::string Study::title(std::size_t setting) const {
    std::vector<std::string> parts;
    for (const std::string& label : labels(setting)) {
        parts.push_back(fmt::format("{}={}", short_name(factors_[parts.size()], factors_), label));
    }
    return parts.empty() ? "all" : fmt::format("{}", fmt::join(parts, ", "));
}

std::filesystem::path Study::folder(std::size_t run) const {
    // The number keeps apart settings whose names come out alike.
    const std::size_t digits = std::to_string(settings_).size();
    const std::string name =
        fmt::format("{:0{}}-{}", setting_of(run) + 1, digits, fit_for_folder(title(setting_of(run))));
    return std::filesystem::path(name) / fmt::format("seed-{}", seed_of(run));
}

Value Study::config(std::size_t run) const {
    Value config{.type = Value::Type::table, .origin = config_.origin};
    std::ranges::copy_if(config_.items, std::back_inserter(config.items),
                         [](const Value& item) { return item.key != keys::study.name; });

    config.put(keys::seed.name, Value::of_integer(seed_of(run)));

    std::vector<Override> changes;
    for (const std::size_t level : levels(setting_of(run))) {
        const Factor& factor = factors_[changes.size()];
        changes.push_back({.keys = split_key(factor.key, factor.origin), .value = factor.values[level]});
    }
    // A whole table must be in place before a key inside it is varied.
    std::ranges::stable_sort(changes, {}, [](const Override& change) { return change.keys.size(); });
    return changed(std::move(config), changes, *registry_);
}

StopRule Study::stop(std::size_t setting) const {
    Value resolved_config = config(setting);
    return StopRule::read(Settings(*resolved_config.find(keys::stop.name)), is_online(resolved_config));
}

std::string Study::text() const {
    Value stored = config_;
    refer_to_copies(stored, files_);
    Value& study = *stored.find(keys::study.name);
    for (const Factor& factor : factors_) {
        // Labels name the folders, so they must not follow the paths.
        if (anchor_imports(*study.find(keys::vary.name)->find(factor.key))) {
            Value& labels = study.find(keys::labels.name)->put(factor.key, {.type = Value::Type::list});
            std::ranges::transform(factor.labels, std::back_inserter(labels.items), Value::of_text);
        }
    }
    return to_toml(stored);
}

void Study::validate() {
    std::set<std::string> plugins;
    for (std::size_t setting = 0; setting < settings_; ++setting) {
        try {
            const Experiment experiment(config(setting), *registry_);
            memory_per_run_ = std::max(memory_per_run_, experiment.blueprint.memory_claimed);
            plugins.insert(experiment.plugins.begin(), experiment.plugins.end());
            const auto is_new = [&](const InputFile& file) {
                return std::ranges::count(files_, file.given, &InputFile::given) == 0;
            };
            std::ranges::copy_if(experiment.blueprint.files, std::back_inserter(files_), is_new);
        } catch (const InputError& error) {
            throw factors_.empty() ? error : error.with_note(fmt::format("This is in the setting {}.", title(setting)));
        }
    }
    list_plugins(config_, {plugins.begin(), plugins.end()}, *registry_);
}

}  // namespace brood
