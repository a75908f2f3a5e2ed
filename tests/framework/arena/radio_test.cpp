#include "support/property.hpp"
#include "support/reference_arena.hpp"

#include <fmt/core.h>

namespace brood::test {
namespace {

TEST_CASE("a robot hears those in range that the reference says nothing hides") {
    int heard = 0;
    int hidden = 0;
    for_all(30, [&] {
        const ReferenceArena arena = ReferenceArena::any();
        const double range = any_real(0.1, 0.8);
        const bool through = any_integer(0, 4) == 0;
        Words settings = arena.settings;
        settings.insert(settings.end(), {"task.steps=1", "robot.count=15", "robot.max_speed=0",
                                         "robot.actuators=['broadcast']", fmt::format("robot.radio_range={}", range),
                                         fmt::format("robot.radio_through_walls={}", through)});
        assume(refusal("", settings).empty());
        const Recording run("", settings);
        for (std::size_t robot = 0; robot < run.robots(); ++robot) {
            std::vector<double> messages;
            for (std::size_t other = 0; other < run.robots(); ++other) {
                const Vec path = position_in(run, 0, other) - position_in(run, 0, robot);
                if (other == robot || std::abs(path) > range) {
                    continue;
                }
                if (through || arena.ray(position_in(run, 0, robot), path / std::abs(path)) > std::abs(path)) {
                    messages.push_back(run.last("say_broadcast_0", other));
                } else {
                    ++hidden;
                }
            }
            heard += static_cast<int>(messages.size());
            expect(run.last("broadcast_senders", robot) == static_cast<double>(messages.size()), "senders");
            expect(std::abs(run.last("broadcast_0", robot) - (messages.empty() ? 0 : mean_of(messages))) < 1e-5,
                   "mean");
        }
    });
    CHECK(heard > 500);
    CHECK(hidden > 100);
}

Recording huddle(const std::string& setting) {
    return Recording(quiet_robot,
                     {"task.steps=1000", "robot.count=5", "robot.start=[[1,1],[1.1,1],[1,1.2],[0.7,1],[1,0.6]]",
                      "robot.radio_range=1", "robot.actuators=[{type='broadcast', size=2}]", setting});
}

TEST_CASE("messages are lost independently, at the given rate") {
    const std::vector<double> counts = huddle("robot.radio_loss=0.25").all("broadcast_senders");
    CHECK(mean_of(counts) == Near{3, 0.05});
    CHECK(deviation_of(counts) == Near{std::sqrt(4 * 0.25 * 0.75), 0.03});
}

TEST_CASE("the bandwidth limits the numbers received, and the nearest sender comes first") {
    CHECK(mean_of(huddle("robot.radio_bandwidth=0.5").all("broadcast_senders")) == Near{0.25, 0.02});
    const Recording run = huddle("robot.radio_bandwidth=2");
    CHECK(mean_of(run.all("broadcast_senders")) == 1);
    CHECK(run.last("broadcast_closeness") == Near{0.9, 1e-6});
}

TEST_CASE("a radio hears only its own channel") {
    const Recording run = huddle("robot.variants.other={count=2, channel=1}");
    CHECK(run.last("broadcast_senders", 0) == 2);
    CHECK(run.last("broadcast_senders", 4) == 1);
}

TEST_CASE("an inner wall stops messages, however many corners the outline has") {
    const std::string config = R"(task.steps = 2
controller.type = "constant"
arena = { type = "polygon", corners = [[0, 0], [0.5, 0], [1, 0], [1, 1], [0, 1]] }
robot = { count = 2, start = [[0.4, 0.4], [0.6, 0.6]], radio_range = 0.5, actuators.call.type = "broadcast" })";
    CHECK(Recording(config).last("call_senders") == 1);
    CHECK(Recording(config, {"arena.walls=[[0.05, 0.95, 0.95, 0.05]]"}).last("call_senders") == 0);
}

}  // namespace
}  // namespace brood::test
