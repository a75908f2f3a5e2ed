#include <brood/arena/sensing.hpp>
#include <brood/behaviour.hpp>

#include <algorithm>

namespace brood {
namespace {

/// Drives at right angles to the nearest thing ahead or on one side, and corrects its distance from it.
class FollowWall final : public Behaviour {
public:
    static constexpr Choice side{
        .name = "side", .fallback = "right", .options = "left right", .help = "Where it keeps the wall."};
    static constexpr Real distance{
        .name = "distance", .fallback = 0.4, .range = sizes, .unit = "m", .help = "From its rim to the wall."};

    explicit FollowWall(Setup& setup)
        : scan_(&setup.require<Scan>()),
          wheels_(setup.outputs()),
          hand_(setup[side] == "left" ? 1 : -1),
          distance_(setup[distance]) {
        setup.signals(scan_->signal);
    }

    void act(Column robot, Knobs /*knobs*/) const override {
        const Echo wall = nearest(robot);
        const Point along = Point{wall.direction.y, -wall.direction.x} * hand_;
        const double too_far = std::min(wall.distance / distance_ - 1, strongest_correction);
        steer(robot, wheels_, wall.distance < scan_->range(robot) ? along + wall.direction * too_far : Point{1, 0});
    }

    void act_in_c(CCode& code, Knobs /*knobs*/) const override {
        scan_->declare_in_c(code);
        code.add(R"(float x = 1;
float y = 0;
float nearest = 1;
for (int beam = 0; beam < beams; ++beam) {{
if (shares[beam] < nearest && xs[beam] * {0} + ys[beam] * {1} >= 0) {{
nearest = shares[beam];
const float too_far = fminf(nearest * {2} - 1, {3});
x = ys[beam] * {1} + xs[beam] * too_far;
y = -xs[beam] * {1} + ys[beam] * too_far;
}}
}})",
                 look_past, hand_, scan_->range(code.robot()) / distance_, strongest_correction);
        steer_in_c(code, wheels_);
    }

private:
    /// Far from any wall it heads almost straight for one.
    static constexpr double strongest_correction = 3;
    /// It looks a little past straight ahead, to see the robots and corners that it must turn away from.
    static constexpr double look_past = 0.4;

    struct Echo {
        Point direction;
        double distance;
    };

    [[nodiscard]] Echo nearest(Column robot) const {
        const Point watched{look_past, hand_};
        Echo echo{.direction = {1, 0}, .distance = scan_->range(robot)};
        for (std::size_t beam = 0; beam < scan_->mounts.size(); ++beam) {
            const double metres = robot[scan_->lengths[beam]] * scan_->range(robot);
            if (metres < echo.distance && dot(scan_->mounts[beam].facing, watched) >= 0) {
                echo = {.direction = scan_->mounts[beam].facing, .distance = metres};
            }
        }
        return echo;
    }

    const Scan* scan_;
    Rows wheels_;
    double hand_;
    double distance_;
};

}  // namespace

BROOD_REGISTER(FollowWall, "follow_wall", "Finds the nearest wall with the laser, and drives along it.",
               FollowWall::side, FollowWall::distance);

}  // namespace brood
