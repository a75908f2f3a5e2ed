#include "tsplib.hpp"

#include <brood/names.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <memory>

namespace brood {
namespace {

using Place = std::array<double, 3>;
using Metric = double (*)(const Place&, const Place&);

double nearest(double value) {
    return static_cast<double>(
        static_cast<std::int64_t>(value + 0.5));  // NOLINT(bugprone-incorrect-roundings): as the format has it
}

double squared(const Place& a, const Place& b) {
    return (a[0] - b[0]) * (a[0] - b[0]) + (a[1] - b[1]) * (a[1] - b[1]) + (a[2] - b[2]) * (a[2] - b[2]);
}

double euclidean(const Place& a, const Place& b) {
    return nearest(std::sqrt(squared(a, b)));
}

double manhattan(const Place& a, const Place& b) {
    return nearest(std::abs(a[0] - b[0]) + std::abs(a[1] - b[1]) + std::abs(a[2] - b[2]));
}

double maximum(const Place& a, const Place& b) {
    return nearest(std::max({std::abs(a[0] - b[0]), std::abs(a[1] - b[1]), std::abs(a[2] - b[2])}));
}

/// Coordinates are degrees and minutes, as DDD.MM. The constants are the format's own.
double geographical(const Place& a, const Place& b) {
    constexpr double its_pi = 3.141592;  // NOLINT(modernize-use-std-numbers)
    const auto radians = [](double value) {
        return its_pi * (std::trunc(value) + 5 * (value - std::trunc(value)) / 3) / 180;
    };
    const double q1 = std::cos(radians(a[1]) - radians(b[1]));
    const double q2 = std::cos(radians(a[0]) - radians(b[0]));
    const double q3 = std::cos(radians(a[0]) + radians(b[0]));
    return std::floor(6378.388 * std::acos(std::clamp(((1 + q1) * q2 - (1 - q1) * q3) / 2, -1.0, 1.0)) + 1);
}

/// The time that a diffractometer's three motors take, in hundredths. The first axis is an angle.
template <int First, int Second, int Third>
double crystallographic(const Place& a, const Place& b) {
    const double turn = std::min(std::abs(a[0] - b[0]), std::abs(std::abs(a[0] - b[0]) - 360));
    return nearest(1e4 * std::max({turn / First, std::abs(a[1] - b[1]) / Second, std::abs(a[2] - b[2]) / Third}));
}

Metric metric_named(const std::string& name) {
    const std::map<std::string, Metric> all{
        {"euc_2d", euclidean},
        {"euc_3d", euclidean},
        {"man_2d", manhattan},
        {"man_3d", manhattan},
        {"max_2d", maximum},
        {"max_3d", maximum},
        {"geo", geographical},
        {"xray1", crystallographic<100, 100, 100>},
        {"xray2", crystallographic<125, 150, 115>},
        {"ceil_2d", [](const Place& a, const Place& b) { return std::ceil(std::sqrt(squared(a, b))); }},
        {"att", [](const Place& a, const Place& b) { return std::ceil(std::sqrt(squared(a, b) / 10)); }}};
    return all.contains(name) ? all.at(name) : nullptr;
}

/// A file cut into its keywords. Each has the word after it, and the numbers on the lines below.
class Document {
public:
    struct Entry {
        std::size_t line = 0;
        std::string word;
        std::vector<double> numbers;
    };

