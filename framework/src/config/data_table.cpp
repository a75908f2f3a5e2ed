#include <brood/data_table.hpp>
#include <brood/names.hpp>

#include <csv.h>
#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <memory>

namespace brood {
namespace {

using Record = DataTable::Record;

/// Without blank rows, and without the empty cells at the end of a row.
std::vector<Record> split(std::span<const std::string_view> lines, char separator) {
    csv_parser parser{};
    csv_init(&parser, 0);
    const std::unique_ptr<csv_parser, void (*)(csv_parser*)> owner(&parser, csv_free);
    csv_set_delim(&parser, static_cast<unsigned char>(separator));
    csv_set_space_func(&parser, [](unsigned char letter) { return letter == ' ' ? 1 : 0; });
    const auto on_cell = [](void* text, std::size_t size, void* all) {
        static_cast<std::vector<Record>*>(all)->back().cells.emplace_back(
            size > 0 ? static_cast<const char*>(text) : "", size);
    };
    const auto on_row = [](int /*ending*/, void* all) { static_cast<std::vector<Record>*>(all)->emplace_back(); };

    std::vector<Record> records(1);
    for (std::size_t index = 0; index < lines.size(); ++index) {
        records.back().line = parser.quoted != 0 && records.back().line > 0 ? records.back().line : index + 1;
        const std::string line = std::string(lines[index]) + '\n';
        csv_parse(&parser, line.data(), line.size(), on_cell, on_row, &records);
    }
    if (parser.quoted != 0) {
        records.back().cells = {"an unclosed quote"};
    }
    for (Record& record : records) {
        while (!record.cells.empty() && record.cells.back().empty()) {
            record.cells.pop_back();
        }
    }
    std::erase_if(records, [](const Record& record) { return record.cells.empty(); });
    return records;
}

/// The commonest number of cells in a row, and how many rows have it.
std::pair<std::size_t, std::size_t> usual_width(const std::vector<Record>& records) {
    std::map<std::size_t, std::size_t> counts{{1, 0}};
    for (const Record& record : records) {
        ++counts[record.cells.size()];
    }
    return *std::max_element(counts.rbegin(), counts.rend(),
                             [](const auto& one, const auto& other) { return one.second < other.second; });
}

/// The one that cuts most of the first rows alike. Decimal commas would cut them too, so a comma loses a tie.
char separator_of(std::span<const std::string_view> lines) {
    constexpr std::size_t sample = 200;
    char best = ',';
    std::size_t most = 0;
    for (const char separator : {';', '\t', ','}) {
        const auto [width, rows] = usual_width(split(lines.first(std::min(lines.size(), sample)), separator));
        if (width > 1 && rows > most) {
            best = separator;
            most = rows;
        }
    }
    return best;
}

void use_decimal_points(const TextFile& file, std::vector<Record>& records) {
    std::size_t point_line = 0;
    std::size_t comma_line = 0;
    for (Record& record : records) {
        for (std::string& cell : record.cells) {
            point_line = cell.find('.') != std::string::npos && number_in(cell) ? record.line : point_line;
            std::string pointed = cell;
            std::ranges::replace(pointed, ',', '.');
            if (pointed != cell && number_in(pointed)) {
                comma_line = record.line;
                cell = pointed;
            }
        }
    }
    if (point_line > 0 && comma_line > 0) {
        file.refuse(
            comma_line,
            fmt::format("a number has a comma, and one on line {} a point, so either could mark thousands", point_line),
            "use one decimal sign, and no other");
    }
}

std::string plain(std::string name) {
    std::ranges::replace(name, ' ', '_');
    return canonical(name);
}

}  // namespace

/// The header is the last row above the first that has a number and is not a title.
DataTable::DataTable(TextFile file) : file_(std::move(file)) {
    const std::vector<std::string_view> lines = file_.lines();
    const char separator = separator_of(lines);
    rows_ = split(lines, separator);
    const std::size_t width = usual_width(rows_).first;
    const auto has_digits = [](std::string cell) {
        std::ranges::replace(cell, ',', '.');
        return number_in(cell).has_value();
    };
    const auto is_data = [&](const Record& record) {
        return 2 * static_cast<std::size_t>(std::ranges::count_if(record.cells, has_digits)) >= width;
    };
    auto header = std::ranges::adjacent_find(
        rows_, [&](const Record& one, const Record& next) { return !is_data(one) && is_data(next); });
    if (header == rows_.end() || std::any_of(rows_.begin(), header, [&](const Record& record) {
            return is_data(record) && record.cells.size() == width;
        })) {
        file_.refuse(rows_.empty() ? 0 : rows_.front().line,
                     "it needs a header with a name for each column, and rows of numbers below",
                     "cells are separated by commas, semicolons or tabs");
    }
    // A first row with a gap such as NA is too short of numbers to pass for data, but it is no header.
    while (header != rows_.begin() && std::prev(header)->cells.size() >= width &&
           std::ranges::any_of(header->cells, has_digits)) {
        --header;
    }
    header_line_ = header->line;
    has_two_headers_ = header != rows_.begin() && width > 1 && std::prev(header)->cells.size() >= width &&
                       !std::prev(header)->cells[width - 1].empty();
    std::ranges::transform(header->cells, std::back_inserter(names_), plain);
    rows_.erase(rows_.begin(), header + 1);
    if (separator != ',') {
        use_decimal_points(file_, rows_);
    }
    for (const Record& record : rows_) {
        if (record.cells.size() > names_.size()) {
            file_.refuse(record.line,
                         fmt::format("there are {} cells, but the header on line {} has {}", record.cells.size(),
                                     header_line_, names_.size()),
                         "with commas between cells, numbers need decimal points");
        }
    }
}

std::vector<std::size_t> DataTable::columns(const std::string& name) const {
    constexpr const char* units = "if this is a row of units under the header, delete it";
    std::vector<std::size_t> found;
    const auto add = [&](const std::string& wanted) {
        if (std::ranges::count(names_, wanted) > 1) {
            file_.refuse(header_line_, fmt::format("two columns are named '{}'", wanted),
                         has_two_headers_ ? units : "letter case makes no difference");
        }
        const auto place = std::ranges::find(names_, wanted);
        found.insert(found.end(), place == names_.end() ? 0 : 1, static_cast<std::size_t>(place - names_.begin()));
        return place != names_.end();
    };
    for (bool goes_on = !add(plain(name)); goes_on;) {
        goes_on = add(fmt::format("{}_{}", plain(name), found.size()));
    }
    if (found.empty()) {
        file_.refuse(header_line_, fmt::format("the header has no column '{}'", name),
                     has_two_headers_ ? units : did_you_mean(name, names_));
    }
    return found;
}

std::string_view DataTable::text(std::size_t row, std::size_t column) const {
    return column < rows_[row].cells.size() ? std::string_view(rows_[row].cells[column]) : std::string_view();
}

bool DataTable::is_number(std::size_t row, std::size_t column) const {
    return number_in(text(row, column)).has_value();
}

double DataTable::number(std::size_t row, std::size_t column) const {
    const std::optional<double> value = number_in(text(row, column));
    if (!value || std::abs(*value) > 1e30) {
        refuse(row, fmt::format("the column '{}' needs a number, not '{}'", names_[column], text(row, column)));
    }
    return *value;
}

}  // namespace brood
