#include "config/toml.hpp"

#include <brood/names.hpp>

#include <fmt/core.h>
#include <toml++/toml.h>

#include <algorithm>
#include <set>
#include <tuple>
#include <utility>

namespace brood {
namespace {

using SharedSource = std::shared_ptr<const Source>;

[[noreturn]] void refuse_nesting(const Origin& origin) {
    throw InputError(fmt::format("tables and lists are nested more than {} deep", max_config_nesting), origin);
}

/// What ends the string or comment that a text starts with, if it does.
std::string_view closer_of(std::string_view text) {
    for (const std::string_view quote : {R"(""")", "'''", "\"", "'"}) {
        if (text.starts_with(quote)) {
            return quote;
        }
    }
    return text.starts_with('#') ? "\n" : "";
}

/// TOML++ bounds the nesting of brackets but not of dotted keys, and a long enough key overflows its stack.
void refuse_endless_keys(const SharedSource& source) {
    constexpr std::size_t most_dots = 100;
    Origin place{.source = source, .line = 1, .column = 1};
    std::size_t dots = 0;
    std::string_view closer;  // Of the string or comment that is open.
    for (std::string_view rest = source->text; !rest.empty();) {
        std::size_t length = 1;
        if (rest.front() == '\n') {
            ++place.line;
            dots = 0;
            closer = closer.size() > 1 ? closer : "";
        } else if (closer.empty()) {
            closer = closer_of(rest);
            length = std::max<std::size_t>(closer.size(), 1);
            dots = rest.front() == ',' ? 0 : dots + (rest.front() == '.' ? 1 : 0);
        } else if (rest.starts_with(closer)) {
            // A long string may end in quotes of its own.
            length = closer.size() > 1 ? rest.find_first_not_of(closer) : 1;
            closer = "";
        } else if (closer.front() == '"' && rest.front() == '\\' && !rest.starts_with("\\\n")) {
            length = 2;
        }
        if (dots > most_dots) {
            refuse_nesting(place);
        }
        rest.remove_prefix(std::min(length, rest.size()));
    }
}

Origin origin_of(const toml::source_region& region, const SharedSource& source) {
    const bool on_one_line = region.end.line == region.begin.line && region.end.column > region.begin.column;
    return {.source = source,
            .line = region.begin.line,
            .column = std::max<std::size_t>(region.begin.column, 1),
            .length = on_one_line ? region.end.column - region.begin.column : 1};
}

Value convert(const toml::node& node, const SharedSource& source, std::size_t depth);

Value convert_list(const toml::array& array, const SharedSource& source, std::size_t depth) {
    Value list{.type = Value::Type::list};
    list.items.reserve(array.size());
    for (const toml::node& item : array) {
        list.items.push_back(convert(item, source, depth + 1));
    }
    return list;
}

Value convert_table(const toml::table& entries, const SharedSource& source, std::size_t depth) {
    Value table{.type = Value::Type::table};
    for (const auto& [key, node] : entries) {
        Value& item = table.items.emplace_back(convert(node, source, depth + 1));
        item.key = key.str();
        item.key_origin = origin_of(key.source(), source);
    }
    const auto position = [](const Value& item) { return std::tie(item.key_origin.line, item.key_origin.column); };
    std::ranges::sort(table.items, {}, position);

    std::set<std::string> seen;
    for (const Value& item : table.items) {
        if (!seen.insert(canonical(item.key)).second) {
            throw InputError(fmt::format("'{}' is given twice", canonical(item.key)), item.key_origin,
                             "letter case and - for _ make no difference");
        }
    }
    return table;
}

Value convert_contents(const toml::node& node, const SharedSource& source, std::size_t depth) {
    switch (node.type()) {
        case toml::node_type::table:
            return convert_table(*node.as_table(), source, depth);
        case toml::node_type::array:
            return convert_list(*node.as_array(), source, depth);
        case toml::node_type::string:
            return Value::of_text(node.as_string()->get());
        case toml::node_type::integer:
            return Value::of_integer(node.as_integer()->get());
        case toml::node_type::floating_point:
            return Value::of_real(node.as_floating_point()->get());
        case toml::node_type::boolean:
            return Value::of_flag(node.as_boolean()->get());
        default:
            throw InputError("no parameter takes a date or a time", origin_of(node.source(), source));
    }
}

Value convert(const toml::node& node, const SharedSource& source, std::size_t depth) {
    if (depth > max_config_nesting) {
        refuse_nesting(origin_of(node.source(), source));
    }
    Value value = convert_contents(node, source, depth);
    value.origin = origin_of(node.source(), source);
    value.key_origin = value.origin;
    return value;
}

}  // namespace

Value parse_toml(Source source) {
    const auto shared = std::make_shared<const Source>(std::move(source));
    refuse_endless_keys(shared);
    try {
        Value root = convert(toml::parse(shared->text), shared, 0);
        root.origin = {.source = shared};
        return root;
    } catch (const toml::parse_error& error) {
        throw InputError(
            fmt::format("this is not valid TOML: {}", error.description()), origin_of(error.source(), shared), {},
            "A config is UTF-8 text. Words need \"quotes\", numbers look like 0.5, and comments start with #.");
    }
}

std::optional<Value> parse_toml_value(std::string_view text) {
    try {
        Value document = parse_toml({.name = {}, .text = fmt::format("value = {}", text)});
        if (document.items.size() != 1) {
            return std::nullopt;
        }
        return std::move(document.items.front());
    } catch (const InputError&) {
        return std::nullopt;
    }
}

}  // namespace brood