    explicit Document(const TextFile& file) : file_(&file) {
        Entry* section = nullptr;
        for (std::size_t line = 0; const std::string_view text : file.lines()) {
            ++line;
            // Beside another separator, a bare comma is a decimal one, which is refused as such.
            const bool has_decimal_commas =
                text.find(", ") == std::string_view::npos && words_of(text, " \t;").size() > 2;
            const std::vector<std::string_view> words = words_of(text, has_decimal_commas ? " \t:;" : " \t:,;");
            const std::string key = words.empty() ? "" : canonical(words[0]);
            if (key == "eof") {
                break;
            }
            if (words.empty()) {
                continue;
            }
            if (section == nullptr || std::isalpha(static_cast<unsigned char>(key[0])) != 0) {
                section = add(key, {line, words.size() > 1 ? std::string(words[1]) : "", {}});
                continue;
            }
            for (const std::string_view word : words) {
                const std::optional<double> number = number_in(word);
                if (!number || std::abs(*number) > 1e12) {
                    file.refuse(line, fmt::format("'{}' is not a number within 1e12 of 0", word));
                }
                section->numbers.push_back(number.value_or(0));
            }
        }
    }

    [[nodiscard]] bool has(const std::string& key) const { return entries_.contains(canonical(key)); }

    const Entry& operator[](const std::string& key) const {
        if (!has(key)) {
            file_->refuse(0, fmt::format("it has no {}", key), "is it cut short, or not a TSPLIB file?");
        }
        return entries_.at(canonical(key));
    }

    [[noreturn]] void refuse(const std::string& key, std::string_view cause) const {
        file_->refuse((*this)[key].line, cause);
    }

    [[noreturn]] void refuse_type(const std::string& key) const {
        refuse(key, fmt::format("the {} '{}' is not supported", key, (*this)[key].word));
    }

    [[nodiscard]] std::span<const double> numbers(const std::string& key, std::size_t wanted,
                                                  std::size_t dimension) const {
        const std::vector<double>& all = (*this)[key].numbers;
        if (all.size() != wanted) {
            refuse(key,
                   fmt::format("{} has {} numbers where DIMENSION {} needs {}, so {}DIMENSION is wrong", key,
                               all.size(), dimension, wanted, all.size() < wanted ? "the file is truncated or " : ""));
        }
        return all;
    }

private:
    /// Returns it if it is a section.
    Entry* add(const std::string& key, Entry entry) {
        const auto [place, is_new] = entries_.try_emplace(key, entry);
        if (!is_new && (key.ends_with("_section") || key == "dimension" || key.starts_with("edge_"))) {
            file_->refuse(entry.line, fmt::format("this keyword is on line {} already", place->second.line));
        }
        return key.ends_with("_section") ? &place->second : nullptr;
    }

