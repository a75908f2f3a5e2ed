#include <brood/arena/crowd.hpp>
#include <brood/arena/sensing.hpp>
#include <brood/drawing.hpp>

#include <algorithm>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "framework/src/arena/rays.cpp"
#include <hwy/foreach_target.h>

#include <brood/simd/shapes.hpp>

HWY_BEFORE_NAMESPACE();
namespace brood::HWY_NAMESPACE {
namespace {

using Ray = RayCaster::Ray;

/// The rays of one vector of robots. Each shape that they meet shortens them. Shapes come in the robots' frames.
template <bool Identify>
class Beams {
public:
    HWY_INLINE Beams(std::span<const Ray> rays, float* lengths, float* met, std::size_t stride)
        : rays_(rays), lengths_(lengths), met_(met), stride_(stride) {}

    HWY_INLINE void extend() const {
        constexpr float beyond_any_range = 1e20F;
        for (std::size_t index = 0; index < rays_.size(); ++index) {
            store(splat(beyond_any_range), length_of(index));
        }
    }

    HWY_INLINE void meet_wall(const Vectors& from, const Vectors& to) const {
        const Vectors along = to - from;
        for (std::size_t index = 0; index < rays_.size(); ++index) {
            // Each end is judged by itself, so a ray cannot slip between two walls that share a corner.
            const Vectors first = seen_by(rays_[index], from);
            const Floats second_left = left_of(rays_[index], to);
            const Floats share = first.y / (first.y - second_left);
            const Floats distance = first.x + share * dot(direction_of(rays_[index]), along);
            const Floats sign_if_on_one_side = hn::AndNot(first.y ^ second_left, splat(-0.0F));
            shorten(index, distance | sign_if_on_one_side, splat(RayCaster::wall));
        }
    }

    HWY_INLINE void meet_disc(const Vectors& centre, Floats radius, Floats what) const {
        const Floats squared = radius * radius;
        for (std::size_t index = 0; index < rays_.size(); ++index) {
            // The root is NaN for a ray that passes by.
            const Vectors seen = seen_by(rays_[index], centre);
            shorten(index, seen.x - hn::Sqrt(squared - seen.y * seen.y), what);
        }
    }

    /// The wall of a round arena, from inside.
    HWY_INLINE void meet_rim(const Vectors& centre, Floats radius) const {
        for (std::size_t index = 0; index < rays_.size(); ++index) {
            const Vectors seen = seen_by(rays_[index], centre);
            shorten(index, seen.x + hn::Sqrt(radius * radius - seen.y * seen.y), splat(RayCaster::wall));
        }
    }

    HWY_INLINE void express_as_shares(float inset, Floats range) const {
        const Floats per_range = 1.0F / range;
        for (std::size_t index = 0; index < rays_.size(); ++index) {
            const Floats share = clamp((load(length_of(index)) - inset) * per_range, 0, 1);
            store(share, length_of(index));
            if constexpr (Identify) {
                store(choose(share < 1.0F, load(met_by(index)), splat(RayCaster::nothing)), met_by(index));
            }
        }
    }

private:
    static HWY_INLINE Vectors direction_of(const Ray& ray) { return splat(ray.cos, ray.sin); }

    static HWY_INLINE Floats left_of(const Ray& ray, const Vectors& point) {
        return cross(direction_of(ray), point) - ray.left;
    }

    static HWY_INLINE Vectors seen_by(const Ray& ray, const Vectors& point) {
        return {dot(direction_of(ray), point) - ray.ahead, left_of(ray, point)};
    }

    [[nodiscard]] HWY_INLINE float* length_of(std::size_t index) const { return lengths_ + index * stride_; }
    [[nodiscard]] HWY_INLINE float* met_by(std::size_t index) const { return met_ + index * stride_; }

    /// A negative or NaN distance is a miss. Read as unsigned integers, both are larger than any positive float, so one
    /// minimum does the work of three comparisons.
    HWY_INLINE void shorten(std::size_t index, Floats distance, Floats what) const {
        const Floats so_far = load(length_of(index));
        const Floats least =
            hn::BitCast(FloatTag{}, hn::Min(hn::BitCast(WordTag{}, so_far), hn::BitCast(WordTag{}, distance)));
        store(least, length_of(index));
        if constexpr (Identify) {
            // The order of the shapes depends on the batch, so a tie goes to the lower number.
            const Floats met = load(met_by(index));
            const Mask nearer = hn::Or(least < so_far, hn::And(distance == so_far, what < met));
            store(choose(nearer, what, met), met_by(index));
        }
    }

