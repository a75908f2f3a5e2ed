#pragma once

#include <brood/setup.hpp>
#include <optional>

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace brood {

/// A user's text file, line by line. Its faults name it and the line.
class TextFile {
public:
    static constexpr std::size_t most_bytes = std::size_t{64} << 20U;

    /// Drops a byte-order mark, and takes any line ending.
    TextFile(Setup& setup, const Text& parameter);
    TextFile(std::string name, std::string text);

    [[nodiscard]] const std::string& text() const { return text_; }
    [[nodiscard]] std::vector<std::string_view> lines() const;

    /// Lines count from 1, and 0 is the file as a whole.
    [[noreturn]] void refuse(std::size_t line, std::string_view cause, std::string_view hint = {}) const;

private:
    std::string name_;
    std::string text_;
};

/// The words of a line, between any of some separators.
std::vector<std::string_view> words_of(std::string_view line, std::string_view separators = " \t");

/// The finite number that a word is, if it is one.
std::optional<double> number_in(std::string_view word);

/// A CSV file as people save it: with commas, semicolons or tabs, blank rows, decimal commas and a title above the
/// header.
class DataTable {
public:
    explicit DataTable(TextFile file);

    [[nodiscard]] std::size_t size() const { return rows_.size(); }

    /// In their canonical spelling, with `_` for spaces.
    [[nodiscard]] const std::vector<std::string>& names() const { return names_; }

    /// The column of a name, or else the columns NAME_0, NAME_1 and so on. It refuses a name that has none.
    [[nodiscard]] std::vector<std::size_t> columns(const std::string& name) const;

    [[nodiscard]] std::string_view text(std::size_t row, std::size_t column) const;
    [[nodiscard]] bool is_number(std::size_t row, std::size_t column) const;

    /// It refuses a cell that is anything else.
    [[nodiscard]] double number(std::size_t row, std::size_t column) const;

    [[noreturn]] void refuse(std::size_t row, std::string_view cause) const { file_.refuse(rows_.at(row).line, cause); }

    struct Record {
        std::size_t line = 0;
        std::vector<std::string> cells;
    };

private:
    TextFile file_;
    std::size_t header_line_ = 0;
    bool has_two_headers_ = false;
    std::vector<std::string> names_;
    std::vector<Record> rows_;
};

}  // namespace brood
