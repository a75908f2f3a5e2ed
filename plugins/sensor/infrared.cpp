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
    static constexpr Integer fitted{
        .name = "fitted",
        .fallback = 1024,
        .range = {0, 1024},
        .help = "How many of the first rays exist. The others read 0, so that their number can evolve."};
    static constexpr Signal proximity{
        .name = "NAME", .role = Signal::Role::sense, .help = "For each ray, from 0 (nothing) to 1 (touching)."};

    explicit Infrared(Setup& setup)
        : ring_(setup, Ring::Sense::proximity, read_mounts(setup, angles), proximity),
          rays_(setup, ring_.mounts, setup[range]),
          noise_(setup),
          fitted_(setup.varying(fitted)) {
        for (const double coefficient : setup[response]) {
            response_.push_back(static_cast<float>(coefficient));
        }
    }

    void step(Batch& batch) const override {
        if (batch.wants(ring_.readings[0])) {
            rays_.cast(batch, ring_.readings);
            HWY_DYNAMIC_DISPATCH(respond)(batch, ring_.readings, response_);
            noise_.apply(batch, ring_.readings);
            blind_unfitted(batch);
            ring_.add_up(batch);
        }
    }

    void draw(Drawing& drawing) const override { rays_.draw(drawing, ring_.readings); }

private:
    void blind_unfitted(Batch& batch) const {
        for (auto ray = static_cast<std::size_t>(fitted_.span.low); ray < ring_.readings.count; ++ray) {
            float* row = batch[ring_.readings[ray]];
            std::transform(row, row + batch.width(), batch[fitted_.row], row,
                           [ray](float reading, float count) { return static_cast<float>(ray) < count ? reading : 0; });
        }
    }

    Ring ring_;
    RayCaster rays_;
    ReadingNoise noise_;
    Varying fitted_;
    std::vector<float> response_;
};

}  // namespace

BROOD_REGISTER(Infrared, "infrared", "Rays that feel the nearest wall, cylinder or robot.", Infrared::name,
               Infrared::angles, Infrared::range, Infrared::response, Infrared::fitted, ReadingNoise::noise,
               Infrared::proximity);

}  // namespace brood
#endif