    std::span<const Ray> rays_;
    float* lengths_;
    float* met_;
    std::size_t stride_;
};

template <bool Identify>
HWY_INLINE void cast_beams(const RayCaster::Fan& fan, const Beams<Identify>& beams, const Crowd* crowd, Batch& batch,
                           std::size_t column) {
    const Scene& scene = *fan.scene;
    const Vectors position = load(batch, scene.pose.x, scene.pose.y, column);
    // The rays are those of the largest robot. A smaller one uses them on a world that is enlarged to match.
    const Floats zoom = static_cast<float>(scene.body.radius) / load(batch[scene.build.radius] + column);
    const Vectors heading = load(batch, scene.pose.cos, scene.pose.sin, column) * zoom;
    const auto meet_discs = [&](const ColumnLists& discs, std::optional<float> what) HWY_ATTR {
        for (std::size_t slot = 0; any(occupied(discs, slot, column)); ++slot) {
            const Quads disc = load(discs, slot, column);
            const Floats radius = choose(occupied(discs, slot, column), disc.second.x * zoom, splat(not_a_number));
            beams.meet_disc(seen_along(heading, disc.first), radius, what ? splat(*what) : disc.second.y);
        }
    };
    beams.extend();

    const NearbyShapes walls(fan.walls, position);
    for (std::size_t slot = 0; slot < walls.size(); ++slot) {
        const Quads wall = walls[slot];
        beams.meet_wall(seen_along(heading, wall.first - position), seen_along(heading, wall.second - position));
    }
    const NearbyShapes cylinders(fan.cylinders, position);
    for (std::size_t slot = 0; slot < cylinders.size(); ++slot) {
        const Quads disc = cylinders[slot];
        beams.meet_disc(seen_along(heading, disc.first - position), disc.second.x * zoom, splat(RayCaster::wall));
    }
    for (const Prop& prop : scene.props) {
        const Vectors offset = load(batch, prop.x, prop.y, column) - position;
        if (const float reach = static_cast<float>(prop.radius + 2 * scene.body.radius) + fan.range;
            !any(dot(offset, offset) < reach * reach)) {
            continue;
        }
        if (prop.corners.empty()) {
            beams.meet_disc(seen_along(heading, offset), static_cast<float>(prop.radius) * zoom,
                            splat(RayCaster::wall));
        } else {
            for_each_side(prop, batch, column, position, [&](const Vectors& from, const Vectors& to) HWY_ATTR {
                beams.meet_wall(seen_along(heading, from), seen_along(heading, to));
            });
        }
    }
    if (crowd != nullptr) {
        meet_discs(crowd->neighbours(), std::nullopt);
    }
    for (std::size_t index = 0; Identify && index < fan.scatters.size(); ++index) {
        meet_discs(batch[fan.scatters[index]->in_sight], RayCaster::first_scatter - static_cast<float>(index));
    }
    if (const std::optional<Disc>& rim = scene.geometry->outline.circle) {
        const Vectors centre = splat(static_cast<float>(rim->centre.x), static_cast<float>(rim->centre.y));
        beams.meet_rim(seen_along(heading, centre - position), static_cast<float>(rim->radius) * zoom);
    }
    beams.express_as_shares(fan.inset, fan.range * zoom * load(batch[scene.build.sight] + column));
}

void cast_rays(const RayCaster::Fan& fan, const Crowd* crowd, Batch& batch, Rows lengths) {
    const std::size_t width = batch.width();
    for (std::size_t column = 0; column < width; column += lanes) {
        cast_beams(fan, Beams<false>(fan.rays, batch[lengths[0]] + column, nullptr, batch.stride()), crowd, batch,
                   column);
    }
}

void identify_rays(const RayCaster::Fan& fan, const Crowd* crowd, Batch& batch, std::size_t column,
                   RayCaster::Hits& hits) {
    for (std::size_t offset = 0; offset < Batch::block; offset += lanes) {
        const Beams<true> beams(fan.rays, &hits[0].length[offset], &hits[0].met[offset],
                                sizeof(RayCaster::Hit) / sizeof(float));
        cast_beams(fan, beams, crowd, batch, column + offset);
    }
}

float cast_one_ray(const RayCaster::Fan& fan, const Crowd* crowd, Column robot, const Ray& ray) {
    const std::size_t lane = robot.index() % lanes;
    std::array<float, lanes> lengths;
    cast_beams(fan, Beams<false>({&ray, 1}, lengths.data(), nullptr, 0), crowd, robot.batch(), robot.index() - lane);
    return lengths[lane];
}

}  // namespace
}  // namespace brood::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace brood {
namespace {

HWY_EXPORT(cast_rays);
HWY_EXPORT(identify_rays);
HWY_EXPORT(cast_one_ray);

RayCaster::Ray make_ray(const Mount& mount, double radius, double inset) {
    const Point origin = mount.place * radius - mount.facing * inset;
    return {.cos = static_cast<float>(mount.facing.x),
            .sin = static_cast<float>(mount.facing.y),
            .ahead = static_cast<float>(dot(mount.facing, origin)),
            .left = static_cast<float>(cross(mount.facing, origin))};
}

Segment full_length(const RayCaster::Ray& ray, double range) {
    const Point along{ray.cos, ray.sin};
    const Point from = along * ray.ahead + Point{-along.y, along.x} * ray.left;
    return {from, from + along * range};
}

RayCaster::Fan make_fan(const Scene& scene, const std::vector<Mount>& mounts, double range) {
    const Geometry& geometry = *scene.geometry;
    const double inset = 4 * geometry.rounding + scene.overlap;
    std::vector<RayCaster::Ray> rays;
    for (const Mount& mount : mounts) {
        rays.push_back(make_ray(mount, scene.body.radius, inset));
    }
    const double reach = scene.body.radius + range + inset;
    return {.scene = &scene,
            .rays = rays,
            .range = static_cast<float>(range),
            .inset = static_cast<float>(inset),
            .walls = ShapeGrid(geometry.walls, geometry, reach),
            .cylinders = ShapeGrid(geometry.cylinders, geometry, reach)};
}

}  // namespace

