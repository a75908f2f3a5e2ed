#pragma once

#include <brood/arena/geometry.hpp>
#include <brood/setup.hpp>

#include <cstddef>
#include <vector>

namespace brood {

/// A jointed body at rest, standing on the ground with its centre of mass at x = 0.
struct Skeleton {
    static constexpr Real length{
        .name = "length", .fallback = 0.2, .range = {0.01, 100}, .unit = "m", .help = "Of its axis."};
    static constexpr Text parent{
        .name = "parent", .help = "The earlier part that it is hinged to. Unset: the first, which is the trunk."};
    static constexpr Real at{
        .name = "at", .fallback = 1, .range = {0, 1}, .help = "Where on that one, from its start to its end."};
    static constexpr Real angle{.name = "angle_deg",
                                .fallback = 0,
                                .range = {-360, 360},
                                .unit = "degrees",
                                .help = "At rest: 0 is forwards, and -90 down."};
    static constexpr Real swing{.name = "swing_deg",
                                .fallback = 50,
                                .range = {0, 170},
                                .unit = "degrees",
                                .help = "How far the joint turns either way."};
    static constexpr Real radius{
        .name = "radius", .fallback = 0.03, .range = {0.01, 10}, .unit = "m", .help = "Half its thickness."};
    static constexpr Flag leg{.name = "leg", .help = "Its length is multiplied by task.legs."};
    static constexpr Tables parts{.name = "parts",
                                  .fields = parameters<length, parent, at, angle, swing, radius, leg>,
                                  .help = "Rods by name. Each but the first has a motor."};
    static constexpr Real legs{
        .name = "legs", .fallback = 1, .range = {0, 10}, .help = "How grown the legs are, for scaffolding."};

    struct Part {
        std::size_t parent;
        Point centre;
        double angle;
        double length;
        double radius;
        double swing;
        double mass;
        Point on_parent;  ///< Its joint, in the parent's frame.

        [[nodiscard]] Segment axis() const { return {{-length / 2, 0}, {length / 2, 0}}; }
    };

    explicit Skeleton(const Setup& setup);

    std::vector<Part> all;
    double mass = 0;
    double size = 0;  ///< The longer side of the box round it.
};

}  // namespace brood
