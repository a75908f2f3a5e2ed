#include <brood/arena/body.hpp>
#include <brood/arena/landmarks.hpp>
#include <brood/arena/sensing.hpp>

#include <algorithm>
#include <span>
#include <vector>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "plugins/sensor/light.cpp"
#include <hwy/foreach_target.h>

#include <brood/simd/lanes.hpp>

HWY_BEFORE_NAMESPACE();
namespace brood::HWY_NAMESPACE {
namespace {

/// Adds the lamp's brightness at the robot, times the cosine of the angle at which it strikes each sensor.
void shine(const Lamp& lamp, Batch& batch, const Pose& pose, std::span<const Mount> mounts, Rows readings) {
    const std::size_t width = batch.width();
    for (std::size_t column = 0; column < width; column += lanes) {
        const Vectors offset = load(batch, lamp.x, lamp.y, column) - load(batch, pose.x, pose.y, column);
        const Floats squared = dot(offset, offset);
        const Floats brightness = lamp.intensity / (1.0F + squared / (lamp.reach * lamp.reach));
        const Floats per_metre = or_zero(squared > 0.0F, brightness / hn::Sqrt(squared));
        const Vectors towards = seen_along(load(batch, pose.cos, pose.sin, column), offset) * per_metre;
        for (std::size_t index = 0; index < mounts.size(); ++index) {
            const Point facing = mounts[index].facing;
            const Floats light = dot(splat(static_cast<float>(facing.x), static_cast<float>(facing.y)), towards);
            float* reading = batch[readings[index]] + column;
            store(load(reading) + hn::Max(light, splat(0)), reading);
        }
    }
}

}  // namespace
}  // namespace brood::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace brood {
namespace {

HWY_EXPORT(shine);

class LightSensor final : public Sensor {
public:
    static constexpr Tuples angles = sensor_angles("[45, 135, -135, -45]");
    static constexpr Signal light{
        .name = "NAME", .role = Signal::Role::sense, .help = "For each sensor, from 0 (dark) to 1 (dazzled)."};

    explicit LightSensor(Setup& setup)
        : pose_(setup.require<Scene>().pose),
          lamps_(setup.all<Lamp>()),
          ring_(setup, Ring::Sense::light, read_mounts(setup, angles), light),
          noise_(setup) {}

    void step(Batch& batch) const override {
        if (!batch.wants(ring_.readings[0])) {
            return;
        }
        for (std::size_t index = 0; index < ring_.readings.count; ++index) {
            std::fill_n(batch[ring_.readings[index]], batch.width(), 0.0F);
        }
        for (const Lamp* lamp : lamps_) {
            HWY_DYNAMIC_DISPATCH(shine)(*lamp, batch, pose_, ring_.mounts, ring_.readings);
        }
        noise_.apply(batch, ring_.readings);
        ring_.add_up(batch);
    }

private:
    Pose pose_;
    std::vector<Lamp*> lamps_;
    Ring ring_;
    ReadingNoise noise_;
};

}  // namespace

BROOD_REGISTER(LightSensor, "light", "Photocells that add up the lights in front of them.", LightSensor::angles,
               ReadingNoise::noise, LightSensor::light);

}  // namespace brood
#endif
