#pragma once

#include <brood/arena/arena.hpp>
#include <brood/component.hpp>

#include <cstddef>
#include <vector>

namespace brood {

/// A round robot on two wheels. A robot type is a preset of these parameters, its sensors and actuators among them.
class Body : public Component {
public:
    static constexpr Integer count{.name = "count", .fallback = 1, .range = {1, 1e8}, .help = "Robots in the arena."};
    static constexpr Tuples start{.name = "start",
                                  .form = "[x, y]",
                                  .width = {2, 2},
                                  .range = coordinates,
                                  .unit = "m",
                                  .help = "Where the first robots start. The others start at random on free floor."};
    static constexpr Reals start_heading{
        .name = "start_heading_deg",
        .unit = "degrees",
        .help = "Anticlockwise from the x axis: one for all robots, or one for each. Empty: at random."};
    static constexpr Reals start_area{.name = "start_area",
                                      .range = coordinates,
                                      .length = {4, 4},
                                      .unit = "m",
                                      .help = "x0, y0, x1, y1 of the box that random starts fall in. Empty: anywhere."};
    static constexpr Real diameter{
        .name = "diameter", .fallback = 0.1, .range = {1e-4, 1e4}, .unit = "m", .help = "Of the body."};
    static constexpr Real axle{
        .name = "axle", .fallback = 0.1, .range = {1e-4, 1e4}, .unit = "m", .help = "The distance between the wheels."};
    static constexpr Real max_speed{
        .name = "max_speed", .fallback = 0.1, .range = {0, 1e6}, .unit = "m/s", .help = "Of a wheel."};
    static constexpr Real mass{
        .name = "mass", .fallback = 0.1, .range = {1e-6, 1e6}, .unit = "kg", .help = "For the chipmunk engine."};
    static constexpr Real grip{.name = "grip",
                               .fallback = 0.8,
                               .range = {0, 100},
                               .help = "The friction of its wheels on the floor, which limits how hard it pushes."};
    static constexpr Real motor_lag{.name = "motor_lag",
                                    .fallback = 0.2,
                                    .range = {0, 1e6},
                                    .unit = "s",
                                    .help = "The wheels' time constant. At 0 they obey at once."};
    static constexpr Real wheel_noise{.name = "wheel_noise",
                                      .fallback = 0.05,
                                      .range = {0, 1},
                                      .help = "The standard deviation of a wheel's speed, as a share of that speed."};
    static constexpr Real sensor_noise{.name = "sensor_noise",
                                       .fallback = 0.02,
                                       .range = {0, 1},
                                       .help = "The standard deviation of a reading, unless its sensor has its own."};
    static constexpr Real radio_range{.name = "radio_range",
                                      .range = {0, 1e6},
                                      .unit = "m",
                                      .help = "How far messages go, from centre to centre. Unset: three diameters."};
    static constexpr Real radio_loss{
        .name = "radio_loss", .fallback = 0, .range = {0, 1}, .help = "The chance that a robot misses a message."};
    static constexpr Real radio_bandwidth{
        .name = "radio_bandwidth",
        .range = {.low = 0},
        .help = "The numbers that a robot can receive in a step, on average; nearer senders come first. Unset: any."};
    static constexpr Flag radio_through_walls{.name = "radio_through_walls",
                                              .help = "Messages pass through walls, boxes and cylinders."};

    static constexpr Reals arc{.name = "arc_deg",
                               .fallback = "[-180, 180]",
                               .range = {-360, 360},
                               .length = {2, 2},
                               .unit = "degrees",
                               .help = "The part of the rim that shows it, anticlockwise; 0 is ahead and 90 left."};
    static constexpr Tables markings{
        .name = "markings", .fields = parameters<arc>, .help = "Colours painted on the rim, such as red = [45, 135]."};

    /// The keys of a variant.
    struct Variant {
        static constexpr Integer count{
            .name = "count", .fallback = 1, .range = {0, 1e8}, .help = "How many of robot.count are like this."};
        static constexpr Real diameter{
            .name = "diameter", .range = {1e-4, 1e4}, .unit = "m", .help = "Unset: robot.diameter."};
        static constexpr Real axle{.name = "axle", .range = {1e-4, 1e4}, .unit = "m", .help = "Unset: robot.axle."};
        static constexpr Real max_speed{
            .name = "max_speed", .range = {0, 1e6}, .unit = "m/s", .help = "Unset: robot.max_speed."};
        static constexpr Real sight{.name = "sight",
                                    .fallback = 1,
                                    .range = {1e-3, 1},
                                    .help = "How far its rays go, as a share of their range."};
        static constexpr Integer channel{
            .name = "channel", .fallback = 0, .range = {0, 1e6}, .help = "A radio hears only its own. The usual is 0."};
    };
    static constexpr Tables variants{
        .name = "variants",
        .fields = parameters<Variant::count, Variant::diameter, Variant::axle, Variant::max_speed, Variant::sight,
                             Variant::channel>,
        .help = "Further types of robot in the swarm, by name. They have the same sensors and actuators."};

    static constexpr Children sensors{.name = "sensors", .kind = "sensor", .help = "They extend the type's own."};
    static constexpr Children actuators{.name = "actuators", .kind = "actuator", .help = "They extend the type's own."};

    static constexpr Kind kind{
        .name = "robot",
        .summary = "A body with sensors and actuators.",
        .shared = parameters<count, start, start_heading, start_area, diameter, axle, max_speed, mass, grip, motor_lag,
                             wheel_noise, sensor_noise, radio_range, radio_loss, radio_bandwidth, radio_through_walls,
                             markings, variants, sensors, actuators>};

    /// One type of robot in a swarm.
    struct Build {
        std::size_t count;
        Varying diameter;
        Varying axle;
        Varying max_speed;
        double sight;
        std::size_t channel;
    };

    struct RadioSpecs {
        double range;
        double loss;
        double bandwidth;
        bool through_walls;
    };

    /// The numbers that sensors, actuators and engines need. `Scene::build` has each robot's own.
    struct Specs {
        std::size_t count;
        double radius;  ///< Of the largest robot.
        double least_radius;
        double max_speed;  ///< Of the fastest.
        double mass;
        double grip;
        double motor_lag;
        double wheel_noise;
        double sensor_noise;
        RadioSpecs radio;
        std::vector<Build> builds;  ///< The plain robots, then each variant.
    };

    explicit Body(Setup& setup);

    [[nodiscard]] const Specs& specs() const { return specs_; }

private:
    Specs specs_;
};

/// Fills the rows of its signal with what each robot perceives: once before the first step, then after each move.
class Sensor : public Stage {
public:
    static constexpr Name name{.help = "What its signal is called. Unset: its type."};

    static constexpr Kind kind{.name = "sensor", .summary = "What a robot perceives.", .shared = parameters<name>};
};

/// Provides action signals for the controller to write, and carries them out.
class Actuator : public Stage {
public:
    static constexpr Name name{.help = "What its signals are named after. Unset: its type."};

    static constexpr Kind kind{.name = "actuator", .summary = "What a robot can do.", .shared = parameters<name>};
};

}  // namespace brood
