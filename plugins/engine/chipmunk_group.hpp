#pragma once

#include <brood/arena/scene.hpp>
#include <brood/arena/shape_grid.hpp>
#include <brood/rigid.hpp>
#include <brood/setup.hpp>

#include <span>
#include <vector>

namespace brood {

/// Moves some bodies of one world through a step. Bodies count through the robots and on through the props.
class BodyGroup {
public:
    /// A robot's state. Its heading is a unit vector.
    struct Drive {
        Point position;
        Point heading;
        Point velocity;
        double spin;
    };

    BodyGroup(Setup& setup, double friction, int iterations);

    /// The furthest that anything goes in a step.
    [[nodiscard]] double travel() const { return travel_; }

    /// A free move that ends this clear of something cannot have passed through it.
    [[nodiscard]] double jump() const { return jump_; }

    [[nodiscard]] Disc reach_of(Column first, std::size_t body) const;
    [[nodiscard]] bool is_blocked(const Disc& robot) const;

    /// Where a robot gets to if it touches nothing.
    [[nodiscard]] Drive drive_freely(Column robot) const;
    void store(Column robot, const Drive& drive, bool collided) const;

    void solve(Column first, std::span<const std::size_t> members) const;

private:
    struct Work {
        RigidSpace space;
        std::vector<Quad> shapes;
        std::vector<std::uint8_t> touched;
    };

    [[nodiscard]] Drive read(Column robot) const;
    [[nodiscard]] std::pair<double, double> wanted_of(Column robot) const;
    void add_robot(RigidSpace& space, Column robot) const;
    void add_prop(RigidSpace& space, Column first, const Prop& prop) const;
    void add_surroundings(Work& work, Column first, std::span<const std::size_t> members) const;
    [[nodiscard]] bool has_escaped(Point from, Point to) const;
    void write_back(const Work& work, Column first, std::span<const std::size_t> members) const;

    const Scene* scene_;
    double travel_;
    double jump_;
    std::size_t substeps_;
    double friction_;  ///< Of each shape.
    RigidSpace::Tuning tuning_;
    ShapeGrid walls_;
    ShapeGrid cylinders_;
    Rows motion_;
    Scratch<Work> work_;
};

}  // namespace brood
