#include <brood/arena/sensing.hpp>
#include <brood/behaviour.hpp>

#include <algorithm>

namespace brood {
namespace {

/// Takes the free direction that is nearest to the target's, as a vector field histogram does (Borenstein and Koren
/// 1991).
class Approach final : public Behaviour {
public:
    static constexpr Text target{.name = "target",
                                 .fallback = "toward_cargo",
                                 .help = "A signal of two numbers: how far the target is ahead and to the left."};
    static constexpr Real clearance{.name = "clearance",
                                    .fallback = 0.5,
                                    .range = sizes,
                                    .unit = "m",
                                    .help = "It swerves for what is nearer than this."};

    explicit Approach(Setup& setup)
        : scan_(&setup.require<Scan>()),
          target_(setup.signals(setup[target])),
          wheels_(setup.outputs()),
          clearance_(setup[clearance]),
          radius_(setup.require<Scene>().build.radius),
          obstacles_(setup.scratch<std::vector<Point>>()) {
        setup.signals(scan_->signal);
        if (target_.count != 2) {
            throw InputError("the target must be a signal of two numbers", setup.origin(target));
        }
    }

    void act(Column robot, Knobs /*knobs*/) const override {
        std::vector<Point>& obstacles = robot.batch()[obstacles_];
        obstacles.clear();
        for (std::size_t beam = 0; beam < scan_->mounts.size(); ++beam) {
            if (const double distance = robot[scan_->lengths[beam]] * scan_->range(robot); distance < clearance_) {
                obstacles.push_back(scan_->mounts[beam].facing * (robot[radius_] + distance));
            }
        }
        const Point offset{robot[target_[0]], robot[target_[1]]};
        steer(robot, wheels_, obstacles.empty() ? offset : best_way(offset, obstacles, robot[radius_]));
    }

    void act_in_c(CCode& code, Knobs /*knobs*/) const override {
        scan_->declare_in_c(code);
        code.add(R"(float x = {0};
float y = {1};
const float wish_x = x + {2} * hypotf(x, y);
const float wish_y = y;
float best = -INFINITY;
int is_crowded = 0;
for (int beam = 0; beam < beams; ++beam) {{
is_crowded |= shares[beam] * {3} < {4};
}}
x = is_crowded ? -1 : x;
y = is_crowded ? 0 : y;
for (int way = 0; way < beams && is_crowded; ++way) {{
int is_better = xs[way] * wish_x + ys[way] * wish_y > best;
for (int beam = 0; beam < beams && is_better; ++beam) {{
const float aside = fabsf(xs[way] * ys[beam] - ys[way] * xs[beam]) * ({5} + shares[beam] * {3});
is_better = shares[beam] * {3} >= {4} || xs[way] * xs[beam] + ys[way] * ys[beam] <= {7} || aside >= {6} * {5};
}}
if (is_better) {{
x = xs[way];
y = ys[way];
best = x * wish_x + y * wish_y;
}}
}})",
                 target_[0], target_[1], inertia, scan_->range(code.robot()), clearance_, code.robot()[radius_],
                 berth_in_radii, abeam);
        steer_in_c(code, wheels_);
    }

private:
    static constexpr double berth_in_radii = 1.15;
    /// Favouring the way that it faces keeps it from dithering between two gaps.
    static constexpr double inertia = 0.5;
    /// What lies at right angles is not in the way, however the rounding falls.
    static constexpr double abeam = 1e-4;

    /// Straight back, which turns the robot on the spot, if no way is free.
    [[nodiscard]] Point best_way(Point offset, const std::vector<Point>& obstacles, double radius) const {
        const Point wish = offset + Point{inertia * length(offset), 0};
        std::optional<Point> best;
        for (const Mount& mount : scan_->mounts) {
            const auto is_in_the_way = [&](Point obstacle) {
                return dot(mount.facing, obstacle) > abeam * length(obstacle) &&
                       std::abs(cross(mount.facing, obstacle)) < berth_in_radii * radius;
            };
            if ((!best || dot(mount.facing, wish) > dot(*best, wish)) &&
                std::ranges::none_of(obstacles, is_in_the_way)) {
                best = mount.facing;
            }
        }
        return best.value_or(Point{-1, 0});
    }

    const Scan* scan_;
    Rows target_;
    Rows wheels_;
    double clearance_;
    Row radius_;
    Scratch<std::vector<Point>> obstacles_;
};

}  // namespace

BROOD_REGISTER(Approach, "approach", "Drives straight to a target, and round what the laser finds in the way.",
               Approach::target, Approach::clearance);

}  // namespace brood
