#include "listing_names.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>

namespace brood {
namespace {

/// Names such as `r2` and `in0` belong to the code itself.
bool is_plain(const std::string& name) {
    const std::string stem = name.substr(0, name.find_last_not_of("0123456789") + 1);
    const auto is_letter = [](unsigned char letter) { return std::isalnum(letter) != 0 || letter == '_'; };
    return !stem.empty() && std::isalpha(static_cast<unsigned char>(name[0])) != 0 &&
           std::ranges::all_of(name, is_letter) && stem != "r" && stem != "in" && stem != "out" && stem != "if";
}

}  // namespace

std::vector<std::string> plain_names(const std::vector<std::string>& names, std::string_view stem) {
    std::vector<std::string> plain;
    for (const std::string& name : names) {
        plain.push_back(is_plain(name) ? name : fmt::format("{}{}", stem, plain.size()));
    }
    return plain;
}

std::string legend(const std::vector<std::string>& names, std::string_view stem) {
    std::string text;
    for (std::size_t index = 0; index < names.size(); ++index) {
        std::string name = names[index];
        std::ranges::replace(name, '\n', ' ');
        text += is_plain(name) ? "" : fmt::format("# {}{} is {}\n", stem, index, name);
    }
    return text;
}

}  // namespace brood
