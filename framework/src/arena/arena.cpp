#include <brood/arena/arena.hpp>
#include <brood/arena/shape_grid.hpp>

#include <algorithm>
#include <limits>
#include <utility>

namespace brood {
namespace {

/// The part of a wall that lies in a box (Liang and Barsky 1984). Far-flung ends would cost the kernels precision.
std::optional<Segment> clip(const Segment& wall, const Box& box) {
    const Point along = wall.to - wall.from;
    double enter = 0;
    double leave = 1;
    for (const auto axis : {&Point::x, &Point::y}) {
        const double below = box.low.*axis - wall.from.*axis;
        const double above = box.high.*axis - wall.from.*axis;
        if (along.*axis != 0) {
            enter = std::max(enter, std::min(below / along.*axis, above / along.*axis));
            leave = std::min(leave, std::max(below / along.*axis, above / along.*axis));
        } else if (below > 0 || above < 0) {
            return std::nullopt;
        }
    }
    if (enter > leave) {
        return std::nullopt;
    }
    return Segment{wall.from + along * enter, leave < 1 ? wall.from + along * leave : wall.to};
}

/// Drawing tools cut long walls into pieces. Joining those that run straight on leaves fewer for each robot to check.
std::vector<Segment> joined(const std::vector<Segment>& pieces, double tolerance) {
    std::vector<Segment> walls;
    Segment first_piece;
    for (const Segment& piece : pieces) {
        if (!walls.empty() && length(piece.from - walls.back().to) <= tolerance) {
            const Segment longer{walls.back().from, piece.to};
            if (distance(piece.from, longer) <= tolerance && distance(first_piece.to, longer) <= tolerance) {
                walls.back() = longer;
                continue;
            }
        }
        walls.push_back(piece);
        first_piece = piece;
    }
    return walls;
}

/// Whether a wall lies wholly inside a box, where nothing can meet it.
bool is_buried(const Segment& wall, const ShapeGrid& boxes, double margin) {
    return std::ranges::any_of(boxes.near(wall.from), [&](const Quad& box) {
        const auto holds = [&](Point point) {
            return point.x > box[0] + margin && point.y > box[1] + margin && point.x < box[2] - margin &&
                   point.y < box[3] - margin;
        };
        return holds(wall.from) && holds(wall.to);
    });
}

double rounding_in(const Geometry& geometry) {
    constexpr double last_digits = 4 * std::numeric_limits<float>::epsilon();
    const Box box = geometry.outline.bounds();
    double extent = std::max({-box.low.x, -box.low.y, box.high.x, box.high.y});
    for (const Disc& cylinder : geometry.cylinders) {
        extent = std::max(extent, cylinder.radius);
    }
    return last_digits * extent;
}

}  // namespace

Arena::Arena(const Settings& settings, Outline outline) : geometry_{.outline = std::move(outline)} {
    for (const std::vector<double>& cylinder : settings[cylinders]) {
        if (cylinder[2] <= 0) {
            throw InputError("a cylinder's radius must be more than 0",
                             settings.origin(cylinders, geometry_.cylinders.size()));
        }
        geometry_.cylinders.push_back({{cylinder[0], cylinder[1]}, cylinder[2]});
    }
    geometry_.rounding = rounding_in(geometry_);

    std::vector<Segment> all = sides_of(geometry_.outline.corners);
    for (const std::vector<double>& corners : settings[boxes]) {
        const Box& box = geometry_.boxes.emplace_back(Box::between(corners));
        std::ranges::copy(sides_of(box.corners()), std::back_inserter(all));
    }
    for (const std::vector<double>& ends : settings[walls]) {
        all.push_back({{ends[0], ends[1]}, {ends[2], ends[3]}});
    }
    geometry_.has_inner_walls = all.size() > geometry_.outline.corners.size();

    const Box bounds = geometry_.outline.bounds();
    const Box surroundings = bounds.grown(length(bounds.size()) / 100);
    const ShapeGrid solids(geometry_.boxes, geometry_, 0, ShapeGrid::Detail::coarse);
    for (const Segment& wall : joined(all, geometry_.rounding / 8)) {
        const std::optional<Segment> part = clip(wall, surroundings);
        if (part && !is_buried(*part, solids, geometry_.rounding)) {
            geometry_.walls.push_back(*part);
        }
    }
}

}  // namespace brood
