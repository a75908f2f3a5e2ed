#include "skeleton.hpp"

#include <brood/drawing.hpp>
#include <brood/fitness.hpp>
#include <brood/rigid.hpp>
#include <brood/task.hpp>

#include <algorithm>
#include <cmath>
#include <numbers>

namespace brood {
namespace {

constexpr double gravity = 9.81;
constexpr double substep = 0.01;
constexpr std::size_t substeps = 5;

/// A jointed body, seen from the side. Each output is the angle that a joint's servo turns towards.
class Walker final : public Task {
public:
    static constexpr Integer step_count{.name = "steps", .fallback = 200, .range = {1, 1e7}, .help = "Of 0.05 s each."};
    static constexpr Real strength{.name = "strength",
                                   .fallback = 0.3,
                                   .range = {0, 10},
                                   .help = "A servo's torque, as a share of the body's weight times its size."};
    static constexpr Real joint_speed{.name = "joint_speed_deg",
                                      .fallback = 300,
                                      .range = {0, 1000},
                                      .unit = "degrees/s",
                                      .help = "Of a servo, at most."};
    static constexpr Real friction{.name = "friction", .fallback = 1, .range = {0, 10}, .help = "On the ground."};
    static constexpr Real period{.name = "period",
                                 .fallback = 0.8,
                                 .range = {0.1, 1e6},
                                 .unit = "s",
                                 .help = "Of the clock. Each trial starts it somewhere else."};
    static constexpr Real lamp{
        .name = "lamp", .fallback = 0, .range = {-1e4, 1e4}, .unit = "m", .help = "The x of a light, for phototaxis."};
    static constexpr Signal x{.name = "x", .unit = "m", .help = "Of the centre of mass."};
    static constexpr Signal y{.name = "y", .unit = "m", .help = "The same."};
    static constexpr Signal lengths{.name = "body_lengths", .help = "x over the size of the body."};
    static constexpr Signal clock{
        .name = "clock", .role = Signal::Role::sense, .help = "A sine and a cosine of the time."};
    static constexpr Signal tilt{.name = "tilt",
                                 .role = Signal::Role::sense,
                                 .unit = "radians",
                                 .help = "Of the trunk, from its angle at rest."};
    static constexpr Signal joints{
        .name = "joint", .role = Signal::Role::sense, .help = "Each one's angle, from -1 to 1."};
    static constexpr Signal touch{.name = "touch", .help = "For each part, 1 while it is on the ground."};
    static constexpr Signal light{
        .name = "light", .help = "The way to the lamp: 1 well ahead, -1 well behind, and less within a body length."};
    static constexpr Signal lamp_distance{.name = "distance_lamp", .unit = "m", .help = "Along the ground."};
    static constexpr Signal fault{
        .name = "solver_error",
        .unit = "m",
        .help = "The most so far that a joint has opened or a part has sunk into the ground."};
    static constexpr Signal servos{
        .name = "servo", .role = Signal::Role::action, .help = "For each joint, the angle to turn to."};

    explicit Walker(Setup& setup)
        : skeleton_(setup),
          steps_(setup.count(step_count)),
          torque_(setup[strength] * skeleton_.mass * gravity * skeleton_.size),
          joint_speed_(setup[joint_speed] * std::numbers::pi / 180),
          friction_(setup[friction]),
          period_(setup[period]),
          lamp_(setup.varying(lamp)),
          x_(setup.provide(x)),
          y_(setup.provide(y)),
          lengths_(setup.provide(lengths)),
          clock_(setup.provide(clock, 2)),
          tilt_(setup.provide(tilt)),
          joints_(setup.provide(joints, size() - 1)),
          touch_(setup.provide(touch, size())),
          light_(setup.provide(light)),
          lamp_distance_(setup.provide(lamp_distance)),
          fault_(setup.provide(fault)),
          servos_(setup.provide(servos, size() - 1)),
          phase_(setup.state()),
          motions_{setup.state(6 * size()), size(), 6},
          outlines_{setup.state(8 * size()), size(), 8},
          space_(setup.scratch<RigidSpace>()) {
        setup.offer(usual_fitness_);
        RigidSpace::prepare();
    }

    [[nodiscard]] std::size_t steps() const override { return steps_; }

