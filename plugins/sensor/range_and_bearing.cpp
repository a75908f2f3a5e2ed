#include <brood/arena/body.hpp>
#include <brood/arena/crowd.hpp>

#ifndef BROOD_RANGE_AND_BEARING_BOARD
#define BROOD_RANGE_AND_BEARING_BOARD
namespace brood {
namespace {

struct Board {
    Pose pose;
    float range;
    float loss;
    Seed stream;
    Row count;
    Rows pull;
    Matrix recent;  ///< The pull of each of the last steps.
};

}  // namespace
}  // namespace brood
#endif

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "plugins/sensor/range_and_bearing.cpp"
#include <hwy/foreach_target.h>

#include <brood/simd/noise.hpp>
#include <brood/simd/shapes.hpp>

HWY_BEFORE_NAMESPACE();
namespace brood::HWY_NAMESPACE {
namespace {

/// Multiples of 2^-16 add up exactly, so the order of the neighbours makes no difference.
HWY_INLINE Floats coarse(Floats value) {
    constexpr float shift = 0x1.8p7F;
    return (value + shift) - shift;
}

void listen(const Board& board, const ColumnLists& neighbours, Batch& batch) {
    constexpr float centimetres = 100;
    const Noise noise(batch, board.stream);
    const Rows latest = board.recent[batch.step() % board.recent.height];
    for (std::size_t column = 0; column < batch.width(); column += lanes) {
        Floats count = splat(0);
        Vectors sum = splat(0, 0);
        for (std::size_t slot = 0; any(occupied(neighbours, slot, column)); ++slot) {
            const auto [offset, robot] = load(neighbours, slot, column);
            const Floats distance = length(offset);
            const Mask is_near = hn::And(occupied(neighbours, slot, column), distance <= board.range);
            const Mask is_heard = hn::And(is_near, noise.uniform(column, robot.y) >= board.loss);
            const Vectors part = offset * (1.0F / (distance * (1.0F + centimetres * distance)));
            const Mask pulls = hn::And(is_heard, distance > 0.0F);
            sum = sum + Vectors{or_zero(pulls, coarse(part.x)), or_zero(pulls, coarse(part.y))};
            count += one_if(is_heard);
        }
        store(count, batch[board.count] + column);
        store(seen_along(load(batch, board.pose.cos, board.pose.sin, column), sum), batch, latest[0], latest[1],
              column);
        Vectors pull = splat(0, 0);
        for (std::size_t step = 0; step < board.recent.height; ++step) {
            pull = pull + load(batch, board.recent[step][0], board.recent[step][1], column);
        }
        store(pull, batch, board.pull[0], board.pull[1], column);
    }
}

}  // namespace
}  // namespace brood::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace brood {
namespace {

HWY_EXPORT(listen);

/// The e-puck's board, as AutoMoDe's reference model reads it.
class RangeAndBearing final : public Sensor {
public:
    static constexpr Name name{.fallback = "neighbours", .help = "What its signals are named after."};
    static constexpr Real range{.name = "range",
                                .fallback = 0.7,
                                .range = sizes,
                                .unit = "m",
                                .help = "From centre to centre. Nothing hides one robot from another."};
    static constexpr Real loss{
        .name = "loss", .fallback = 0.85, .range = {0, 1}, .help = "The chance of missing a robot in a step."};
    static constexpr Integer memory{
        .name = "memory", .fallback = 10, .range = {1, 1000}, .help = "Steps for which what it heard goes on pulling."};
    static constexpr Signal count{
        .name = "NAME", .role = Signal::Role::sense, .help = "The robots heard in this step."};
    static constexpr Signal pull{
        .name = "NAME_pull",
        .role = Signal::Role::sense,
        .help = "Ahead and to the left: the sum of 1 / (1 + range in cm) along the bearing of each that it remembers."};

    explicit RangeAndBearing(Setup& setup)
        : scene_(&setup.require<Scene>()),
          board_{.pose = scene_->pose,
                 .range = static_cast<float>(setup[range]),
                 .loss = static_cast<float>(setup[loss]),
                 .stream = setup.stream(),
                 .count = setup.provide(count),
                 .pull = setup.provide(pull, 2),
                 .recent = {setup.state(2 * setup.count(memory)), setup.count(memory), 2}} {
        require_crowd_reach(setup, setup[range] + scene_->geometry->rounding);
    }

    void step(Batch& batch) const override {
        if (const Crowd* crowd = Crowd::of(batch, *scene_)) {
            HWY_DYNAMIC_DISPATCH(listen)(board_, crowd->neighbours(), batch);
        }
    }

private:
    const Scene* scene_;
    Board board_;
};

}  // namespace

BROOD_REGISTER(RangeAndBearing, "range_and_bearing", "Hears how many robots are near, and in which direction.",
               RangeAndBearing::name, RangeAndBearing::range, RangeAndBearing::loss, RangeAndBearing::memory,
               RangeAndBearing::count, RangeAndBearing::pull);

}  // namespace brood
#endif
