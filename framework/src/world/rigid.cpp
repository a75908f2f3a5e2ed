#include "system/system.hpp"

#include <brood/rigid.hpp>

#include <chipmunk/chipmunk.h>
extern "C" {
#include <chipmunk/chipmunk_structs.h>
}

#include <algorithm>
#include <cmath>
#include <deque>
#include <mutex>
#include <utility>
#include <vector>

namespace brood {
namespace {

cpVect vect(Point point) {
    return {point.x, point.y};
}

std::vector<cpVect> vects(std::span<const Point> points) {
    std::vector<cpVect> all;
    for (const Point point : points) {
        all.push_back(vect(point));
    }
    return all;
}

/// Memory for Chipmunk's objects that lasts from one filling of the space to the next.
template <class Object>
class Pool {
public:
    Object* take() { return &(used_++ < objects_.size() ? objects_[used_ - 1] : objects_.emplace_back()); }
    void clear() { used_ = 0; }

private:
    std::deque<Object> objects_;
    std::size_t used_ = 0;
};

cpBB bounds_of(void* shape) {
    return static_cast<cpShape*>(shape)->bb;
}

}  // namespace

struct RigidSpace::Pools {
    void add(cpShape* shape, double friction) {
        cpShapeSetFriction(shape, friction);
        shapes.push_back(cpSpaceAddShape(space, shape));
    }

    void add(cpConstraint* constraint, double force, bool corrects) {
        cpConstraintSetMaxForce(constraint, force);
        cpConstraintSetMaxBias(constraint, corrects ? HUGE_VAL : 0);
        cpConstraintSetErrorBias(constraint, cpSpaceGetCollisionBias(space));
        constraints.push_back(cpSpaceAddConstraint(space, constraint));
    }

