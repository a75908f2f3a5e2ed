#include <brood/arena/radio.hpp>

#include <algorithm>
#include <cmath>

namespace brood {
namespace {

/// The outer wall hides nothing if there is no other, and it is convex.
bool has_clear_view(const Geometry& geometry) {
    const std::vector<Segment> sides = sides_of(geometry.outline.corners);
    for (std::size_t index = 0; index < sides.size(); ++index) {
        const Segment& next = sides[(index + 1) % sides.size()];
        if (cross(sides[index].to - sides[index].from, next.to - next.from) < 0) {
            return false;
        }
    }
    return !geometry.has_inner_walls;
}

template <class Shape>
ShapeGrid screens(const std::vector<Shape>& shapes, const Scene& scene, bool matter) {
    const bool hide = matter && !scene.body.radio.through_walls;
    return {hide ? shapes : std::vector<Shape>{}, *scene.geometry, scene.body.radio.range};
}

}  // namespace

Radio::Radio(Setup& setup, std::size_t length, std::size_t number)
    : scene_(&setup.require<Scene>()),
      neighbours_(setup, scene_->body.radio.range),
      walls_(screens(scene_->geometry->walls, *scene_, !has_clear_view(*scene_->geometry))),
      cylinders_(screens(scene_->geometry->cylinders, *scene_, true)),
      messages_per_step_(scene_->body.radio.bandwidth / static_cast<double>(std::max<std::size_t>(length, 1))),
      stream_(setup.stream().branch("radio").branch(number)),
      heard_(setup.scratch<std::vector<Neighbour>>()) {
    setup.claim_memory(walls_.bytes() + cylinders_.bytes(), "its map of the obstacles", setup.origin());
}

std::span<const Neighbour> Radio::heard_by(Column robot, Row sending) const {
    std::vector<Neighbour>& heard = robot.batch()[heard_];
    heard.clear();
    for (const Neighbour& neighbour : neighbours_.around(robot)) {
        if (const Column sender = robot.teammate(neighbour.number); sender[sending] != 0 && reaches(sender, robot)) {
            heard.push_back(neighbour);
        }
    }
    if (static_cast<double>(heard.size()) > messages_per_step_) {
        // Room for part of a message is a chance of the whole.
        heard.resize(static_cast<std::size_t>(messages_per_step_ + Random(robot.seed(stream_)).uniform()));
    }
    return heard;
}

bool Radio::reaches(Column sender, Column receiver) const {
    const double loss = scene_->body.radio.loss;
    if (sender[scene_->build.channel] != receiver[scene_->build.channel] || is_hidden(sender, receiver)) {
        return false;
    }
    return loss == 0 || !Random(receiver.seed(stream_).branch(sender.number())).chance(loss);
}

bool Radio::is_hidden(Column sender, Column receiver) const {
    if (walls_.empty() && cylinders_.empty()) {
        return false;
    }
    const Pose& pose = scene_->pose;
    const Segment path{pose.place(receiver), pose.place(sender)};
    const auto crosses = [&](const Quad& wall) { return touch(path, {{wall[0], wall[1]}, {wall[2], wall[3]}}); };
    const auto pierces = [&](const Quad& disc) { return distance({disc[0], disc[1]}, path) < disc[2]; };
    return std::ranges::any_of(walls_.near(path.from), crosses) ||
           std::ranges::any_of(cylinders_.near(path.from), pierces);
}

}  // namespace brood
