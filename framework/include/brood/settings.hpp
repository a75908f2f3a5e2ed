#pragma once

#include <brood/error.hpp>
#include <brood/parameter.hpp>

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace brood {

struct Value;

/// A new value for a dotted key of the config.
struct Change {
    std::string key;
    std::string value;  ///< As TOML.
    std::string text;   ///< The same, but a string has no quotes.
    Origin origin;
};

/// Reads one table of a config. Types, ranges and defaults have been dealt with already.
class Settings {
public:
    explicit Settings(Value& table) : table_(&table) {}

    double operator[](const Real& parameter) const;
    std::int64_t operator[](const Integer& parameter) const;
    bool operator[](const Flag& parameter) const;
    std::string operator[](const Text& parameter) const;
    std::string operator[](const Name& parameter) const;
    std::string operator[](const Choice& parameter) const;
    std::vector<double> operator[](const Reals& parameter) const;
    std::vector<std::int64_t> operator[](const Integers& parameter) const;
    std::vector<std::string> operator[](const Texts& parameter) const;
    std::vector<std::vector<double>> operator[](const Tuples& parameter) const;

    /// The keys of a table that declares no fields, with those of tables inside it joined by dots.
    [[nodiscard]] std::vector<Change> changes(const Table& parameter) const;

    /// An integer parameter that counts something.
    [[nodiscard]] std::size_t count(const Integer& parameter) const;

    /// Whether a parameter with no fallback has a value.
    template <class Declared>
    [[nodiscard]] bool has(const Declared& parameter) const {
        return is_set(parameter.name);
    }

    /// Gives an unset parameter a default that depends on others. The resolved config records it.
    void suggest(const Real& parameter, double fallback);
    void suggest(const Integer& parameter, std::int64_t fallback);
    void suggest(const Text& parameter, std::string_view fallback);
    void suggest(const Texts& parameter, const std::vector<std::string>& fallback);

    /// Where the user wrote a parameter, for an `InputError`. A default belongs to its table.
    template <class Declared>
    [[nodiscard]] Origin origin(const Declared& parameter) const {
        return origin_of(parameter.name);
    }

    /// Where the user wrote one item of a list.
    template <class Declared>
    [[nodiscard]] Origin origin(const Declared& parameter, std::size_t item) const {
        return origin_of(parameter.name, item);
    }

    /// Where the table starts.
    [[nodiscard]] Origin origin() const;

    /// The table's key, or a child's name.
    [[nodiscard]] const std::string& name() const;

protected:
    [[nodiscard]] Value& value(std::string_view key) const;

private:
    [[nodiscard]] bool is_set(std::string_view key) const;
    [[nodiscard]] Origin origin_of(std::string_view key) const;
    [[nodiscard]] Origin origin_of(std::string_view key, std::size_t item) const;

    Value* table_;
};

}  // namespace brood
