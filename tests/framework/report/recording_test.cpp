#include "report/recording.hpp"
#include "support/simulation.hpp"

namespace brood::test {
namespace {

/// A robot that drives straight ahead at 8 mm in each step.
Replay replay_of(const Words& settings, std::size_t values) {
    Words all{"controller={type='formula', outputs=['1', '1']}"};
    all.insert(all.end(), settings.begin(), settings.end());
    const std::unique_ptr<Experiment> experiment = build(quiet_robot, all);
    return record(*experiment, {Genome{}}, Seed(1), {.steps = experiment->length.steps, .values = values});
}

TEST_CASE("a thinned replay still ends with the last step") {
    const auto [drawing, clip, is_wider] = replay_of({"task.steps=100"}, 40);
    CHECK(clip.stride > 1);
    CHECK((drawing.robots ? clip.value(drawing.robots->x, clip.frames - 1, 0) : 0) == Near{1.8, 1e-4});
    CHECK(!is_wider);
}

TEST_CASE("an episode that ends early keeps its frames, however long it might have been") {
    const Clip clip = replay_of({"task.steps=1000000", "fitness.until='x > 1.404'"}, 100'000).clip;
    CHECK(clip.stride == 1);
    CHECK(clip.frames == 51);
    CHECK(!clip.cut_short);
}

}  // namespace
}  // namespace brood::test
