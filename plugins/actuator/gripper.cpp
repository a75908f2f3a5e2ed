#include <brood/arena/landmarks.hpp>
#include <brood/drawing.hpp>

#include <algorithm>
#include <cmath>

namespace brood {
namespace {

/// Nolfi's (1997) gripper. Each of two outputs starts a fixed routine, during which the robot stands still. The arm
/// reaches over the arena's wall.
class Gripper final : public Actuator {
public:
    static constexpr Real reach{.name = "reach",
                                .fallback = 0.025,
                                .range = sizes,
                                .unit = "m",
                                .help = "From the rim to the middle of the jaws."};
    static constexpr Real opening{.name = "opening",
                                  .fallback = 0.04,
                                  .range = sizes,
                                  .unit = "m",
                                  .help = "An object is caught if its centre is in a circle this wide."};
    static constexpr Integer delay{
        .name = "delay", .fallback = 3, .range = {0, 1e6}, .help = "The steps that a routine takes, even if it fails."};
    static constexpr Signal commands{
        .name = "NAME", .role = Signal::Role::action, .help = "Above 0, the first picks up and the second releases."};
    static constexpr Signal holding{.name = "holding",
                                    .role = Signal::Role::sense,
                                    .help = "1 while an object breaks the light barrier in the jaws."};
    static constexpr Signal picked{.name = "picked", .help = "The objects that it has picked up so far."};
    static constexpr Signal cleared{.name = "cleared",
                                    .help = "The objects that it has dropped outside the arena so far."};

    explicit Gripper(Setup& setup)
        : scene_(&setup.require<Scene>()),
          reach_(setup[reach]),
          jaw_(setup[opening] / 2),
          delay_(static_cast<float>(setup[delay])),
          commands_(setup.provide(commands, 2)),
          holding_(setup.provide(holding)),
          picked_(setup.provide(picked)),
          cleared_(setup.provide(cleared)),
          held_(setup.state()),
          busy_(setup.state()),
          floor_(*scene_->geometry, widest(setup), ShapeGrid::Detail::fine) {}

    void step(Batch& batch) const override {
        for (std::size_t column = 0; column < batch.columns(); ++column) {
            const Column robot(batch, column);
            const bool is_holding = robot[holding_] != 0;
            if (robot[busy_] == 0 && robot[commands_[is_holding ? 1 : 0]] > 0) {
                is_holding ? release(robot) : pick_up(robot);
                robot[busy_] = delay_;
            }
            if (robot[busy_] > 0) {
                robot[busy_] -= 1;
                robot[scene_->pose.velocity] = 0;
                robot[scene_->pose.spin] = 0;
            }
        }
    }

    void draw(Drawing& drawing) const override {
        const Quantity ahead(scene_->build.radius, 1, reach_);
        drawing.circle(ahead, 0, jaw_,
                       {.colour = Colour::grey, .opacity = 0.4, .anchor = Anchor::on_robot, .layer = "grippers"});
        drawing.circle(ahead, 0, floor_.radius(),
                       {.colour = Colour::orange,
                        .filled = true,
                        .opacity = holding_,
                        .anchor = Anchor::on_robot,
                        .layer = "objects"});
    }

private:
    [[nodiscard]] bool can_lift(const Prop& prop) const { return prop.radius <= jaw_ && !prop.is_hinged; }

    [[nodiscard]] double widest(const Settings& settings) const {
        double radius = 0;
        for (const Prop& prop : scene_->props) {
            radius = can_lift(prop) ? std::max(radius, prop.radius) : radius;
        }
        if (radius == 0) {
            throw InputError("a gripper needs something to pick up", settings.origin(),
                             "add a feature of type objects, no wider than its opening");
        }
        return radius;
    }

    [[nodiscard]] Point jaws(Column robot) const {
        return scene_->pose.place(robot) + scene_->pose.heading(robot) * (robot[scene_->build.radius] + reach_);
    }

    void pick_up(Column robot) const {
        const Point middle = jaws(robot);
        for (std::size_t index = 0; index < scene_->props.size(); ++index) {
            const Prop& prop = scene_->props[index];
            if (const Point offset = prop.place(robot) - middle; dot(offset, offset) <= jaw_ * jaw_ && can_lift(prop)) {
                Prop::set(robot, prop.x, NAN);
                for (const Row speed : prop.motion.each()) {
                    Prop::set(robot, speed, 0);
                }
                robot[held_] = static_cast<float>(index);
                robot[holding_] = 1;
                robot[picked_] += 1;
                return;
            }
        }
    }

    /// It keeps hold of an object that there is no room for.
    void release(Column robot) const {
        const Prop& prop = scene_->props[static_cast<std::size_t>(robot[held_])];
        const Point middle = jaws(robot);
        if (!scene_->geometry->outline.contains(middle)) {
            robot[cleared_] += 1;
            robot[holding_] = 0;
        } else if (has_room(robot, {middle, prop.radius})) {
            Prop::set(robot, prop.x, middle.x);
            Prop::set(robot, prop.y, middle.y);
            robot[holding_] = 0;
        }
    }

    [[nodiscard]] bool has_room(Column robot, Disc disc) const {
        for (std::size_t number = 0; number < robot.batch().robots_per_world(); ++number) {
            if (const Column other = robot.teammate(number);
                distance(scene_->pose.place(other), disc) < other[scene_->build.radius]) {
                return false;
            }
        }
        const auto is_in_the_way = [&](const Prop& other) {
            return length(other.place(robot) - disc.centre) < other.radius + disc.radius;
        };
        return floor_.obstruction(disc.centre) == FreeFloor::Obstruction::none &&
               std::ranges::none_of(scene_->props, is_in_the_way);
    }

    const Scene* scene_;
    double reach_;
    double jaw_;
    float delay_;
    Rows commands_;
    Row holding_;
    Row picked_;
    Row cleared_;
    Row held_;
    Row busy_;
    FreeFloor floor_;
};

}  // namespace

BROOD_REGISTER(Gripper, "gripper",
               "Picks objects up, and puts them down or drops them over the wall. List it after the wheels.",
               Gripper::reach, Gripper::opening, Gripper::delay, Gripper::commands, Gripper::holding, Gripper::picked,
               Gripper::cleared);

}  // namespace brood
