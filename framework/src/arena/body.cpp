#include <brood/arena/body.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <limits>

namespace brood {
namespace {

std::vector<Body::Build> read_builds(Setup& robot) {
    using Variant = Body::Variant;
    const Body::Build plain{.count = robot.count(Body::count),
                            .diameter = robot.varying(Body::diameter),
                            .axle = robot.varying(Body::axle),
                            .max_speed = robot.varying(Body::max_speed),
                            .sight = 1,
                            .channel = 0};
    const auto read = [](Setup& variant, const Real& own, const Varying& usual) {
        return variant.has(own) ? variant.varying(own) : usual;
    };
    std::vector<Body::Build> builds{plain};
    for (Setup& variant : robot.children(Body::variants)) {
        builds.push_back({.count = variant.count(Variant::count),
                          .diameter = read(variant, Variant::diameter, plain.diameter),
                          .axle = read(variant, Variant::axle, plain.axle),
                          .max_speed = read(variant, Variant::max_speed, plain.max_speed),
                          .sight = variant[Variant::sight],
                          .channel = variant.count(Variant::channel)});
        if (builds.back().count > builds.front().count) {
            throw InputError(
                fmt::format("the variants add up to more than robot.count, which is {}", robot[Body::count]),
                variant.origin(Variant::count), "robot.count is the whole swarm");
        }
        builds.front().count -= builds.back().count;
    }
    return builds;
}

Body::Specs read_specs(Setup& robot) {
    constexpr double usual_range_in_diameters = 3;
    const std::vector<Body::Build> builds = read_builds(robot);
    Range diameters = builds.front().diameter.span;
    double fastest = 0;
    for (const Body::Build& build : builds) {
        diameters = {std::min(diameters.low, build.diameter.span.low),
                     std::max(diameters.high, build.diameter.span.high)};
        fastest = std::max(fastest, build.max_speed.span.high);
    }
    return {.count = robot.count(Body::count),
            .radius = diameters.high / 2,
            .least_radius = diameters.low / 2,
            .max_speed = fastest,
            .mass = robot[Body::mass],
            .grip = robot[Body::grip],
            .motor_lag = robot[Body::motor_lag],
            .wheel_noise = robot[Body::wheel_noise],
            .sensor_noise = robot[Body::sensor_noise],
            .radio = {.range = robot.has(Body::radio_range) ? robot[Body::radio_range]
                                                            : usual_range_in_diameters * robot[Body::diameter],
                      .loss = robot[Body::radio_loss],
                      .bandwidth = robot.has(Body::radio_bandwidth) ? robot[Body::radio_bandwidth]
                                                                    : std::numeric_limits<double>::infinity(),
                      .through_walls = robot[Body::radio_through_walls]},
            .builds = builds};
}

}  // namespace

Body::Body(Setup& setup) : specs_(read_specs(setup)) {}

}  // namespace brood
