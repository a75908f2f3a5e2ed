#include "chipmunk_group.hpp"

#include <algorithm>
#include <cmath>

namespace brood {
namespace {

constexpr double gravity = 9.81;

/// The mean distance of a disc's points from its centre, as a share of its radius: the arm of its friction.
constexpr double friction_arm = 2.0 / 3;

Segment segment_of(const Quad& quad) {
    return {{quad[0], quad[1]}, {quad[2], quad[3]}};
}

Disc disc_of(const Quad& quad) {
    return {{quad[0], quad[1]}, quad[2]};
}

double travel_in(const Scene& scene) {
    double fastest = scene.body.max_speed;
    for (const Prop& prop : scene.props) {
        fastest = std::max(fastest, prop.motor_torque > 0 ? std::abs(prop.motor_spin) * prop.radius : 0);
    }
    return fastest * scene.dt;
}

double widest_in(const Scene& scene) {
    double widest = scene.body.radius;
    for (const Prop& prop : scene.props) {
        widest = std::max(widest, prop.radius);
    }
    return widest;
}

/// Chipmunk sees a contact only once bodies overlap, so no move may be more than a quarter of the thinnest.
std::size_t substeps_for(const Setup& setup, const Scene& scene) {
    constexpr double most = 1e5;
    double thinnest = scene.body.least_radius;
    for (const Prop& prop : scene.props) {
        thinnest = std::min(thinnest, 2 * prop.radius);
    }
    const double steps = std::ceil(4 * travel_in(scene) / thinnest);
    if (steps > most) {
        throw InputError("things would move too far in one step", setup.origin(), "lower task.dt or robot.max_speed");
    }
    return std::max<std::size_t>(static_cast<std::size_t>(steps), 1);
}

/// The unit vector of an angle, which for the small ones of most steps needs no trigonometry.
Point turn_of(double angle) {
    const double square = angle * angle;
    if (square > 0.04) {
        return {std::cos(angle), std::sin(angle)};
    }
    return {1 - square / 2 * (1 - square / 12), angle * (1 - square / 6 * (1 - square / 20))};
}

}  // namespace

BodyGroup::BodyGroup(Setup& setup, double friction, int iterations)
    : scene_(&setup.require<Scene>()),
      travel_(travel_in(*scene_)),
      jump_(std::max(0.0, travel_ - scene_->body.least_radius / 2)),
      substeps_(substeps_for(setup, *scene_)),
      friction_(std::sqrt(friction)),
      tuning_{.step = scene_->dt / static_cast<double>(substeps_),
              .iterations = iterations,
              .slop = scene_->body.least_radius / 100},
      walls_(scene_->geometry->walls, *scene_->geometry, widest_in(*scene_) + 2 * travel_),
      cylinders_(scene_->geometry->cylinders, *scene_->geometry, widest_in(*scene_) + 2 * travel_),
      motion_(setup.state(3)),
      work_(setup.scratch<Work>()) {
    constexpr double deepest_in_radii = 0.75;
    setup.require<Scene>().overlap = deepest_in_radii * scene_->body.radius;
    setup.claim_memory(walls_.bytes() + cylinders_.bytes(), "its map of the obstacles", setup.origin());
    RigidSpace::prepare();
}

Disc BodyGroup::reach_of(Column first, std::size_t body) const {
    const std::size_t robots = first.batch().robots_per_world();
    if (body >= robots) {
        return {scene_->props[body - robots].place(first), scene_->props[body - robots].radius + travel_};
    }
    const Column robot(first.batch(), first.index() + body);
    return {scene_->pose.place(robot), robot[scene_->build.radius] + travel_};
}

bool BodyGroup::is_blocked(const Disc& robot) const {
    const std::optional<Disc>& rim = scene_->geometry->outline.circle;
    return std::ranges::any_of(
               walls_.near(robot.centre),
               [&](const Quad& wall) { return distance(robot.centre, segment_of(wall)) < robot.radius; }) ||
           std::ranges::any_of(
               cylinders_.near(robot.centre),
               [&](const Quad& disc) { return distance(robot.centre, disc_of(disc)) < robot.radius; }) ||
           (rim && length(robot.centre - rim->centre) + robot.radius > rim->radius);
}

BodyGroup::Drive BodyGroup::read(Column robot) const {
    const Pose& pose = scene_->pose;
    return {pose.place(robot), pose.heading(robot), {robot[motion_[0]], robot[motion_[1]]}, robot[motion_[2]]};
}

/// The speed and spin of its wheels. Chipmunk aborts on a NaN, whatever actuator it came from.
std::pair<double, double> BodyGroup::wanted_of(Column robot) const {
    constexpr double wildest_spin = 1e6;
    const auto tamed = [](double value, double most) { return std::isnan(value) ? 0 : std::clamp(value, -most, most); };
    return {tamed(robot[scene_->pose.velocity], robot[scene_->build.max_speed]),
            tamed(robot[scene_->pose.spin], wildest_spin)};
}

void BodyGroup::store(Column robot, const Drive& drive, bool collided) const {
    const Pose& pose = scene_->pose;
    const Point heading = drive.heading * (1 / length(drive.heading));
    robot[pose.x] = static_cast<float>(drive.position.x);
    robot[pose.y] = static_cast<float>(drive.position.y);
    robot[pose.cos] = static_cast<float>(heading.x);
    robot[pose.sin] = static_cast<float>(heading.y);
    robot[pose.collision] = collided ? 1 : 0;
    robot[motion_[0]] = static_cast<float>(drive.velocity.x);
    robot[motion_[1]] = static_cast<float>(drive.velocity.y);
    robot[motion_[2]] = static_cast<float>(drive.spin);
}

BodyGroup::Drive BodyGroup::drive_freely(Column robot) const {
    const auto [speed, spin] = wanted_of(robot);
    const double most_change = scene_->body.grip * gravity * tuning_.step;
    const double most_spin_change = 2 * friction_arm * most_change / robot[scene_->build.radius];
    const Point half_turn = turn_of(spin * tuning_.step / 2);
    Drive drive = read(robot);
    for (std::size_t substep = 0; substep < substeps_; ++substep) {
        const Point change = rotated(drive.heading, half_turn) * speed - drive.velocity;
        const bool slips = dot(change, change) > most_change * most_change;
        drive.velocity = drive.velocity + change * (slips ? most_change / length(change) : 1);
        drive.spin += std::clamp(spin - drive.spin, -most_spin_change, most_spin_change);
        drive.position = drive.position + drive.velocity * tuning_.step;
        drive.heading = rotated(drive.heading, turn_of(drive.spin * tuning_.step));
    }
    return drive;
}

/// Its angle in the space is how far it has turned in this step.
void BodyGroup::add_robot(RigidSpace& space, Column robot) const {
    const Drive drive = read(robot);
    const double radius = robot[scene_->build.radius];
    const double mass = scene_->body.mass;
    const double traction = scene_->body.grip * mass * gravity;
    space.add_body(mass, mass * radius * radius / 2, {drive.position, 0, drive.velocity, drive.spin});
    space.add_disc(radius, friction_);
    space.add_drag(traction, traction * friction_arm * radius);
}

void BodyGroup::add_prop(RigidSpace& space, Column first, const Prop& prop) const {
    const double moment = prop.corners.empty() ? prop.mass * prop.radius * prop.radius / 2
                                               : RigidSpace::moment_of(prop.mass, prop.corners);
    space.add_body(prop.mass, moment,
                   {prop.place(first),
                    std::atan2(first[prop.sin], first[prop.cos]),
                    {first[prop.motion[0]], first[prop.motion[1]]},
                    first[prop.motion[2]]});
    prop.corners.empty() ? space.add_disc(prop.radius, friction_) : space.add_polygon(prop.corners, friction_);
    const double force = prop.friction * prop.mass * gravity;
    const double torque = force * friction_arm * std::sqrt(2 * moment / prop.mass);
    space.add_drag(prop.is_hinged ? HUGE_VAL : force, prop.motor_torque > 0 ? prop.motor_torque : torque);
}

void BodyGroup::add_surroundings(Work& work, Column first, std::span<const std::size_t> members) const {
    const auto near = [&](const ShapeGrid& grid, auto shape_of) -> const std::vector<Quad>& {
        work.shapes.clear();
        for (const std::size_t body : members) {
            const Disc reach = reach_of(first, body);
            std::ranges::copy_if(grid.near(reach.centre), std::back_inserter(work.shapes), [&](const Quad& quad) {
                return distance(reach.centre, shape_of(quad)) < reach.radius;
            });
        }
        std::ranges::sort(work.shapes);
        work.shapes.erase(std::ranges::unique(work.shapes).begin(), work.shapes.end());
        return work.shapes;
    };
    for (const Quad& wall : near(walls_, segment_of)) {
        work.space.add_wall(segment_of(wall), 0, friction_);
    }
    for (const Quad& cylinder : near(cylinders_, disc_of)) {
        work.space.add_cylinder(disc_of(cylinder), friction_);
    }
    const std::optional<Disc>& circle = scene_->geometry->outline.circle;
    const Disc rim = circle.value_or(Disc{});
    for (const std::size_t body : members.first(circle ? members.size() : 0)) {
        // The rim is its tangents beside each body.
        const Disc reach = reach_of(first, body);
        const Point out = reach.centre - rim.centre;
        for (const double side : {-0.5, 0.0, 0.5}) {
            const Point normal = rotated(length(out) > 0 ? out * (1 / length(out)) : Point{1, 0},
                                         turn_of(side * reach.radius / rim.radius));
            const Point along = Point{-normal.y, normal.x} * (2 * reach.radius);
            if (length(out) + reach.radius > rim.radius) {
                work.space.add_wall(
                    {rim.centre + normal * rim.radius - along, rim.centre + normal * rim.radius + along}, 0, friction_);
            }
        }
    }
}

void BodyGroup::solve(Column first, std::span<const std::size_t> members) const {
    const std::size_t robots = first.batch().robots_per_world();
    Work& work = first.batch()[work_];
    RigidSpace& space = work.space;
    space.clear(tuning_);
    for (std::size_t place = 0; place < members.size(); ++place) {
        if (members[place] < robots) {
            add_robot(space, {first.batch(), first.index() + members[place]});
        } else {
            const Prop& prop = scene_->props[members[place] - robots];
            add_prop(space, first, prop);
            space.set_drag(place, {}, prop.motor_torque > 0 ? prop.motor_spin : 0);
        }
    }
    add_surroundings(work, first, members);
    work.touched.assign(members.size(), 0);
    for (std::size_t substep = 0; substep < substeps_; ++substep) {
        for (std::size_t place = 0; place < members.size() && members[place] < robots; ++place) {
            const Column robot(first.batch(), first.index() + members[place]);
            const auto [speed, spin] = wanted_of(robot);
            const Point midway =
                rotated(read(robot).heading, turn_of(space.motion(place).angle + spin * tuning_.step / 2));
            space.set_drag(place, midway * speed, spin);
        }
        space.step();
        for (std::size_t place = 0; place < members.size(); ++place) {
            work.touched[place] |= space.touches(place) ? 1U : 0U;
        }
    }
    write_back(work, first, members);
}

/// A crowd can squeeze a body harder than the solver can answer. It then stays where it was.
bool BodyGroup::has_escaped(Point from, Point to) const {
    const std::optional<Disc>& rim = scene_->geometry->outline.circle;
    return !std::isfinite(to.x + to.y) || (rim && length(to - rim->centre) > rim->radius) ||
           std::ranges::any_of(walls_.near(from), [&](const Quad& wall) {
               return touch({from, to}, segment_of(wall)) ||
                      distance(to, segment_of(wall)) < scene_->geometry->rounding;
           });
}

void BodyGroup::write_back(const Work& work, Column first, std::span<const std::size_t> members) const {
    const std::size_t robots = first.batch().robots_per_world();
    for (std::size_t place = 0; place < members.size(); ++place) {
        Motion end = work.space.motion(place);
        if (const Point start = reach_of(first, members[place]).centre; has_escaped(start, end.position)) {
            end = {start, std::isfinite(end.angle) ? end.angle : 0};
        }
        if (members[place] < robots) {
            const Column robot(first.batch(), first.index() + members[place]);
            store(robot, {end.position, rotated(read(robot).heading, turn_of(end.angle)), end.velocity, end.spin},
                  work.touched[place] != 0);
            continue;
        }
        const Prop& prop = scene_->props[members[place] - robots];
        Prop::set(first, prop.x, end.position.x);
        Prop::set(first, prop.y, end.position.y);
        Prop::set(first, prop.cos, std::cos(end.angle));
        Prop::set(first, prop.sin, std::sin(end.angle));
        Prop::set(first, prop.motion[0], end.velocity.x);
        Prop::set(first, prop.motion[1], end.velocity.y);
        Prop::set(first, prop.motion[2], std::abs(end.spin) < 1e-9 ? 0 : end.spin);
    }
}

}  // namespace brood
