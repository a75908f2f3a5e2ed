#pragma once

// Text for people to read.

#include <string>
#include <string_view>
#include <vector>

namespace brood {

/// Such as "12.3 M".
std::string rounded_count(double count);

/// Such as "0.4 s" or "3 min".
std::string rounded_time(double seconds);

using TextTable = std::vector<std::vector<std::string>>;

/// Lines whose cells are aligned in columns.
std::string aligned(const TextTable& rows, std::string_view indent);

std::string quoted_for_shell(const std::string& word);

}  // namespace brood
