#include "kinematic_contacts.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "plugins/engine/kinematic_contacts.cpp"
#include <hwy/foreach_target.h>

#include <brood/simd/shapes.hpp>

HWY_BEFORE_NAMESPACE();
namespace brood::HWY_NAMESPACE {
namespace {

constexpr float far = std::numeric_limits<float>::max();

/// The deepest overlap found so far. Moving `depth` along `away / norm` ends it.
struct Overlap {
    Floats depth;
    Vectors away;
    Floats norm;

    HWY_INLINE void replace_where(Mask deeper, const Overlap& other) {
        depth = choose(deeper, other.depth, depth);
        away = choose(deeper, other.away, away);
        norm = choose(deeper, other.norm, norm);
    }

    HWY_INLINE void keep_deeper(const Overlap& other) { replace_where(other.depth > depth, other); }
};

/// From the nearest point of a wall to a robot, given the robot's offset from the wall's start.
HWY_INLINE Vectors away_from_wall(const Vectors& offset, const Vectors& along) {
    const Floats squared_length = hn::Max(dot(along, along), splat(std::numeric_limits<float>::min()));
    return offset - along * clamp(dot(offset, along) / squared_length, 0, 1);
}

/// All that one vector of robots might run into.
class Obstacles {
public:
    HWY_INLINE Obstacles(const Batch& batch, const Contacts::Surroundings& around, const ColumnLists* fences,
                         std::size_t column, const Vectors& start, Floats radius)
        : start_(start),
          radius_(radius),
          batch_(&batch),
          around_(&around),
          fences_(fences),
          column_(column),
          walls_(around.walls, start),
          cylinders_(around.cylinders, start) {}

    [[nodiscard]] HWY_INLINE Overlap deepest(const Vectors& position) const {
        Overlap deepest{splat(-far), splat(0, 0), splat(1)};
        if (fences_ != nullptr) {
            meet_fences(position, deepest);
        }
        if (walls_.size() > 0) {
            deepest.keep_deeper(with_nearest_wall(position));
        }
        for (std::size_t slot = 0; slot < cylinders_.size(); ++slot) {
            const Quads disc = cylinders_[slot];
            const Vectors away = position - disc.first;
            deepest.keep_deeper({disc.second.x + radius_ - length(away), away, length(away)});
        }
        for (const Prop& prop : around_->scene->props) {
            meet_prop(prop, position, deepest);
        }
        if (const std::optional<Disc>& rim = around_->scene->geometry->outline.circle) {
            const Vectors away = splat(static_cast<float>(rim->centre.x), static_cast<float>(rim->centre.y)) - position;
            deepest.keep_deeper({length(away) + (radius_ - static_cast<float>(rim->radius)), away, length(away)});
        }
        return deepest;
    }

private:
    HWY_INLINE void meet_prop(const Prop& prop, const Vectors& position, Overlap& deepest) const {
        const Vectors offset = position - load(*batch_, prop.x, prop.y, column_);
        const Floats reach = radius_ + static_cast<float>(prop.radius);
        const Mask is_near = dot(offset, offset) < reach * reach;
        if (!any(is_near)) {
            return;
        }
        const auto meet = [&](const Vectors& away, Floats least) HWY_ATTR {
            deepest.keep_deeper({choose(is_near, least - length(away), splat(-far)), away, length(away)});
        };
        if (prop.corners.empty()) {
            meet(offset, reach);
        } else {
            for_each_side(prop, *batch_, column_, position, [&](const Vectors& from, const Vectors& to) HWY_ATTR {
                meet(away_from_wall(splat(0, 0) - from, to - from), radius_);
            });
        }
    }

