#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace brood {

/// Input or output names that can stand in code: others become `in0`, `in1` and so on.
std::vector<std::string> plain_names(const std::vector<std::string>& names, std::string_view stem);

/// Comments that say what those stand for.
std::string legend(const std::vector<std::string>& names, std::string_view stem);

}  // namespace brood
