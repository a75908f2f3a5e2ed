#include <brood/arena/crowd.hpp>
#include <brood/arena/queries.hpp>
#include <brood/math.hpp>
#include <brood/names.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <utility>

namespace brood {
namespace {

Offset seen_by(Column robot, const Pose& pose, float dx, float dy) {
    return {.ahead = robot[pose.cos] * dx + robot[pose.sin] * dy,
            .left = robot[pose.cos] * dy - robot[pose.sin] * dx,
            .distance = std::sqrt(dx * dx + dy * dy)};
}

}  // namespace

float Offset::bearing() const {
    return math::atan2(left, ahead);
}

float RayQuery::distance(Column robot, float angle) const {
    const Point outwards{math::cos(angle), math::sin(angle)};
    return range_ * robot[sight_] * caster_.cast(robot, {.place = outwards, .facing = outwards});
}

NeighbourQuery::NeighbourQuery(Setup& setup, double range)
    : scene_(&setup.require<Scene>()),
      range_(static_cast<float>(range)),
      found_(setup.scratch<std::vector<Neighbour>>()) {
    require_crowd_reach(setup, range + scene_->geometry->rounding);
}

std::span<const Neighbour> NeighbourQuery::around(Column robot) const {
    const Crowd* crowd = Crowd::of(robot.batch(), *scene_);
    if (crowd == nullptr) {
        return {};
    }
    std::vector<Neighbour>& found = robot.batch()[found_];
    found.clear();
    const ColumnLists& lists = crowd->neighbours();
    for (std::size_t slot = 0; std::cmp_less(slot, lists.counts()[robot.index()]); ++slot) {
        const auto [dx, dy, radius, number] = lists.slot(slot)[robot.index()];
        // Adding zero drops the sign of a zero, which depends on which of the two robots was met first.
        if (const Offset offset = seen_by(robot, scene_->pose, dx + 0.0F, dy + 0.0F); offset.distance <= range_) {
            found.push_back({offset, static_cast<std::size_t>(number)});
        }
    }
    if (found.size() > 1) {
        std::ranges::sort(found, {}, [](const Neighbour& one) { return std::pair(one.distance, one.number); });
    }
    return found;
}

ZoneQuery::ZoneQuery(const Setup& setup, std::string_view name) : pose_(setup.require<Scene>().pose) {
    std::vector<std::string> names;
    for (const Patch* patch : setup.all<Patch>()) {
        patch_ = same_name(patch->name, name) ? patch : patch_;
        names.push_back(patch->name);
    }
    if (patch_ == nullptr) {
        throw InputError(fmt::format("'{}' needs a zone named '{}'", setup.name(), name), setup.origin(),
                         names.empty() ? "add one to [[arena.features]]" : did_you_mean(name, names));
    }
}

bool ZoneQuery::contains(Column robot, float ahead, float left) const {
    return patch_->covers(robot, pose_, {ahead, left});
}

Offset ZoneQuery::centre(Column robot) const {
    return seen_by(robot, pose_, robot[patch_->x] - robot[pose_.x], robot[patch_->y] - robot[pose_.y]);
}

}  // namespace brood
