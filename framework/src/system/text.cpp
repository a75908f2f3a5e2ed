#include "system/text.hpp"

#include <fmt/core.h>
#include <boost/algorithm/string/replace.hpp>

#include <algorithm>
#include <cctype>
#include <cstring>

namespace brood {

std::string rounded_count(double count) {
    constexpr double rounds_to_thousand = 999.5;
    for (const std::string_view prefix : {"", " k", " M"}) {
        if (count < rounds_to_thousand) {
            return fmt::format("{:.3g}{}", count, prefix);
        }
        count /= 1000;
    }
    return fmt::format("{:.1f} G", count);
}

std::string rounded_time(double seconds) {
    constexpr double minute = 60;
    constexpr double hour = 60 * minute;
    if (seconds < 2 * minute) {
        return fmt::format("{:.1f} s", seconds);
    }
    return seconds < 2 * hour ? fmt::format("{:.0f} min", seconds / minute) : fmt::format("{:.1f} h", seconds / hour);
}

std::string aligned(const TextTable& rows, std::string_view indent) {
    std::vector<std::size_t> widths;
    for (const std::vector<std::string>& row : rows) {
        widths.resize(std::max(widths.size(), row.size()));
        for (std::size_t cell = 0; cell + 1 < row.size(); ++cell) {
            widths[cell] = std::max(widths[cell], row[cell].size() + 2);
        }
    }
    std::string text;
    for (const std::vector<std::string>& row : rows) {
        text += indent;
        for (std::size_t cell = 0; cell < row.size(); ++cell) {
            text += fmt::format("{:{}}", row[cell], cell + 1 < row.size() ? widths[cell] : 0);
        }
        text += '\n';
    }
    return text;
}

std::string quoted_for_shell(const std::string& word) {
    const auto is_plain = [](unsigned char letter) {
        return std::isalnum(letter) != 0 || std::strchr("/._-+", letter) != nullptr;
    };
    return std::ranges::all_of(word, is_plain) ? word : "'" + boost::replace_all_copy(word, "'", R"('\'')") + "'";
}

}  // namespace brood
