#include <brood/arena/body.hpp>
#include <brood/arena/sensing.hpp>

#include <span>
#include <vector>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "plugins/sensor/infrared.cpp"
#include <hwy/foreach_target.h>

#include <brood/simd/lanes.hpp>

HWY_BEFORE_NAMESPACE();
namespace brood::HWY_NAMESPACE {
namespace {

/// Replaces the length of each ray by its reading.
void respond(Batch& batch, Rows rays, std::span<const float> coefficients) {
    const std::size_t width = batch.width();
    for (std::size_t ray = 0; ray < rays.count; ++ray) {
        float* row = batch[rays[ray]];
        for (std::size_t column = 0; column < width; column += lanes) {
            const Floats share = load(row + column);
            Floats reading = splat(coefficients.back());
            for (std::size_t power = coefficients.size() - 1; power > 0; --power) {
                reading = reading * share + coefficients[power - 1];
            }
            store(or_zero(share < 1.0F, clamp(reading, 0, 1)), row + column);
        }
    }
}

}  // namespace
}  // namespace brood::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace brood {
namespace {

HWY_EXPORT(respond);

class Infrared final : public Sensor {
public:
    static constexpr Name name{.fallback = "proximity", .help = "What its signal is called."};
    static constexpr Tuples angles = sensor_angles("[0, 45, 90, 135, 180, -135, -90, -45]");
    static constexpr Real range{
        .name = "range", .fallback = 0.05, .range = sizes, .unit = "m", .help = "How far it sees from the rim."};
    static constexpr Reals response{
        .name = "response",
        .fallback = "[1, -1]",
        .range = {-1e6, 1e6},
        .length = {1, 8},
        .help = "The reading is c0 + c1 u + c2 u^2 + ..., where u is the distance as a share of the range."};
    static constexpr Signal proximity{
        .name = "NAME", .role = Signal::Role::sense, .help = "For each ray, from 0 (nothing) to 1 (touching)."};

    explicit Infrared(Setup& setup)
        : ring_(setup, Ring::Sense::proximity, read_mounts(setup, angles), proximity),
          rays_(setup, ring_.mounts, setup[range]),
          noise_(setup) {
        for (const double coefficient : setup[response]) {
            response_.push_back(static_cast<float>(coefficient));
        }
    }

    void step(Batch& batch) const override {
        if (batch.wants(ring_.readings[0])) {
            rays_.cast(batch, ring_.readings);
            HWY_DYNAMIC_DISPATCH(respond)(batch, ring_.readings, response_);
            noise_.apply(batch, ring_.readings);
            ring_.add_up(batch);
        }
    }

    void draw(Drawing& drawing) const override { rays_.draw(drawing, ring_.readings); }

private:
    Ring ring_;
    RayCaster rays_;
    ReadingNoise noise_;
    std::vector<float> response_;
};

}  // namespace

BROOD_REGISTER(Infrared, "infrared", "Rays that feel the nearest wall, cylinder or robot.", Infrared::name,
               Infrared::angles, Infrared::range, Infrared::response, ReadingNoise::noise, Infrared::proximity);

}  // namespace brood
#endif
