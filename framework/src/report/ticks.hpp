#pragma once

#include <cmath>
#include <initializer_list>

namespace brood {

/// The least of 1, 2 or 5 times a power of ten that is as large as `rough`.
inline double tick_step(double rough) {
    const double power = std::pow(10, std::floor(std::log10(rough)));
    double step = power;
    for (const double factor : {2, 5, 10}) {
        step = step < rough ? power * factor : step;
    }
    return step;
}

}  // namespace brood
