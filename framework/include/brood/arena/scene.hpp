#pragma once

#include <algorithm>
#include <brood/arena/body.hpp>
#include <brood/arena/geometry.hpp>
#include <brood/arena/paint.hpp>
#include <brood/batch.hpp>

#include <optional>
#include <string_view>
#include <vector>

namespace brood {

class Crowd;

/// The rows that say where each robot is and how it is moving.
struct Pose {
    Row x;
    Row y;
    Row cos;  ///< Of the heading, which is kept this way so that sensors need no trigonometry.
    Row sin;
    Row velocity;   ///< Forward, in metres per second. Actuators set it and the engine follows it.
    Row spin;       ///< Anticlockwise, in radians per second.
    Row collision;  ///< 1 if something hindered the robot in the last step.

    [[nodiscard]] Point place(Column robot) const { return {robot[x], robot[y]}; }
    [[nodiscard]] Point heading(Column robot) const { return {robot[cos], robot[sin]}; }
};

/// The rows that say how each robot is built, since a swarm may have variants.
struct BuildRows {
    Row radius;
    Row max_speed;
    Row max_spin;  ///< With its wheels at full speed in opposite directions.
    Row sight;     ///< How far its rays go, as a share of their range.
    Row channel;
};

/// A loose solid thing: a disc, or a convex polygon. All robots of a world have the same numbers in its rows.
struct Prop {
    Row x;  ///< NaN while it is carried, or gone.
    Row y;
    Row cos;
    Row sin;
    Rows motion;  ///< Its velocity along x and y, and its spin.

    std::vector<Point> corners;  ///< Anticlockwise round its centre; none for a disc.
    double radius;               ///< Of a disc that holds it.
    double mass;
    double friction;  ///< On the floor.
    bool is_hinged;
    double motor_spin;  ///< In radians per second.
    double motor_torque;
    std::optional<Point> start;  ///< Unless that is random.

    /// Sets one of its rows for all robots of a robot's world.
    static void set(Column robot, Row row, double value) {
        std::ranges::fill(robot.batch().in_world(row, robot.index() / robot.batch().robots_per_world()),
                          static_cast<float>(value));
    }

    [[nodiscard]] Point place(Column robot) const { return {robot[x], robot[y]}; }
};

/// What the arena task offers its features, sensors, actuators and engine: `setup.require<Scene>()`.
struct Scene {
    static constexpr std::string_view description = "an arena";

    const Geometry* geometry = nullptr;
    Body::Specs body{};
    double dt = 0;
    double floor_shade = 1;
    bool is_steered = false;  ///< Whether its two commands are speed and turn, and not a left and a right wheel.
    Box start_area;
    Pose pose;
    BuildRows build{};

    /// Components add to this in their constructors, so it is complete only in a step.
    std::vector<Paint> paints{};

    /// Features add to this.
    std::vector<Prop> props{};

    /// How far the engine lets a robot sink into what it touches. Rays start that far inside its rim.
    double overlap = 0;

    /// Finds robots that are near each other.
    Scratch<Crowd> crowd;

    /// The furthest apart that two robots' centres can be and still matter to each other. Components raise it in
    /// their constructors.
    double crowd_reach = 0;
};

}  // namespace brood
