#pragma once

#include <brood/error.hpp>

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace brood {

/// A node of a config. Unlike a TOML library's node it keeps its keys in order, finds them under any spelling, and
/// knows which file or `--set` it came from.
struct Value {
    enum class Type : std::uint8_t { unset, flag, integer, real, text, list, table };

    Type type = Type::unset;
    bool flag = false;
    std::int64_t integer = 0;
    double real = 0;  ///< Also the value of an integer.
    std::string text{};
    std::vector<Value> items{};  ///< Of a list or a table.
    std::string key{};           ///< In its table; or its name, in a list of children.
    std::string_view help{};     ///< From its declaration, once resolved.
    Origin origin{};
    Origin key_origin{};

    static Value of_flag(bool flag);
    static Value of_integer(std::int64_t integer);
    static Value of_real(double real);
    static Value of_text(std::string_view text);
    static Value of_reals(const std::vector<double>& reals);

    /// The numbers of a list.
    [[nodiscard]] std::vector<double> reals() const;

    [[nodiscard]] bool is(Type wanted) const { return type == wanted; }
    [[nodiscard]] bool is_number() const { return is(Type::integer) || is(Type::real); }

    /// The item with this key, or null.
    [[nodiscard]] const Value* find(std::string_view wanted) const;
    [[nodiscard]] Value* find(std::string_view wanted);

    /// Adds an item to a table, in place of any with the same key.
    Value& put(std::string_view name, Value item);

    /// Gives this value and all inside it another origin.
    void move_to(const Origin& place);
};

/// A table with one item, as the short forms of children and tallies stand for.
Value table_of(std::string_view key, Value item);

}  // namespace brood
