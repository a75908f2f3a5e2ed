#include "world/guards.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "framework/src/world/guards.cpp"
#include <hwy/foreach_target.h>

#include <brood/simd/lanes.hpp>

HWY_BEFORE_NAMESPACE();
namespace brood::HWY_NAMESPACE {
namespace {

/// Zero times a finite number is zero, and times anything else is NaN.
void raise_alarms(const float* values, float* alarms, std::size_t width) {
    for (std::size_t column = 0; column < width; column += lanes) {
        store(load(alarms + column) + load(values + column) * 0.0F, alarms + column);
    }
}

void limit(const float* outputs, const float* members, float* actions, std::size_t width) {
    for (std::size_t column = 0; column < width; column += lanes) {
        const Floats action = clamp(zero_if_nan(load(outputs + column)), -1, 1);
        store(members == nullptr ? action : choose(load(members + column) > 0.0F, action, load(actions + column)),
              actions + column);
    }
}

}  // namespace
}  // namespace brood::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace brood {

HWY_EXPORT(raise_alarms);
HWY_EXPORT(limit);

void Guard::check(Batch& batch) const {
    for (std::size_t index = 0; index < rows.count; ++index) {
        HWY_DYNAMIC_DISPATCH(raise_alarms)(batch[rows[index]], batch[alarm], batch.width());
    }
}

void copy_as_action(Batch& batch, Row output, Row action, std::optional<Row> members) {
    HWY_DYNAMIC_DISPATCH(limit)(batch[output], members ? batch[*members] : nullptr, batch[action], batch.width());
}

}  // namespace brood
#endif