    cpSpace* space = cpSpaceNew();
    double step = 0;
    std::vector<cpBody*> bodies;
    std::vector<cpShape*> shapes;
    std::vector<cpConstraint*> constraints;
    std::vector<std::pair<cpBody*, cpBody*>> drags;  ///< A body, and the floor that moves under it.
    std::vector<cpConstraint*> motors;
    Pool<cpBody> body_pool;
    Pool<cpCircleShape> circles;
    Pool<cpSegmentShape> segments;
    Pool<cpPolyShape> polygons;
    Pool<cpPivotJoint> pivots;
    Pool<cpRotaryLimitJoint> limits;
    Pool<cpSimpleMotor> motor_pool;
};

double RigidSpace::moment_of(double mass, std::span<const Point> corners) {
    return cpMomentForPoly(mass, static_cast<int>(corners.size()), vects(corners).data(), cpvzero, 0);
}

void RigidSpace::prepare() {
    static std::once_flag once;
    std::call_once(once, [] { without_standard_output([] { cpSpaceFree(cpSpaceNew()); }); });
}

/// Chipmunk's usual tree meets pairs in an order that depends on what it has held before. A sorted list has no past.
RigidSpace::RigidSpace() : pools_(std::make_unique<Pools>()) {
    cpSpace& space = *pools_->space;
    cpSpatialIndexFree(space.dynamicShapes);
    cpSpatialIndexFree(space.staticShapes);
    space.staticShapes = cpSweep1DNew(bounds_of, nullptr);
    space.dynamicShapes = cpSweep1DNew(bounds_of, space.staticShapes);
}

RigidSpace::~RigidSpace() {
    clear({.step = 1});
    cpSpaceFree(pools_->space);
}

void RigidSpace::clear(const Tuning& tuning) {
    Pools& all = *pools_;
    for (cpConstraint* constraint : all.constraints) {
        cpSpaceRemoveConstraint(all.space, constraint);
    }
    for (cpShape* shape : all.shapes) {
        cpSpaceRemoveShape(all.space, shape);
        cpShapeDestroy(shape);
    }
    for (cpBody* body : all.bodies) {
        cpSpaceRemoveBody(all.space, body);
    }
    const auto empty = [](auto&... lists) { (lists.clear(), ...); };
    empty(all.bodies, all.shapes, all.constraints, all.drags, all.motors, all.body_pool, all.circles, all.segments,
          all.polygons, all.pivots, all.limits, all.motor_pool);
    all.space->shapeIDCounter = 0;
    if (std::exchange(all.step, tuning.step) != tuning.step) {
        constexpr double error_left_by_a_step = 0.5;
        cpSpaceSetCollisionBias(all.space, std::pow(error_left_by_a_step, std::min(1 / tuning.step, 1000.0)));
    }
    cpSpaceSetIterations(all.space, tuning.iterations);
    cpSpaceSetCollisionSlop(all.space, tuning.slop);
    cpSpaceSetGravity(all.space, {0, -tuning.gravity});
}

std::size_t RigidSpace::add_body(double mass, double moment, const Motion& motion) {
    cpBody* body = pools_->body_pool.take();
    *body = {};
    cpBodyInit(body, mass, moment);
    cpBodySetAngle(body, motion.angle);
    cpBodySetPosition(body, vect(motion.position));
    cpBodySetVelocity(body, vect(motion.velocity));
    cpBodySetAngularVelocity(body, motion.spin);
    // Chipmunk moves before it solves. `step` moves afterwards, so that nothing is left over for the next one.
    cpBodySetPositionUpdateFunc(body, [](cpBody* /*body*/, cpFloat /*step*/) {});
    pools_->bodies.push_back(cpSpaceAddBody(pools_->space, body));
    return pools_->bodies.size() - 1;
}

void RigidSpace::add_disc(double radius, double friction) {
    pools_->add(&cpCircleShapeInit(pools_->circles.take(), pools_->bodies.back(), radius, cpvzero)->shape, friction);
}

void RigidSpace::add_polygon(std::span<const Point> corners, double friction) {
    pools_->add(&cpPolyShapeInitRaw(pools_->polygons.take(), pools_->bodies.back(), static_cast<int>(corners.size()),
                                    vects(corners).data(), 0)
                     ->shape,
                friction);
}

void RigidSpace::add_limb(const Segment& axis, double radius, double friction) {
    cpShape* shape =
        &cpSegmentShapeInit(pools_->segments.take(), pools_->bodies.back(), vect(axis.from), vect(axis.to), radius)
             ->shape;
    cpShapeSetFilter(shape, {.group = 1, .categories = CP_ALL_CATEGORIES, .mask = CP_ALL_CATEGORIES});
    pools_->add(shape, friction);
}

void RigidSpace::add_wall(const Segment& wall, double thickness, double friction) {
    pools_->add(&cpSegmentShapeInit(pools_->segments.take(), cpSpaceGetStaticBody(pools_->space), vect(wall.from),
                                    vect(wall.to), thickness / 2)
                     ->shape,
                friction);
}

void RigidSpace::add_cylinder(const Disc& cylinder, double friction) {
    pools_->add(&cpCircleShapeInit(pools_->circles.take(), cpSpaceGetStaticBody(pools_->space), cylinder.radius,
                                   vect(cylinder.centre))
                     ->shape,
                friction);
}

void RigidSpace::add_drag(double force, double torque) {
    cpBody* body = pools_->bodies.back();
    cpBody* floor = pools_->body_pool.take();
    *floor = {};
    cpBodySetType(cpBodyInit(floor, 0, 0), CP_BODY_TYPE_KINEMATIC);
    pools_->add(&cpPivotJointInit(pools_->pivots.take(), floor, body, cpvzero, cpvzero)->constraint, force, false);
    pools_->add(&cpSimpleMotorInit(pools_->motor_pool.take(), floor, body, 0)->constraint, torque, false);
    pools_->drags.emplace_back(body, floor);
}

void RigidSpace::set_drag(std::size_t drag, Point velocity, double spin) {
    pools_->drags[drag].second->v = vect(velocity);
    pools_->drags[drag].second->w = spin;
}

void RigidSpace::add_joint(std::size_t parent, Point on_parent, Point on_child, double low, double high,
                           double torque) {
    cpBody* first = pools_->bodies[parent];
    cpBody* second = pools_->bodies.back();
    pools_->add(&cpSimpleMotorInit(pools_->motor_pool.take(), second, first, 0)->constraint, torque, false);
    pools_->motors.push_back(pools_->constraints.back());
    pools_->add(&cpRotaryLimitJointInit(pools_->limits.take(), first, second, low, high)->constraint, HUGE_VAL, true);
    pools_->add(&cpPivotJointInit(pools_->pivots.take(), first, second, vect(on_parent), vect(on_child))->constraint,
                HUGE_VAL, true);
}

void RigidSpace::set_motor(std::size_t joint, double spin) {
    cpSimpleMotorSetRate(pools_->motors[joint], spin);
}

void RigidSpace::step() {
    cpSpaceStep(pools_->space, pools_->step);
    // Overlaps are undone without regard to friction, so ramming would inch along a thing that it holds fast.
    constexpr double stillness = 1e-18;
    for (const auto& [body, floor] : pools_->drags) {
        if (cpvlengthsq(body->v) + cpvlengthsq(floor->v) < stillness) {
            body->v = body->v_bias = cpvzero;
            body->w_bias = 0;
        }
    }
    for (cpBody* body : pools_->bodies) {
        cpBodyUpdatePosition(body, pools_->step);
    }
}

Motion RigidSpace::motion(std::size_t body) const {
    const cpBody& one = *pools_->bodies[body];
    return {{one.p.x, one.p.y}, one.a, {one.v.x, one.v.y}, one.w};
}

bool RigidSpace::touches(std::size_t body) const {
    return pools_->bodies[body]->arbiterList != nullptr;
}

}  // namespace brood
