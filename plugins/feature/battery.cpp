#include <brood/arena/arena.hpp>
#include <brood/arena/queries.hpp>

#include <algorithm>

namespace brood {
namespace {

/// It empties evenly, and fills at once in a zone (Floreano and Mondada 1996).
class Battery final : public Feature {
public:
    static constexpr Text charger{.name = "charger", .fallback = "charger", .help = "A zone listed before it."};
    static constexpr Integer steps{.name = "steps", .fallback = 50, .range = {1, 1e7}, .help = "That a charge lasts."};
    static constexpr Signal charge{.name = "NAME", .role = Signal::Role::sense, .help = "From 1 (full) to 0 (empty)."};

    explicit Battery(Setup& setup)
        : charger_(setup, setup[charger]),
          steps_(static_cast<float>(setup[steps])),
          charge_(setup.provide(charge)),
          used_(setup.state()),
          charging_(setup.state()) {}

    void reset(Batch& batch) const override { std::fill_n(batch[charge_], batch.width(), 1.0F); }

    void step(Batch& batch) const override {
        const std::size_t width = batch.width();
        float* used = batch[used_];
        std::fill_n(batch[charging_], width, 0.0F);
        charger_.mark(batch, charging_);
        std::transform(used, used + width, batch[charging_], used,
                       [](float count, float charging) { return (count + 1) * (1 - charging); });
        std::transform(used, used + width, batch[charge_],
                       [most = steps_](float count) { return std::max(1 - count / most, 0.0F); });
    }

private:
    ZoneQuery charger_;
    float steps_;
    Row charge_;
    Row used_;
    Row charging_;
};

}  // namespace

BROOD_REGISTER(Battery, "battery",
               "A charge that runs down, and is refilled in a zone. `fitness.until` can end a life with it.",
               Battery::charger, Battery::steps, Battery::charge);

}  // namespace brood