    void reset(Batch& batch) const override {
        for (std::size_t column = 0; column < batch.columns(); ++column) {
            const Column walker(batch, column);
            walker[phase_] = static_cast<float>(batch.random(column, stream()).uniform());
            for (std::size_t part = 0; part < size(); ++part) {
                store(walker, part, {skeleton_.all[part].centre, skeleton_.all[part].angle});
            }
            sense(walker);
        }
    }

    void step(Batch& batch) const override {
        for (std::size_t column = 0; column < batch.columns(); ++column) {
            move({batch, column}, batch[space_]);
            sense({batch, column});
        }
    }

    void draw(Drawing& drawing) const override {
        const double far = std::max(15 * skeleton_.size, lamp_.span.high + skeleton_.size);
        const double back = std::min(-2 * skeleton_.size, lamp_.span.low - skeleton_.size);
        drawing.view = Box{{back, -skeleton_.size}, {far, 3 * skeleton_.size}};
        drawing.seconds_per_step = substeps * substep;
        drawing.robots = {.x = x_, .y = y_, .heading = tilt_, .radius = skeleton_.size / 40};
        drawing.line(-10 * far, 0, 10 * far, 0);
        if (lamp_.span.low != 0 || lamp_.span.high != 0) {
            drawing.circle(lamp_.row, skeleton_.size, skeleton_.size / 8, {.colour = Colour::orange, .filled = true});
        }
        for (std::size_t part = 0; part < size(); ++part) {
            const std::vector<Row> corners = outlines_[part].each();
            drawing.marks.push_back(
                {Mark::Shape::polygon,
                 {corners.begin(), corners.end()},
                 {.colour = part == 0 ? Colour::blue : Colour::sky, .filled = true, .opacity = 0.7}});
        }
    }

private:
    [[nodiscard]] std::size_t size() const { return skeleton_.all.size(); }

    [[nodiscard]] Motion load(Column walker, std::size_t part) const {
        const Rows rows = motions_[part];
        return {
            {walker[rows[0]], walker[rows[1]]}, walker[rows[2]], {walker[rows[3]], walker[rows[4]]}, walker[rows[5]]};
    }

    void store(Column walker, std::size_t part, const Motion& motion) const {
        std::size_t row = 0;
        for (const double number :
             {motion.position.x, motion.position.y, motion.angle, motion.velocity.x, motion.velocity.y, motion.spin}) {
            walker[motions_[part][row++]] = static_cast<float>(number);
        }
    }

    [[nodiscard]] double rest_angle(std::size_t part) const {
        return skeleton_.all[part].angle - skeleton_.all[skeleton_.all[part].parent].angle;
    }

    void assemble(Column walker, RigidSpace& space) const {
        constexpr double depth = 10;
        space.clear({.step = substep, .iterations = 12, .slop = 0.001, .gravity = gravity});
        space.add_wall({{walker[x_] - 10 * skeleton_.size, -depth}, {walker[x_] + 10 * skeleton_.size, -depth}},
                       2 * depth, 1);
        for (std::size_t index = 0; index < size(); ++index) {
            const Skeleton::Part& part = skeleton_.all[index];
            space.add_body(part.mass,
                           part.mass * (std::pow(part.length + 2 * part.radius, 2) + std::pow(2 * part.radius, 2)) / 12,
                           load(walker, index));
            space.add_limb(part.axis(), part.radius, friction_);
            if (index > 0) {
                space.add_joint(part.parent, part.on_parent, part.axis().from, rest_angle(index) - part.swing,
                                rest_angle(index) + part.swing, torque_);
            }
        }
    }

    void move(Column walker, RigidSpace& space) const {
        constexpr double gain = 20;  // Radians per second for each radian of error.
        assemble(walker, space);
        for (std::size_t done = 0; done < substeps; ++done) {
            for (std::size_t index = 1; index < size(); ++index) {
                const Skeleton::Part& part = skeleton_.all[index];
                const double error = rest_angle(index) + walker[servos_[index - 1]] * part.swing -
                                     (space.motion(index).angle - space.motion(part.parent).angle);
                space.set_motor(index - 1, std::clamp(gain * error, -joint_speed_, joint_speed_));
            }
            space.step();
        }
        for (std::size_t index = 0; index < size(); ++index) {
            store(walker, index, space.motion(index));
            walker[touch_[index]] = space.touches(index) ? 1 : 0;
        }
    }

