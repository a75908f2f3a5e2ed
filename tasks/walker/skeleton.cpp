#include "skeleton.hpp"

#include <brood/names.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <numbers>

namespace brood {
namespace {

constexpr double radians_per_degree = std::numbers::pi / 180;

std::size_t parent_of(const Setup& table, const std::vector<std::string>& earlier) {
    if (!table.has(Skeleton::parent)) {
        return 0;
    }
    const auto found = std::ranges::find(earlier, canonical(table[Skeleton::parent]));
    if (found == earlier.end()) {
        throw InputError(fmt::format("no part before this one is named '{}'", table[Skeleton::parent]),
                         table.origin(Skeleton::parent));
    }
    return static_cast<std::size_t>(found - earlier.begin());
}

}  // namespace

Skeleton::Skeleton(const Setup& setup) {
    constexpr double density = 100;  // In kg for each square metre of the side view.
    constexpr std::size_t most_parts = 100;
    std::vector<std::string> names;
    std::vector<Point> extremes;
    Point moment;
    for (const Setup& table : setup.children(parts)) {
        Part part{.parent = parent_of(table, names),
                  .centre = {},
                  .angle = table[angle] * radians_per_degree,
                  .length = table[length] * (table[leg] ? setup[legs] : 1),
                  .radius = table[radius],
                  .swing = table[swing] * radians_per_degree,
                  .mass = 0,
                  .on_parent = {}};
        part.mass = density * 2 * part.radius * (part.length + 2 * part.radius);
        Point start;
        if (!all.empty()) {
            const Part& holder = all[part.parent];
            part.on_parent = {(table[at] - 0.5) * holder.length, 0};
            start = holder.centre + direction(holder.angle / radians_per_degree) * part.on_parent.x;
        }
        const Point end = start + direction(table[angle]) * part.length;
        part.centre = (start + end) * 0.5;
        const Box around = Box::around(std::array{start, end}).grown(part.radius);
        extremes.insert(extremes.end(), {around.low, around.high});
        moment = moment + part.centre * part.mass;
        mass += part.mass;
        all.push_back(part);
        names.push_back(canonical(table.name()));
    }
    if (all.size() < 2 || all.size() > most_parts) {
        throw InputError(fmt::format("a walker needs from 2 to {} parts", most_parts), setup.origin(parts));
    }
    const Box bounds = Box::around(extremes);
    size = std::max(bounds.size().x, bounds.size().y);
    for (Part& part : all) {
        part.centre = part.centre - Point{moment.x / mass, bounds.low.y};
    }
}

}  // namespace brood
