#include <brood/arena/body.hpp>
#include <brood/arena/sensing.hpp>

#ifndef BROOD_RAYS_CHANNELS
#define BROOD_RAYS_CHANNELS
namespace brood {
namespace {

struct Channels {
    Rows robots;
    Rows walls;
    Rows items;
    Row frozen;  ///< A robot keeps its readings while this is not 0.
    float deviation;
    Seed stream;
};

}  // namespace
}  // namespace brood
#endif

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "plugins/sensor/rays.cpp"
#include <hwy/foreach_target.h>

#include <brood/simd/noise.hpp>

HWY_BEFORE_NAMESPACE();
namespace brood::HWY_NAMESPACE {
namespace {

HWY_INLINE void update(float* reading, Mask fresh, Mask is_its_kind, Floats length) {
    store(choose(fresh, choose(is_its_kind, length, splat(1)), load(reading)), reading);
}

void sort_into_channels(const Channels& channels, const RayCaster::Hits& hits, Batch& batch, std::size_t first) {
    for (std::size_t offset = 0; offset < Batch::block; offset += lanes) {
        const std::size_t column = first + offset;
        const Mask fresh = load(batch[channels.frozen] + column) == 0.0F;
        const std::size_t stride = batch.stride();
        float* robots = batch[channels.robots[0]] + column;
        float* walls = batch[channels.walls[0]] + column;
        float* items = batch[channels.items[0]] + column;
        for (std::size_t ray = 0; ray < channels.robots.count; ++ray) {
            Floats length = load(&hits[ray].length[offset]);
            if (channels.deviation > 0) {
                length =
                    clamp(length + Noise(batch, channels.stream.branch(ray)).bell(column, channels.deviation), 0, 1);
            }
            const Floats met = load(&hits[ray].met[offset]);
            update(robots + ray * stride, fresh, met >= 0.0F, length);
            update(walls + ray * stride, fresh, met == RayCaster::wall, length);
            update(items + ray * stride, fresh, met <= RayCaster::first_scatter, length);
        }
    }
}

}  // namespace
}  // namespace brood::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace brood {
namespace {

HWY_EXPORT(sort_into_channels);

class Rays final : public Sensor {
public:
    static constexpr Integer count{
        .name = "count", .fallback = 16, .range = {1, 1024}, .help = "Evenly round the rim, clockwise from ahead."};
    static constexpr Real range{
        .name = "range", .fallback = 0.16, .range = sizes, .unit = "m", .help = "How far it sees from the rim."};
    static constexpr Flag stale{
        .name = "stale_when_blocked",
        .help = "After a collision it keeps its old readings, as Roborobo's do, until the robot moves freely again."};
    static constexpr Signal robots{
        .name = "NAME_robot",
        .role = Signal::Role::sense,
        .help = "For each ray whose first hit is a robot, the distance as a share of the range; otherwise 1."};
    static constexpr Signal walls{
        .name = "NAME_wall", .role = Signal::Role::sense, .help = "The same for walls, boxes and cylinders."};
    static constexpr Signal items{.name = "NAME_item", .role = Signal::Role::sense, .help = "The same for items."};

    explicit Rays(Setup& setup)
        : rays_(setup, spread_mounts(setup.count(count), 360), setup[range]),
          channels_{.robots = setup.provide(robots, rays_.size()),
                    .walls = setup.provide(walls, rays_.size()),
                    .items = setup.provide(items, rays_.size()),
                    .frozen = setup[stale] ? setup.require<Scene>().pose.collision : Row{},
                    .deviation = ReadingNoise(setup).deviation(),
                    .stream = setup.stream()} {
        rays_.see_items(setup);
        for (const Rows channel : {channels_.robots, channels_.walls, channels_.items}) {
            pair_mounts(setup, channel, spread_mounts(channel.count, 360));
        }
    }

    void step(Batch& batch) const override {
        if (!batch.wants(channels_.robots[0]) && !batch.wants(channels_.walls[0]) && !batch.wants(channels_.items[0])) {
            return;
        }
        for (std::size_t column = 0; column < batch.width(); column += Batch::block) {
            HWY_DYNAMIC_DISPATCH(sort_into_channels)(channels_, rays_.identify(batch, column), batch, column);
        }
    }

    void draw(Drawing& drawing) const override {
        rays_.draw_lengths(drawing, channels_.robots, Colour::blue, "sensor rays");
        rays_.draw_lengths(drawing, channels_.walls, Colour::red, "sensor rays");
        rays_.draw_lengths(drawing, channels_.items, Colour::green, "sensor rays");
    }

private:
    RayCaster rays_;
    Channels channels_;
};

}  // namespace

BROOD_REGISTER(Rays, "rays", "A ring of rays that tell a robot from a wall from an item.", Rays::count, Rays::range,
               Rays::stale, ReadingNoise::noise, Rays::robots, Rays::walls, Rays::items);

}  // namespace brood
#endif
