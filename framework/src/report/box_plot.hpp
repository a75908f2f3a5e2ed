#pragma once

#include "study/comparison.hpp"

#include <string>

namespace brood {

/// An SVG with a line for each setting: its quartiles as a box, its median as a bar, and each run as a dot.
std::string box_plot(const Comparison& comparison);

}  // namespace brood