    HWY_INLINE void meet_fences(const Vectors& position, Overlap& deepest) const {
        Floats owner = splat(far);
        for (std::size_t slot = 0; any(occupied(*fences_, slot, column_)); ++slot) {
            const Quads fence = load(*fences_, slot, column_);
            const Floats depth = dot(start_ - position, fence.first) - fence.second.x;
            // The order of the fences depends on the batch, so a tie goes to the robot with the lower number.
            const Mask wins_tie = hn::And(depth == deepest.depth, fence.second.y < owner);
            const Mask deeper = hn::And(occupied(*fences_, slot, column_), hn::Or(depth > deepest.depth, wins_tie));
            deepest.replace_where(deeper, {depth, fence.first, splat(1)});
            owner = choose(deeper, fence.second.y, owner);
        }
    }

    [[nodiscard]] HWY_INLINE Overlap with_nearest_wall(const Vectors& position) const {
        Floats nearest_squared = splat(far);
        Vectors nearest = splat(0, 0);
        for (std::size_t slot = 0; slot < walls_.size(); ++slot) {
            const Quads wall = walls_[slot];
            const Vectors away = away_from_wall(position - wall.first, wall.second - wall.first);
            const Mask nearer = dot(away, away) < nearest_squared;
            nearest_squared = choose(nearer, dot(away, away), nearest_squared);
            nearest = choose(nearer, away, nearest);
        }
        const Floats distance = hn::Sqrt(nearest_squared);
        return {radius_ - distance, nearest, distance};
    }

    Vectors start_;
    Floats radius_;
    const Batch* batch_;
    const Contacts::Surroundings* around_;
    const ColumnLists* fences_;
    std::size_t column_;
    NearbyShapes walls_;
    NearbyShapes cylinders_;
};

void slide_robots(const Contacts::Surroundings& around, const ColumnLists* fences, Batch& batch) {
    // One push clears a wall and two clear a corner. A robot that needs more is wedged.
    constexpr int most_pushes = 2;
    const Pose& pose = around.scene->pose;
    const std::size_t width = batch.width();
    for (std::size_t column = 0; column < width; column += lanes) {
        const Vectors start = load(batch, pose.x, pose.y, column);
        const Obstacles obstacles(batch, around, fences, column, start,
                                  load(batch[around.scene->build.radius] + column));
        const Vectors move = load(batch, around.move[0], around.move[1], column);
        Vectors position = start + move;
        Floats collided = load(batch[pose.collision] + column);

        for (int pushes = 0;; ++pushes) {
            const Overlap overlap = obstacles.deepest(position);
            // A push leaves some rounding behind, which must not count as a further overlap.
            const Mask overlaps = overlap.depth > (pushes == 0 ? 0 : around.skin);
            if (!any(overlaps)) {
                break;
            }
            const Mask hindered = hn::Or(overlap.depth > around.skin, dot(move, overlap.away) < 0.0F);
            collided = choose(hn::And(overlaps, hindered), splat(1), collided);
            if (pushes == most_pushes) {
                position = choose(overlaps, start, position);
                break;
            }
            const Vectors pushed = position + overlap.away * (overlap.depth / overlap.norm);
            const Mask on_leash = dot(pushed - start, pushed - start) <= around.leash * around.leash;
            position = choose(hn::And(overlaps, on_leash), pushed, position);
        }
        store(position, batch, pose.x, pose.y, column);
        store(collided, batch[pose.collision] + column);
    }
}

/// `collision` is already 1 for the robots that others block.
void move_unless_blocked(const Contacts::Surroundings& around, Batch& batch) {
    const Pose& pose = around.scene->pose;
    const std::size_t width = batch.width();
    for (std::size_t column = 0; column < width; column += lanes) {
        const Vectors start = load(batch, pose.x, pose.y, column);
        const Vectors end = start + load(batch, around.move[0], around.move[1], column);
        const Obstacles obstacles(batch, around, nullptr, column, start,
                                  load(batch[around.scene->build.radius] + column));
        const Mask blocked =
            hn::Or(obstacles.deepest(end).depth > around.skin, load(batch[pose.collision] + column) > 0.0F);
        store(choose(blocked, start, end), batch, pose.x, pose.y, column);
        store(one_if(blocked), batch[pose.collision] + column);
    }
}

}  // namespace
}  // namespace brood::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace brood {
namespace {

HWY_EXPORT(slide_robots);
HWY_EXPORT(move_unless_blocked);

Contacts::Surroundings survey(const Scene& scene, Rows move, double longest_move) {
    // Sliding round a corner ends a little further away than the straight move would have.
    constexpr double detour = 1.25;
    const Geometry& geometry = *scene.geometry;
    const double leash = detour * longest_move + 4 * geometry.rounding;
    return {.scene = &scene,
            .move = move,
            .leash = static_cast<float>(leash),
            .skin = static_cast<float>(geometry.rounding),
            .walls = ShapeGrid(geometry.walls, geometry, scene.body.radius + leash),
            .cylinders = ShapeGrid(geometry.cylinders, geometry, scene.body.radius + leash)};
}

}  // namespace