    const TextFile* file_;
    std::map<std::string, Entry> entries_;
};

/// Whether the numbers are each of 1 to their count once.
bool is_order(std::vector<double> numbers) {
    std::ranges::sort(numbers);
    return numbers.front() == 1 && std::ranges::adjacent_find(numbers, [](double one, double next) {
                                       return next != one + 1;
                                   }) == numbers.end();
}

std::vector<Place> read_places(const Document& document, const std::string& key, std::size_t count, std::size_t axes) {
    const std::span<const double> numbers = document.numbers(key, count * (axes + 1), count);
    std::vector<double> labels;
    for (std::size_t city = 0; city < count; ++city) {
        labels.push_back(numbers[city * (axes + 1)]);
    }
    if (!is_order(labels)) {
        document.refuse(
            key, fmt::format("the cities must be numbered from 1 to DIMENSION, which is {}, each with {} coordinates",
                             count, axes));
    }
    std::vector<Place> places(count);
    for (std::size_t city = 0; city < count; ++city) {
        std::ranges::copy(numbers.subspan(city * (axes + 1) + 1, axes),
                          places[static_cast<std::size_t>(labels[city]) - 1].begin());
    }
    return places;
}

/// A triangle by columns is the other triangle by rows.
EdgeCosts read_matrix(const Document& document, std::size_t count) {
    const std::string layout = canonical(document["EDGE_WEIGHT_FORMAT"].word);
    const bool is_full = layout == "full_matrix";
    const bool has_diagonal = layout.find("_diag_") != std::string::npos;
    const bool is_upper = layout.starts_with("upper") == layout.ends_with("_row");
    if (!is_full && layout != fmt::format("{}{}_{}", layout.starts_with("upper") ? "upper" : "lower",
                                          has_diagonal ? "_diag" : "", layout.ends_with("_row") ? "row" : "col")) {
        document.refuse_type("EDGE_WEIGHT_FORMAT");
    }
    const std::size_t wanted = is_full ? count * count : count * (count - 1) / 2 + (has_diagonal ? count : 0);
    const double* number = document.numbers("EDGE_WEIGHT_SECTION", wanted, count).data();
    const auto matrix = std::make_shared<std::vector<double>>(count * count);
    for (std::size_t row = 0; row < count; ++row) {
        for (std::size_t column = 0; column < count; ++column) {
            if (!is_full && (row == column ? !has_diagonal : (column > row) != is_upper)) {
                continue;
            }
            if (*number < 0 || (is_full && column < row && (*matrix)[row * count + column] != *number)) {
                document.refuse(
                    "EDGE_WEIGHT_SECTION",
                    fmt::format("the weight between {} and {} is negative, or not symmetric", row + 1, column + 1));
            }
            (*matrix)[row * count + column] = (*matrix)[column * count + row] = *number++;
        }
    }
    return {count, [matrix, count](City from, City to) { return (*matrix)[from * count + to]; }};
}

Cities measured(std::vector<Place> places, Metric metric) {
    Cities cities;
    for (const Place& place : places) {
        cities.places.push_back(metric == geographical ? Point{place[1], place[0]} : Point{place[0], place[1]});
    }
    cities.costs.cities = places.size();
    cities.costs.cost = [all = std::move(places), metric](City from, City to) { return metric(all[from], all[to]); };
    return cities;
}

}  // namespace

Cities Cities::in_plane(const std::vector<Point>& places) {
    std::vector<Place> all;
    for (const Point place : places) {
        all.push_back({place.x, place.y, 0});
    }
    return measured(all, euclidean);
}

Cities read_tsplib(const TextFile& file) {
    const Document document(file);
    if (document.has("TYPE") && !same_name(document["TYPE"].word, "TSP")) {
        document.refuse_type("TYPE");
    }
    if (document.has("FIXED_EDGES_SECTION")) {
        document.refuse("FIXED_EDGES_SECTION", "a FIXED_EDGES_SECTION is not supported");
    }
    const double dimension = number_in(document["DIMENSION"].word).value_or(0);
    if (dimension < 3 || dimension > Cities::most || dimension != std::floor(dimension)) {
        document.refuse("DIMENSION", fmt::format("DIMENSION must be a whole number from 3 to {}", Cities::most));
    }
    const auto count = static_cast<std::size_t>(dimension);
    const std::string type = canonical(document["EDGE_WEIGHT_TYPE"].word);
    if (type == "explicit") {
        const bool can_be_drawn = document.has("DISPLAY_DATA_SECTION");
        return {read_matrix(document, count),
                can_be_drawn ? measured(read_places(document, "DISPLAY_DATA_SECTION", count, 2), euclidean).places
                             : std::vector<Point>{}};
    }
    if (metric_named(type) == nullptr) {
        document.refuse_type("EDGE_WEIGHT_TYPE");
    }
    return measured(
        read_places(document, "NODE_COORD_SECTION", count, type.ends_with("3d") || type.starts_with("xray") ? 3 : 2),
        metric_named(type));
}

std::vector<double> read_tour(const TextFile& file, std::size_t cities) {
    const Document document(file);
    std::vector<double> order = document["TOUR_SECTION"].numbers;
    order.erase(std::ranges::find(order, -1), order.end());
    if (order.size() != cities || !is_order(order)) {
        document.refuse("TOUR_SECTION", fmt::format("a tour must visit each of the {} cities once", cities));
    }
    std::ranges::for_each(order, [](double& city) { city -= 1; });
    return order;
}

}  // namespace brood
