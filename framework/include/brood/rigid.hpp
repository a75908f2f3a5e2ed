#pragma once

#include <brood/arena/geometry.hpp>

#include <cstddef>
#include <memory>
#include <span>

namespace brood {

/// Where a rigid body is and how it moves, in metres, radians and seconds.
struct Motion {
    Point position;
    double angle = 0;
    Point velocity{};
    double spin = 0;
};

/// Rigid bodies on Chipmunk2D. It cannot save its contacts, so a component keeps the motions in rows, and in each step
/// clears a space in its scratch and fills it again. Bodies and motors go by the order in which they were added.
class RigidSpace {
public:
    struct Tuning {
        double step = 0;  ///< Nothing may go further in it than its own thickness.
        int iterations = 10;
        double slop = 0;  ///< The overlap that contacts keep.
        double gravity = 0;
    };

    /// The moment of inertia of a convex polygon about the origin.
    static double moment_of(double mass, std::span<const Point> corners);

    /// Call it in a constructor, while nothing else prints. Chipmunk greets standard output with its first space.
    static void prepare();

    RigidSpace();
    RigidSpace(const RigidSpace&) = delete;
    RigidSpace(RigidSpace&&) = delete;
    RigidSpace& operator=(const RigidSpace&) = delete;
    RigidSpace& operator=(RigidSpace&&) = delete;
    ~RigidSpace();

    void clear(const Tuning& tuning);

    std::size_t add_body(double mass, double moment, const Motion& motion);

    // Shapes of the body that was added last, in its own frame. Two shapes' frictions multiply.
    void add_disc(double radius, double friction);
    void add_polygon(std::span<const Point> corners, double friction);

    /// Limbs do not collide with each other.
    void add_limb(const Segment& axis, double radius, double friction);

    void add_wall(const Segment& wall, double thickness, double friction);
    void add_cylinder(const Disc& cylinder, double friction);

    /// Friction on a floor that is seen from above: it pulls the last body towards a motion, with limited strength.
    void add_drag(double force, double torque);
    void set_drag(std::size_t drag, Point velocity, double spin);

    /// Joins the last body to an earlier one, with a motor. The angle between them stays within the limits.
    void add_joint(std::size_t parent, Point on_parent, Point on_child, double low, double high, double torque);
    void set_motor(std::size_t joint, double spin);

    void step();

    [[nodiscard]] Motion motion(std::size_t body) const;

    /// In the last step.
    [[nodiscard]] bool touches(std::size_t body) const;

private:
    struct Pools;
    std::unique_ptr<Pools> pools_;
};

}  // namespace brood
