#include "support/property.hpp"
#include "support/reference_arena.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <numbers>

namespace brood::test {
namespace {

constexpr double body_radius = 0.0275;
constexpr double degree = std::numbers::pi / 180;

struct Mounted {
    double place;
    double facing;
};

/// Whether a reading is the reference's. Rounding decides a ray that grazes something, so a slightly shifted ray
/// counts.
bool agrees(double reading, const ReferenceArena& arena, Vec origin, Vec direction, double range) {
    constexpr double back = 2e-5;
    double lowest = 1;
    double highest = 0;
    for (const double shift : {-3e-6, 0.0, 3e-6}) {
        const double distance = arena.ray(origin + direction * Vec(-back, shift), direction) - back;
        lowest = std::min(lowest, std::clamp(1 - distance / range, 0.0, 1.0));
        highest = std::max(highest, std::clamp(1 - distance / range, 0.0, 1.0));
    }
    return reading > lowest - 3e-6 / range && reading < highest + 3e-6 / range;
}

ReferenceArena with_other_robots(ReferenceArena arena, const Recording& run, std::size_t step, std::size_t robot) {
    for (std::size_t other = 0; other < run.robots(); ++other) {
        if (other != robot) {
            arena.discs.push_back({position_in(run, step, other), body_radius});
        }
    }
    return arena;
}

TEST_CASE("rays agree with the double-precision reference, among walls, cylinders and robots") {
    int hits = 0;
    for_all(50, [&] {
        const ReferenceArena arena = ReferenceArena::any();
        const double range = any_flag() ? 0.05 : any_real(0.01, 1);
        std::vector<Mounted> mounts(any_integer(1, 9));
        Words angles;
        for (Mounted& mount : mounts) {
            mount.place = any_real(-180, 180);
            mount.facing = mount.place + any_real(-60, 60);
            angles.push_back(fmt::format("[{},{}]", mount.place, mount.facing));
        }
        Words settings = arena.settings;
        settings.insert(
            settings.end(),
            {"task.steps=40", "robot.sensor_noise=0", "robot.max_speed=0.2",
             fmt::format("robot.count={}", any_integer(1, 40)), fmt::format("robot.sensors.proximity.range={}", range),
             fmt::format("robot.sensors.proximity.angles_deg=[{}]", fmt::join(angles, ","))});
        assume(refusal("", settings).empty());
        const Recording run("", settings);

        for (std::size_t step = 0; step < run.steps(); step += 3) {
            for (std::size_t robot = 0; robot < run.robots(); ++robot) {
                const ReferenceArena seen = with_other_robots(arena, run, step, robot);
                const double heading = run.at("heading", step, robot);
                for (std::size_t ray = 0; ray < mounts.size(); ++ray) {
                    const double reading = run.at(fmt::format("proximity_{}", ray), step, robot);
                    const Vec origin =
                        position_in(run, step, robot) + std::polar(body_radius, heading + mounts[ray].place * degree);
                    expect(agrees(reading, seen, origin, std::polar(1.0, heading + mounts[ray].facing * degree), range),
                           "reading");
                    hits += reading > 0 ? 1 : 0;
                }
            }
        }
    });
    CHECK(hits > 10'000);
}

TEST_CASE("the Khepera's reading falls evenly over 50 mm, and its sensors are numbered from the left") {
    const double front = body_radius * std::cos(15.5 * degree);
    const Recording ahead(quiet_robot, {fmt::format("robot.start=[{},1]", 2 - front - 0.02)});
    CHECK(ahead.last("proximity_2") == Near{0.6, 1e-4});
    CHECK(ahead.last("proximity_3") == Near{0.6, 1e-4});
    CHECK(ahead.last("proximity_6") == 0);

    const Recording beside(quiet_robot, {"robot.start=[1,1.96]"});
    CHECK(beside.last("proximity_0") > 0.6);
    CHECK(beside.last("proximity_5") == 0);
}

TEST_CASE("a ray reads 1 against a wall, and cannot slip through a corner") {
    const Words one_ray{"robot.sensors.proximity.angles_deg=0", "controller.outputs=[1,1]", "task.steps=200"};
    CHECK(Recording(quiet_robot, one_ray).last("proximity_0") == Near{1, 1e-4});
    const Recording corner(quiet_robot, {one_ray[0], one_ray[1], one_ray[2], "robot.start_heading_deg=45"});
    CHECK(corner.last("proximity_0") == Near{1 - body_radius * (std::numbers::sqrt2 - 1) / 0.05, 1e-4});
}

TEST_CASE("the e-puck follows ARGoS's response") {
    for (const double gap : {0.001, 0.01, 0.03, 0.06}) {
        const Recording run(quiet_robot, {"robot.type=epuck", "robot.sensor_noise=0", "robot.start_heading_deg=17",
                                          fmt::format("robot.start=[{},1]", 2 - 0.035 - gap)});
        const double expected = gap < 0.05 ? std::min(298.701 * gap * gap - 36.8961 * gap + 1.08212, 1.0) : 0;
        CHECK(run.last("proximity_0") == Near{expected, 1e-4});
    }
}

TEST_CASE("sensor noise has the stated deviation, and is independent between sensors and robots") {
    const Words facing_wall{"robot.count=2", "robot.start=[[1.95,1],[1.95,0.5]]", "robot.sensor_noise=0.02",
                            "task.steps=10000"};
    const Recording run(quiet_robot, facing_wall);
    CHECK(deviation_of(run.all("proximity_2")) == Near{0.02, 0.0005});
    CHECK(correlation_of(run.all("proximity_2"), run.all("proximity_3")) == Near{0, 0.03});
    CHECK(std::ranges::min(run.all("proximity_6")) == 0);

    std::array<std::vector<double>, 2> of_robot;
    for (std::size_t index = 0; index < run.all("proximity_2").size(); ++index) {
        of_robot.at(index % 2).push_back(run.all("proximity_2")[index]);
    }
    CHECK(correlation_of(of_robot[0], of_robot[1]) == Near{0, 0.04});
}

TEST_CASE("a further sensor leaves the noise of the others as it was") {
    const Words noisy{"robot.sensor_noise=0.1", "task.steps=20"};
    const Recording extended(quiet_robot,
                             {noisy[0], noisy[1], "robot.sensors.far={type='infrared', range=2, noise=0}"});
    CHECK(extended.all("proximity_1") == Recording(quiet_robot, noisy).all("proximity_1"));
    CHECK(extended.last("far_0") == Near{1 - (1 - body_radius) / 2, 1e-5});
}

}  // namespace
}  // namespace brood::test