std::vector<Mount> read_mounts(const Settings& settings, const Tuples& angles) {
    std::vector<Mount> mounts;
    for (const std::vector<double>& degrees : settings[angles]) {
        mounts.push_back({.place = direction(degrees.front()), .facing = direction(degrees.back())});
    }
    return mounts;
}

std::vector<Mount> spread_mounts(std::size_t count, double view_degrees) {
    constexpr double full_turn = 360;
    const double part = view_degrees / static_cast<double>(count);
    const double first = view_degrees < full_turn ? (view_degrees - part) / 2 : 0;
    std::vector<Mount> mounts;
    for (std::size_t index = 0; index < count; ++index) {
        const Point outwards = direction(first - part * static_cast<double>(index));
        mounts.push_back({.place = outwards, .facing = outwards});
    }
    return mounts;
}

RayCaster::RayCaster(Setup& setup, const std::vector<Mount>& mounts, double range)
    : fan_(make_fan(setup.require<Scene>(), mounts, range)) {
    setup.claim_memory(fan_.walls.bytes() + fan_.cylinders.bytes(), "its map of the obstacles", setup.origin());
    require_crowd_reach(setup, 2 * fan_.scene->body.radius + range + fan_.inset);
}

void RayCaster::cast(Batch& batch, Rows lengths) const {
    HWY_DYNAMIC_DISPATCH(cast_rays)(fan_, Crowd::of(batch, *fan_.scene), batch, lengths);
}

void RayCaster::see_items(Setup& setup) {
    hits_ = setup.scratch<Hits>();
    for (Scatter* scatter : setup.all<Scatter>()) {
        scatter->sight = std::max(scatter->sight, fan_.scene->body.radius + fan_.range + fan_.inset);
        fan_.scatters.push_back(scatter);
    }
}

const RayCaster::Hits& RayCaster::identify(Batch& batch, std::size_t column) const {
    Hits& hits = batch[hits_];
    hits.resize(size());
    HWY_DYNAMIC_DISPATCH(identify_rays)(fan_, Crowd::of(batch, *fan_.scene), batch, column, hits);
    return hits;
}

void RayCaster::draw(Drawing& drawing, Rows readings) const {
    for (std::size_t index = 0; index < fan_.rays.size(); ++index) {
        const auto [from, to] = full_length(fan_.rays[index], fan_.range);
        const Quantity strength(readings[index], 0.8, 0.2);
        drawing.line(from.x, from.y, to.x, to.y,
                     {.colour = Colour::red, .opacity = strength, .anchor = Anchor::on_robot, .layer = "sensor rays"});
    }
}

void RayCaster::draw_lengths(Drawing& drawing, Rows lengths, Colour colour, const std::string& layer) const {
    for (std::size_t index = 0; index < fan_.rays.size(); ++index) {
        const auto [from, to] = full_length(fan_.rays[index], fan_.range);
        drawing.line(
            from.x, from.y, {lengths[index], to.x - from.x, from.x}, {lengths[index], to.y - from.y, from.y},
            {.colour = colour, .opacity = {lengths[index], -0.3, 0.3}, .anchor = Anchor::on_robot, .layer = layer});
    }
}

float RayCaster::cast(Column robot, const Mount& mount) const {
    const Ray ray = make_ray(mount, fan_.scene->body.radius, fan_.inset);
    return HWY_DYNAMIC_DISPATCH(cast_one_ray)(fan_, Crowd::of(robot.batch(), *fan_.scene), robot, ray);
}

}  // namespace brood
#endif