    /// Notes how far a part is from where physics would have it.
    void note_fault(Column walker, std::size_t index) const {
        const Skeleton::Part& part = skeleton_.all[index];
        const Point start = placed(walker, index, part.axis().from);
        const double opening = index > 0 ? length(start - placed(walker, part.parent, part.on_parent)) : 0;
        const double sinking = part.radius - std::min(start.y, placed(walker, index, part.axis().to).y);
        walker[fault_] = static_cast<float>(std::max<double>({walker[fault_], opening, sinking}));
    }

    void outline(Column walker, std::size_t index) const {
        const Skeleton::Part& part = skeleton_.all[index];
        const Point half{part.length / 2 + part.radius / 2, part.radius};
        for (std::size_t row = 0; const Point corner : Box{half * -1, half}.corners()) {
            walker[outlines_[index][row++]] = static_cast<float>(placed(walker, index, corner).x);
            walker[outlines_[index][row++]] = static_cast<float>(placed(walker, index, corner).y);
        }
    }

    [[nodiscard]] Point placed(Column walker, std::size_t body, Point own) const {
        const Motion motion = load(walker, body);
        return motion.position + rotated(own, {std::cos(motion.angle), std::sin(motion.angle)});
    }

    void sense(Column walker) const {
        Point centre;
        for (std::size_t index = 0; index < size(); ++index) {
            const Skeleton::Part& part = skeleton_.all[index];
            const Motion motion = load(walker, index);
            centre = centre + motion.position * (part.mass / skeleton_.mass);
            if (index > 0 && part.swing > 0) {
                walker[joints_[index - 1]] = static_cast<float>(
                    (motion.angle - load(walker, part.parent).angle - rest_angle(index)) / part.swing);
            }
            if (walker.batch().wants(fault_)) {
                note_fault(walker, index);
            }
            if (walker.batch().wants(outlines_.cells[0])) {
                outline(walker, index);
            }
        }
        const Point hands = direction(
            360 * (walker[phase_] + static_cast<double>(walker.batch().step() * substeps) * substep / period_));
        walker[clock_[0]] = static_cast<float>(hands.y);
        walker[clock_[1]] = static_cast<float>(hands.x);
        walker[x_] = static_cast<float>(centre.x);
        walker[y_] = static_cast<float>(centre.y);
        walker[lengths_] = static_cast<float>(centre.x / skeleton_.size);
        walker[tilt_] =
            static_cast<float>(std::remainder(load(walker, 0).angle - skeleton_.all[0].angle, 2 * std::numbers::pi));
        walker[light_] = static_cast<float>(std::clamp((walker[lamp_.row] - centre.x) / skeleton_.size, -1.0, 1.0));
        walker[lamp_distance_] = std::abs(walker[lamp_.row] - walker[x_]);
    }

    Skeleton skeleton_;
    std::size_t steps_;
    double torque_;
    double joint_speed_;
    double friction_;
    double period_;
    Varying lamp_;
    Row x_;
    Row y_;
    Row lengths_;
    Rows clock_;
    Row tilt_;
    Rows joints_;
    Rows touch_;
    Row light_;
    Row lamp_distance_;
    Row fault_;
    Rows servos_;
    Row phase_;
    Matrix motions_;
    Matrix outlines_;
    Scratch<RigidSpace> space_;
    UsualFitness usual_fitness_{.final = "body_lengths"};
};

constexpr std::string_view two_legs = R"(
    [parts]
    trunk = { length = 0.5, radius = 0.05 }
    hind_thigh = { at = 0, angle_deg = -90, length = 0.15, leg = true }
    hind_shin = { parent = "hind_thigh", angle_deg = -90, length = 0.15, leg = true }
    fore_thigh = { at = 1, angle_deg = -90, length = 0.15, leg = true }
    fore_shin = { parent = "fore_thigh", angle_deg = -90, length = 0.15, leg = true }
)";

}  // namespace

BROOD_REGISTER_ENTRY(Walker, two_legs, "walker",
                     "A jointed body on Chipmunk, seen from the side. The fitness is the body lengths that it travels.",
                     Walker::step_count, Skeleton::parts, Skeleton::legs, Walker::strength, Walker::joint_speed,
                     Walker::friction, Walker::period, Walker::lamp, Walker::x, Walker::y, Walker::lengths,
                     Walker::clock, Walker::tilt, Walker::joints, Walker::touch, Walker::light, Walker::lamp_distance,
                     Walker::fault, Walker::servos);

}  // namespace brood
