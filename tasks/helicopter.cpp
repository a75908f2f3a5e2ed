#include <brood/drawing.hpp>
#include <brood/fitness.hpp>
#include <brood/math.hpp>
#include <brood/simple.hpp>
#include <brood/task.hpp>

#include <algorithm>
#include <cmath>
#include <numbers>

namespace brood {
namespace {

using Vector = Eigen::Vector3f;

constexpr float interval = 0.05F;
constexpr float gravity = 9.81F;

/// A rigid body with a rotor's thrust along its mast, after the task of De Nardi et al. (2006). The cyclics and the
/// tail turn it, the rotor's torque yaws it, and gusts upset it. Axes are ahead, left and up.
class Helicopter final : public Task {
public:
    static constexpr Integer step_count{.name = "steps", .fallback = 400, .range = {1, 1e7}, .help = "Of 0.05 s each."};
    static constexpr Real gusts{.name = "gusts",
                                .fallback = 1,
                                .range = {0, 100},
                                .unit = "radians/s^2",
                                .help = "The deviation of the random torque in a step."};
    static constexpr Signal place{.name = "place", .unit = "m", .help = "x, y and z."};
    static constexpr Signal offset{
        .name = "offset", .role = Signal::Role::sense, .help = "To the waypoint in units of 5 m: ahead, left and up."};
    static constexpr Signal velocity{
        .name = "velocity", .role = Signal::Role::sense, .help = "The same for its velocity, in units of 5 m/s."};
    static constexpr Signal attitude{
        .name = "attitude", .role = Signal::Role::sense, .unit = "radians", .help = "Roll, pitch and yaw."};
    static constexpr Signal rates{
        .name = "rates", .role = Signal::Role::sense, .unit = "radians/s", .help = "About its own three axes."};
    static constexpr Signal controls{.name = "control",
                                     .role = Signal::Role::action,
                                     .help = "The roll cyclic, the pitch cyclic, the tail rotor and the collective."};
    static constexpr Signal progress{
        .name = "waypoints",
        .help = "Those reached, and the share of the way to the next. They are 5 m apart, and 1 m counts as there."};
    static constexpr Signal crashed{.name = "crashed", .help = "1 once it has tilted by 70 degrees, or strayed 15 m."};

    explicit Helicopter(Setup& setup)
        : steps_(setup.count(step_count)),
          gusts_(static_cast<float>(setup[gusts])),
          place_(setup.provide(place, 3)),
          offset_(setup.provide(offset, 3)),
          velocity_(setup.provide(velocity, 3)),
          attitude_(setup.provide(attitude, 3)),
          rates_(setup.provide(rates, 3)),
          controls_(setup.provide(controls, 4)),
          progress_(setup.provide(progress)),
          crashed_(setup.provide(crashed)),
          speed_(setup.state(3)),
          waypoint_(setup.state(3)),
          reached_(setup.state()),
          sines_(setup.state(3)),
          cosines_(setup.state(3)),
          noise_(setup.state(3)) {
        setup.offer(usual_fitness_);
    }

    [[nodiscard]] std::size_t steps() const override { return steps_; }

    void reset(Batch& batch) const override {
        for (std::size_t column = 0; column < batch.columns(); ++column) {
            next_waypoint({batch, column});
        }
        sense(batch);
    }

    void step(Batch& batch) const override {
        math::draw_normal(batch, noise_, stream());
        for (std::size_t column = 0; column < batch.columns(); ++column) {
            if (const Robot craft(batch, column); craft[crashed_] == 0) {
                fly(craft);
            }
        }
        sense(batch);
    }

    void draw(Drawing& drawing) const override {
        drawing.view = Box{{-3, -15}, {60, 15}};
        drawing.seconds_per_step = interval;
        drawing.robots = {.x = place_[0], .y = place_[1], .heading = attitude_[2], .radius = 0.6};
        drawing.circle(waypoint_[0], waypoint_[1], 1, {.colour = Colour::orange});
    }

private:
    static constexpr float leg = 5;