Contacts::Contacts(Setup& setup, Rows move, double longest_move)
    : surroundings_(survey(setup.require<Scene>(), move, longest_move)), fences_(setup.scratch<ColumnLists>()) {
    require_crowd_reach(setup, 2 * (surroundings_.scene->body.radius + surroundings_.leash));
}

void Contacts::slide(Batch& batch) const {
    const ColumnLists* robots = batch.robots_per_world() > 1 ? &fences(batch) : nullptr;
    HWY_DYNAMIC_DISPATCH(slide_robots)(surroundings_, robots, batch);
}

void Contacts::block(Batch& batch) const {
    const float* radii = batch[surroundings_.scene->build.radius];
    const float* move_x = batch[surroundings_.move[0]];
    const float* move_y = batch[surroundings_.move[1]];
    float* blocked = batch[surroundings_.scene->pose.collision];
    for (const auto [first, second, dx, dy] : close_pairs(batch)) {
        const float least = radii[first] + radii[second] - surroundings_.skin;
        const auto overlap = [least](float x, float y) { return x * x + y * y < least * least ? 1.0F : 0.0F; };
        const float if_both_move =
            overlap(dx + (move_x[second] - move_x[first]), dy + (move_y[second] - move_y[first]));
        blocked[first] = std::max({blocked[first], if_both_move, overlap(dx - move_x[first], dy - move_y[first])});
        blocked[second] = std::max({blocked[second], if_both_move, overlap(dx + move_x[second], dy + move_y[second])});
    }
    HWY_DYNAMIC_DISPATCH(move_unless_blocked)(surroundings_, batch);
}

std::span<const Crowd::Pair> Contacts::close_pairs(Batch& batch) const {
    if (batch.robots_per_world() == 1) {
        return {};
    }
    Crowd& crowd = batch[surroundings_.scene->crowd];
    crowd.refresh(batch, *surroundings_.scene);
    return crowd.pairs_within(2 * (static_cast<float>(surroundings_.scene->body.radius) + surroundings_.leash));
}

/// Two robots that might meet divide the gap between them, according to how each is moving, and each stays on its own
/// side of that fence. So they never overlap, although all move at once. A fence is the direction away from the other
/// robot, the distance that this one may approach, and the other's column.
const ColumnLists& Contacts::fences(Batch& batch) const {
    ColumnLists& lists = batch[fences_];
    lists.clear(batch.width());

    const float* move_x = batch[surroundings_.move[0]];
    const float* move_y = batch[surroundings_.move[1]];
    const float* radii = batch[surroundings_.scene->build.radius];
    for (const auto [first, second, dx, dy] : close_pairs(batch)) {
        const float distance = std::sqrt(dx * dx + dy * dy);
        const float x = dx * (1 / distance);
        const float y = dy * (1 / distance);
        const float half_gap = (distance - (radii[first] + radii[second])) / 2;
        const float drift = (x * (move_x[first] + move_x[second]) + y * (move_y[first] + move_y[second])) / 2;
        const float room = std::max(half_gap, 0.0F);
        const float shift = std::min(std::max(drift, -room), room);
        lists.append(first, {-x, -y, half_gap + shift, static_cast<float>(second)});
        lists.append(second, {x, y, half_gap - shift, static_cast<float>(first)});
    }
    return lists;
}

}  // namespace brood
#endif
