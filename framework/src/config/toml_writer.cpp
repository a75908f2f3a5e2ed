// TOML++ would sort the keys and print 0.1 as 0.10000000000000001; a resolved config is meant to be read.

#include "config/toml.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cctype>
#include <vector>

namespace brood {
namespace {

using Type = Value::Type;

constexpr std::size_t longest_line = 100;

std::string in_quotes(std::string_view text) {
    std::string result = "\"";
    for (const char letter : text) {
        if (letter == '"' || letter == '\\') {
            result += {'\\', letter};
        } else if (std::iscntrl(static_cast<unsigned char>(letter)) != 0) {
            result += fmt::format("\\u{:04x}", static_cast<int>(letter));
        } else {
            result += letter;
        }
    }
    return result + '"';
}

std::string key_of(const Value& item) {
    const auto is_bare = [](unsigned char letter) {
        return std::isalnum(letter) != 0 || letter == '_' || letter == '-';
    };
    return !item.key.empty() && std::ranges::all_of(item.key, is_bare) ? item.key : in_quotes(item.key);
}

std::string with_point(double real) {
    const std::string text = fmt::format("{}", real);
    return text.find_first_of(".en") == std::string::npos ? text + ".0" : text;
}

std::vector<std::string> inline_items(const Value& value) {
    std::vector<std::string> texts;
    for (const Value& item : value.items) {
        if (!item.is(Type::unset)) {
            texts.push_back((value.is(Type::table) ? key_of(item) + " = " : "") + to_inline_toml(item));
        }
    }
    return texts;
}

bool is_table_list(const Value& value) {
    const auto is_table = [](const Value& item) { return item.is(Type::table); };
    return value.is(Type::list) && !value.items.empty() && std::ranges::all_of(value.items, is_table);
}

/// Whether a value gets a `[header]`. Small tables inside others read better on one line.
bool is_section(const Value& value, bool at_top) {
    if (!value.is(Type::table)) {
        return is_table_list(value);
    }
    const auto is_table = [](const Value& item) { return item.is(Type::table) || is_table_list(item); };
    return at_top || std::ranges::any_of(value.items, is_table) || to_inline_toml(value).size() > longest_line;
}

std::string assignment(const Value& value) {
    const std::string text = to_inline_toml(value);
    if (value.is(Type::list) && text.size() > longest_line) {
        return fmt::format("{} = [\n  {},\n]\n", key_of(value), fmt::join(inline_items(value), ",\n  "));
    }
    return fmt::format("{} = {}\n", key_of(value), text);
}

/// With comments, every parameter is explained where it stands, and those that are unset are shown too.
class Writer {
public:
    explicit Writer(bool commented) : commented_(commented) {}

    void write_table(const Value& table, const std::string& prefix) {
        const std::vector<bool> headed = choose_sections(table, prefix);
        for (std::size_t index = 0; index < headed.size(); ++index) {
            const Value& item = table.items[index];
            if (!headed[index] && (commented_ || !item.is(Type::unset))) {
                explain(item);
                text += item.is(Type::unset) ? fmt::format("# {} =\n", item.key) : assignment(item);
            }
        }
        for (std::size_t index = 0; index < headed.size(); ++index) {
            const Value& item = table.items[index];
            const std::string path = prefix + key_of(item);
            if (headed[index] && item.is(Type::list)) {
                for (const Value& entry : item.items) {
                    write_section(item, entry, path, fmt::format("[[{}]]", path));
                }
            } else if (headed[index]) {
                write_section(item, item, path, fmt::format("[{}]", path));
            }
        }
    }

    std::string text;

private:
    /// Sections come after assignments, but what users have named, such as stages or factors, must keep its order.
    [[nodiscard]] std::vector<bool> choose_sections(const Value& table, const std::string& prefix) const {
        std::vector<bool> headed;
        for (const Value& item : table.items) {
            headed.push_back(is_section(item, prefix.empty() || (commented_ && item.items.size() > 1)));
        }
        const auto is_table = [](const Value& item) { return item.is(Type::table); };
        const auto is_users = [](const Value& item) { return item.help.empty() && !item.is(Type::unset); };
        if (std::ranges::all_of(table.items, is_table) && std::ranges::count(headed, true) > 0) {
            headed.assign(headed.size(), true);
        } else if (!prefix.empty() && std::ranges::all_of(table.items, is_users)) {
            const auto last_assignment = std::find(headed.rbegin(), headed.rend(), false);
            std::fill(last_assignment, headed.rend(), false);
        }
        return headed;
    }

    void write_section(const Value& parameter, const Value& table, const std::string& path, const std::string& header) {
        text += '\n';
        explain(parameter);
        text += header + '\n';
        write_table(table, path + ".");
    }

    void explain(const Value& item) {
        if (commented_ && !item.help.empty() && item.key != "type") {
            text += fmt::format("# {}\n", item.help);
        }
    }

    bool commented_;
};

}  // namespace

std::string to_inline_toml(const Value& value) {
    switch (value.type) {
        case Type::unset:
            return "unset";
        case Type::flag:
            return value.flag ? "true" : "false";
        case Type::integer:
            return std::to_string(value.integer);
        case Type::real:
            return with_point(value.real);
        case Type::text:
            return in_quotes(value.text);
        case Type::list:
            return fmt::format("[{}]", fmt::join(inline_items(value), ", "));
        case Type::table:
            break;
    }
    // Only a component's table, whose keys have help. In a table of changes the short form would mean more.
    if (value.items.size() == 1 && value.items.front().key == "type" && !value.items.front().help.empty()) {
        return to_inline_toml(value.items.front());
    }
    return value.items.empty() ? "{}" : fmt::format("{{ {} }}", fmt::join(inline_items(value), ", "));
}

std::string to_toml(const Value& table, bool commented) {
    Writer writer(commented);
    writer.write_table(table, "");
    return writer.text;
}

}  // namespace brood