    void next_waypoint(Robot craft) const {
        Random random(
            craft.batch().random(craft.index(), stream().branch(static_cast<std::uint64_t>(craft[reached_]))));
        const auto rise = static_cast<float>(random.uniform(-0.5, 0.5));
        const auto aside = static_cast<float>(random.uniform(-1, 1));
        const Vector way(1, aside, rise);
        craft[waypoint_] += way * (leg / std::sqrt(1 + way[1] * way[1] + way[2] * way[2]));
    }

    void fly(Robot craft) const {
        constexpr float authority = 12;
        constexpr float spin_damping = 2;
        constexpr float drag = 0.3F;
        const Vector s = craft[sines_];
        const Vector c = craft[cosines_];
        const float collective = craft[controls_[3]];
        const Vector torque =
            authority * craft[Rows{controls_.first, 3}] + gusts_ * craft[noise_] + Vector(0, 0, 2 * (1 + collective));
        craft[rates_] += interval * (torque - spin_damping * craft[rates_]);

        const Vector spin = craft[rates_];
        const float yaw_rate = (spin[1] * s[0] + spin[2] * c[0]) / c[1];
        craft[attitude_] += interval * Vector(spin[0] + yaw_rate * s[1], spin[1] * c[0] - spin[2] * s[0], yaw_rate);
        craft[attitude_[2]] = std::remainder(craft[attitude_[2]], 2 * std::numbers::pi_v<float>);

        const Vector mast(c[0] * s[1] * c[2] + s[0] * s[2], c[0] * s[1] * s[2] - s[0] * c[2], c[0] * c[1]);
        craft[speed_] += interval * (gravity * (1 + collective) * mast - Vector(0, 0, gravity) - drag * craft[speed_]);
        craft[place_] += interval * craft[speed_];
    }

    void sense(Batch& batch) const {
        constexpr float least_upright = 0.342F;
        batch.copy(attitude_, sines_);
        batch.copy(attitude_, cosines_);
        math::sin(batch, sines_);
        math::cos(batch, cosines_);
        for (std::size_t column = 0; column < batch.columns(); ++column) {
            const Robot craft(batch, column);
            if (Vector(craft[waypoint_] - craft[place_]).norm() < 1) {
                craft[reached_] += 1;
                next_waypoint(craft);
            }
            const Vector gap = craft[waypoint_] - craft[place_];
            const auto seen = [c = craft[cosines_[2]], s = craft[sines_[2]]](const Vector& vector) {
                return Vector((c * vector[0] + s * vector[1]) / leg, (c * vector[1] - s * vector[0]) / leg,
                              vector[2] / leg);
            };
            craft[offset_] = seen(gap);
            craft[velocity_] = seen(craft[speed_]);
            craft[progress_] = craft[reached_] + std::max(1 - gap.norm() / leg, 0.0F);
            craft[crashed_] = craft[cosines_[0]] * craft[cosines_[1]] < least_upright || gap.norm() > 3 * leg ? 1 : 0;
        }
    }

    std::size_t steps_;
    float gusts_;
    Rows place_;
    Rows offset_;
    Rows velocity_;
    Rows attitude_;
    Rows rates_;
    Rows controls_;
    Row progress_;
    Row crashed_;
    Rows speed_;
    Rows waypoint_;
    Row reached_;
    Rows sines_;
    Rows cosines_;
    Rows noise_;
    UsualFitness usual_fitness_{.final = "waypoints", .until = "crashed"};
};

}  // namespace

BROOD_REGISTER(Helicopter, "helicopter", "Fly through waypoints with twelve senses and four controls.",
               Helicopter::step_count, Helicopter::gusts, Helicopter::place, Helicopter::offset, Helicopter::velocity,
               Helicopter::attitude, Helicopter::rates, Helicopter::controls, Helicopter::progress,
               Helicopter::crashed);

}  // namespace brood
