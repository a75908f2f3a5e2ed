#include "run/window.hpp"

#include <algorithm>
#include <cmath>

namespace brood {

void Window::reset(Batch& batch) const {
    const auto finite = [](float value) { return std::isfinite(value) ? value : 0; };
    std::transform(batch[sum_], batch[sum_] + batch.width(), batch[past_[0]], finite);
    for (std::size_t index = 1; index < past_.count; ++index) {
        std::copy_n(batch[past_[0]], batch.width(), batch[past_[index]]);
    }
}

void Window::step(Batch& batch) const {
    const float* sums = batch[sum_];
    float* oldest = batch[past_[batch.step() % past_.count]];
    std::transform(sums, sums + batch.width(), oldest, batch[gained_], std::minus{});
    std::copy_n(sums, batch.width(), oldest);
}

}  // namespace brood
