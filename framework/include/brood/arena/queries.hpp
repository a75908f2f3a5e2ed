#pragma once

// Questions that a component can ask about one robot's surroundings. Each query is made in the constructor, and asked
// in a step. Angles are in radians, anticlockwise from straight ahead.

#include <brood/arena/landmarks.hpp>
#include <brood/arena/scene.hpp>
#include <brood/arena/sensing.hpp>
#include <brood/setup.hpp>

#include <cstddef>
#include <span>
#include <string_view>
#include <vector>

namespace brood {

/// A point as a robot sees it, in metres from its centre.
struct Offset {
    float ahead = 0;
    float left = 0;
    float distance = 0;

    [[nodiscard]] float bearing() const;
};

/// Rays at any angle. For a fixed ring of them, `RayCaster` is several times faster.
class RayQuery {
public:
    RayQuery(Setup& setup, double range)
        : caster_(setup, {}, range), range_(static_cast<float>(range)), sight_(setup.require<Scene>().build.sight) {}

    /// From the rim straight out to the first wall, cylinder or robot; the range if there is none.
    [[nodiscard]] float distance(Column robot, float angle) const;

private:
    RayCaster caster_;
    float range_;
    Row sight_;
};

struct Neighbour : Offset {
    std::size_t number = 0;  ///< For `robot.teammate(number)`.
};

class NeighbourQuery {
public:
    /// The range is from centre to centre.
    NeighbourQuery(Setup& setup, double range);

    /// The other robots in range, nearest first, whether or not a wall hides them. The list lasts until the next call.
    [[nodiscard]] std::span<const Neighbour> around(Column robot) const;

private:
    const Scene* scene_;
    float range_;
    Scratch<std::vector<Neighbour>> found_;
};

class ZoneQuery {
public:
    /// Refuses the config if it has no zone of this name.
    ZoneQuery(const Setup& setup, std::string_view name);

    /// Whether the zone lies under a point of the robot's frame; by default its centre.
    [[nodiscard]] bool contains(Column robot, float ahead = 0, float left = 0) const;

    /// As the robot sees it, and in the arena.
    [[nodiscard]] Offset centre(Column robot) const;
    [[nodiscard]] Point place(Column robot) const { return {robot[patch_->x], robot[patch_->y]}; }

    /// Sets a row to 1 for every robot whose centre is in the zone, and leaves the rest of it.
    void mark(Batch& batch, Row inside) const { patch_->paint(batch, pose_, {}, 1, inside); }

private:
    Pose pose_;
    const Patch* patch_ = nullptr;
};

}  // namespace brood
