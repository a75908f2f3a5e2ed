// `brood list` and `brood describe`, which print what the components declare.

#include "cli/commands.hpp"
#include "config/parameter.hpp"
#include "config/resolve.hpp"
#include "config/toml.hpp"
#include "run/config.hpp"
#include "system/embedded.hpp"
#include "system/text.hpp"

#include <brood/names.hpp>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <map>

namespace brood {
namespace {

constexpr std::string_view config_kind = "config";

bool names_kind(std::string_view typed, std::string_view singular) {
    return !singular.empty() && (same_name(typed, singular) || same_name(typed, fmt::format("{}s", singular)));
}

bool is_of(const Entry& entry, std::string_view kind) {
    return kind.empty() || names_kind(kind, entry.kind->name) || names_kind(kind, entry.kind->family);
}

std::string plugin_note(const Entry& entry) {
    return entry.plugin.empty() ? "" : fmt::format(" (from {})", entry.plugin);
}

std::string list_components(const Registry& registry, std::string_view kind) {
    std::map<std::string, TextTable> sections;
    for (const Entry& entry : registry.entries()) {
        if (is_of(entry, kind)) {
            const std::string heading = fmt::format("{}: {}\n", entry.kind->name, entry.kind->summary);
            sections[heading].push_back({std::string(entry.name), std::string(entry.summary) + plugin_note(entry)});
        }
    }
    std::string text;
    for (const auto& [heading, rows] : sections) {
        text += heading + aligned(rows, "  ") + "\n";
    }
    return text;
}

std::string list_configs() {
    TextTable rows;
    for (const ShippedConfig& config : shipped_configs()) {
        rows.push_back({std::string(config.name), std::string(config.summary)});
    }
    return "config: Experiments that come with brood; run one by its name.\n" + aligned(rows, "  ") + "\n";
}

[[noreturn]] void refuse_kind(const Registry& registry, std::string_view kind) {
    std::vector<std::string> kinds = registry.kinds();
    kinds.emplace_back(config_kind);
    throw InputError(fmt::format("there is no kind '{}'", kind), {}, did_you_mean(kind, kinds));
}

std::string describe_parameters(std::span<const Parameter> declared, const Value& preset, const std::string& prefix) {
    std::string text;
    for (const Parameter& parameter : declared) {
        const Value* inherited = preset.find(parameter.name());
        const Value fallback = inherited != nullptr ? *inherited : fallback_of(parameter);
        const auto* child = std::get_if<Child>(&parameter);
        const std::string key = prefix + std::string(parameter.name());
        if (child != nullptr && child->top_level) {
            text += fmt::format("  [{}] type = {}\n", key, to_inline_toml(fallback));
        } else {
            text += fmt::format("  {} {}\n", key,
                                fallback.is(Value::Type::unset) ? "(unset)" : "= " + to_inline_toml(fallback));
        }
        text += fmt::format("      {}\n      Takes {}.\n", parameter.help(), expectation(parameter));
        if (const auto* table = std::get_if<Table>(&parameter)) {
            text += describe_parameters(table->declared(), {}, key + ".");
        } else if (const auto* tables = std::get_if<Tables>(&parameter)) {
            text += describe_parameters(tables->fields(), {}, key + ".NAME.");
        }
    }
    return text;
}

std::string_view role_text(Signal::Role role) {
    if (role == Signal::Role::fact) {
        return "";
    }
    return role == Signal::Role::sense ? "input" : "output";
}

std::string describe_entry(const Entry& entry) {
    std::string text = fmt::format("{}/{}: {}{}\n", entry.kind->name, entry.name, entry.summary, plugin_note(entry));
    if (!entry.parameters.empty()) {
        const Value preset = preset_of(entry);
        text += "\nParameters, with their defaults\n" + describe_parameters(entry.parameters, preset, "");
    }
    TextTable signals;
    for (const Signal& signal : entry.signals) {
        const std::string_view note = signal.unit.empty() ? role_text(signal.role) : signal.unit;
        signals.push_back({std::string(signal.name), std::string(note), std::string(signal.help)});
    }
    return signals.empty() ? text : text + "\nSignals\n" + aligned(signals, "  ");
}

/// Everything that goes by a name; a name with no kind, or with a family, may fit several.
std::vector<std::string> descriptions(const Registry& registry, std::string_view kind, std::string_view name) {
    std::vector<std::string> texts;
    for (const Entry& entry : registry.entries()) {
        if (is_of(entry, kind) && same_name(entry.name, name)) {
            texts.push_back(describe_entry(entry));
        }
    }
    for (const ShippedConfig& config : shipped_configs()) {
        if ((kind.empty() || names_kind(kind, config_kind)) && same_name(config.name, name)) {
            texts.emplace_back(config.text);
        }
    }
    if (kind.empty() && names_kind(name, config_kind)) {
        const std::vector<Parameter> top_level = with_top_level_children({}, keys::all(), registry);
        texts.push_back("The top level of a config, with its defaults\n" + describe_parameters(top_level, {}, ""));
    }
    return texts;
}

[[noreturn]] void refuse_subject(const Registry& registry, const std::string& subject, bool has_kind) {
    std::vector<std::string> known;
    for (const Entry& entry : registry.entries()) {
        known.push_back(has_kind ? fmt::format("{}/{}", entry.kind->name, entry.name) : std::string(entry.name));
    }
    for (const ShippedConfig& config : shipped_configs()) {
        known.push_back(has_kind ? fmt::format("{}/{}", config_kind, config.name) : std::string(config.name));
    }
    throw InputError(fmt::format("there is no component or shipped config '{}'", subject), {},
                     did_you_mean(subject, known), "See `brood list`.");
}

}  // namespace

void list_command(const Options& options, const Registry& registry, const Console& console) {
    std::string text = list_components(registry, options.subject);
    if (options.subject.empty() || names_kind(options.subject, config_kind)) {
        text += list_configs();
    }
    if (text.empty()) {
        refuse_kind(registry, options.subject);
    }
    *console.out << text << "`brood describe KIND/NAME` tells more.\n";
}

void describe_command(const Options& options, const Registry& registry, const Console& console) {
    const std::string_view subject = options.subject;
    const std::size_t slash = subject.find('/');
    const std::string_view kind = slash == std::string_view::npos ? "" : subject.substr(0, slash);
    const std::vector<std::string> texts = descriptions(registry, kind, subject.substr(slash + 1));
    if (!texts.empty()) {
        *console.out << fmt::format("{}", fmt::join(texts, "\n"));
    } else if (!list_components(registry, subject).empty()) {
        list_command(options, registry, console);
    } else {
        refuse_subject(registry, options.subject, !kind.empty());
    }
}

}  // namespace brood
