#include <brood/arena/body.hpp>
#include <brood/arena/scene.hpp>
#include <brood/symmetry.hpp>

#include <cmath>

#ifndef BROOD_WHEELS_DRIVE
#define BROOD_WHEELS_DRIVE
namespace brood {
namespace {

/// Speeds are shares of the top speed. Each pair of rows is left, then right; or forward, then turning.
struct Drive {
    const Scene* scene;
    Seed stream;
    Rows commands;
    Rows motors;
    Rows measured;
    Row speed;
    Row turn;
    float gap_at_end;  ///< A motor closes the gap to its command exponentially. This share is left after a step,
    float mean_gap;    ///< and this share on average during it.
    bool steered;
};

}  // namespace
}  // namespace brood
#endif

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "plugins/actuator/wheels.cpp"
#include <hwy/foreach_target.h>

#include <brood/simd/noise.hpp>

HWY_BEFORE_NAMESPACE();
namespace brood::HWY_NAMESPACE {
namespace {

/// The mean speed over the step, as an encoder would count it: a wheel that only shakes has next to none.
HWY_INLINE Floats turn_wheel(const Drive& drive, Batch& batch, std::size_t side, std::size_t column, Floats slip) {
    // A gap that shrank for ever would reach the denormal numbers, which are slow.
    constexpr float negligible = 1e-12F;
    const Floats command = load(batch[drive.commands[side]] + column);
    const Floats difference = load(batch[drive.motors[side]] + column) - command;
    const Floats gap = or_zero(hn::Abs(difference) > negligible, difference);
    store(command + gap * drive.gap_at_end, batch[drive.motors[side]] + column);
    return clamp((command + gap * drive.mean_gap) * slip, -1, 1);
}

void drive_wheels(const Drive& drive, Batch& batch) {
    const Scene& scene = *drive.scene;
    const auto deviation = static_cast<float>(scene.body.wheel_noise);
    const Noise left_noise(batch, drive.stream.branch(0));
    const Noise right_noise(batch, drive.stream.branch(1));
    const std::size_t width = batch.width();
    for (std::size_t column = 0; column < width; column += lanes) {
        const Floats left = turn_wheel(drive, batch, 0, column, 1.0F + left_noise.bell(column, deviation));
        const Floats right = turn_wheel(drive, batch, 1, column, 1.0F + right_noise.bell(column, deviation));
        const Floats forward = drive.steered ? left : (left + right) * 0.5F;
        const Floats turning = drive.steered ? right : (right - left) * 0.5F;
        store({left, right}, batch, drive.measured[0], drive.measured[1], column);
        store(forward * load(batch[scene.build.max_speed] + column), batch[scene.pose.velocity] + column);
        store(turning * load(batch[scene.build.max_spin] + column), batch[scene.pose.spin] + column);
        store(drive.steered ? hn::Abs(forward) : (hn::Abs(left) + hn::Abs(right)) * 0.5F, batch[drive.speed] + column);
        store(hn::Abs(turning), batch[drive.turn] + column);
    }
}

}  // namespace
}  // namespace brood::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace brood {
namespace {

HWY_EXPORT(drive_wheels);

/// A differential drive: velocity = (left + right) / 2, and spin = (right - left) / axle.
class Wheels final : public Actuator {
public:
    static constexpr Flag steered{
        .name = "steered",
        .help =
            "The two commands, and the signal wheels, are forward speed and turning left. Both can be full at once."};
    static constexpr Signal motor{
        .name = "motor", .role = Signal::Role::action, .help = "The commands to the left and right wheel."};
    static constexpr Signal wheels{.name = "wheels",
                                   .help = "Each wheel's speed over the last step, after lag and noise, from -1 to 1."};
    static constexpr Signal speed{.name = "speed", .help = "The mean of the wheels' absolute speeds, from 0 to 1."};
    static constexpr Signal turn{.name = "turn", .help = "Half the difference of the wheels' speeds, from 0 to 1."};

    explicit Wheels(Setup& setup)
        : drive_{.scene = &setup.require<Scene>(),
                 .stream = setup.stream(),
                 .commands = setup.provide(motor, 2),
                 .motors = setup.state(2),
                 .measured = setup.provide(wheels, 2),
                 .speed = setup.provide(speed),
                 .turn = setup.provide(turn),
                 .gap_at_end = 0,
                 .mean_gap = 0,
                 .steered = setup[steered]} {
        setup.require<Scene>().is_steered = drive_.steered;
        if (!drive_.steered) {
            pair_units(setup, drive_.commands);
            pair_units(setup, drive_.measured);
        }
        if (drive_.scene->body.motor_lag > 0) {
            const double time_constants = drive_.scene->dt / drive_.scene->body.motor_lag;
            drive_.gap_at_end = static_cast<float>(std::exp(-time_constants));
            drive_.mean_gap = static_cast<float>(-std::expm1(-time_constants) / time_constants);
        }
    }

    void step(Batch& batch) const override { HWY_DYNAMIC_DISPATCH(drive_wheels)(drive_, batch); }

private:
    Drive drive_;
};

}  // namespace

BROOD_REGISTER(Wheels, "wheels", "Two driven wheels, with the robot's max_speed, motor_lag and wheel_noise.",
               Wheels::steered, Wheels::motor, Wheels::wheels, Wheels::speed, Wheels::turn);

}  // namespace brood
#endif
