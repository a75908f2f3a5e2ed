#include "builds.hpp"
#include "odometry.hpp"
#include "starts.hpp"

#include <brood/arena/arena.hpp>
#include <brood/arena/body.hpp>
#include <brood/arena/crowd.hpp>
#include <brood/arena/scene.hpp>
#include <brood/drawing.hpp>
#include <brood/task.hpp>

#include <fmt/core.h>

#include <memory>
#include <vector>

namespace brood {
namespace {

void draw_geometry(const Geometry& geometry, Drawing& drawing) {
    const Style solid{.colour = Colour::grey, .filled = true, .opacity = 0.45};
    drawing.view = geometry.outline.bounds();
    for (const Box& box : geometry.boxes) {
        drawing.polygon(0, 0, box.corners(), solid);
    }
    for (const Disc& cylinder : geometry.cylinders) {
        drawing.circle(cylinder.centre.x, cylinder.centre.y, cylinder.radius, solid);
        drawing.circle(cylinder.centre.x, cylinder.centre.y, cylinder.radius);
    }
    for (const Segment& wall : geometry.walls) {
        drawing.line(wall.from.x, wall.from.y, wall.to.x, wall.to.y);
    }
    if (const std::optional<Disc>& rim = geometry.outline.circle) {
        drawing.circle(rim->centre.x, rim->centre.y, rim->radius);
    }
}

class ArenaTask final : public Task {
public:
    static constexpr Child engine{
        .name = "engine", .kind = "engine", .fallback = "kinematic", .help = "What moves the robots."};
    static constexpr Real dt{
        .name = "dt", .fallback = 0.1, .range = {1e-6, 1e6}, .unit = "s", .help = "The length of a control step."};
    static constexpr Integer step_count{.name = "steps", .fallback = 500, .range = {1, 1e9}, .help = "In an episode."};
    static constexpr Child arena{.name = "arena",
                                 .kind = "arena",
                                 .fallback = "rectangle",
                                 .top_level = true,
                                 .help = "Walls, obstacles and features."};
    static constexpr Child robot{.name = "robot",
                                 .kind = "robot",
                                 .fallback = "khepera",
                                 .top_level = true,
                                 .help = "The robots, and where they start."};

    explicit ArenaTask(Setup& setup) : ArenaTask(setup, setup.child(arena), setup.child(robot)) {}

    [[nodiscard]] std::size_t steps() const override { return steps_; }

    void reset(Batch& batch) const override {
        builds_.reset(batch);
        starts_.place(batch);
        run(features_, &Stage::reset, batch);
        odometry_.reset(batch);
        run(actuators_, &Stage::reset, batch);
        call(*engine_, &Stage::reset, batch);
        find_neighbours(batch);
        run(sensors_, &Stage::reset, batch);
        run(sensors_, &Stage::step, batch);
    }

    void step(Batch& batch) const override {
        run(actuators_, &Stage::step, batch);
        call(*engine_, &Stage::step, batch);
        find_neighbours(batch);
        odometry_.step(batch);
        run(features_, &Stage::step, batch);
        run(sensors_, &Stage::step, batch);
    }

    /// It stands still outside the walls, beyond the reach of any other robot.
    [[nodiscard]] bool withdraw(Column column) const override {
        const Box bounds = scene_.geometry->outline.bounds();
        const double gap = 2 * scene_.crowd_reach;
        column[scene_.pose.x] = static_cast<float>(bounds.low.x - length(bounds.size()) - gap);
        column[scene_.build.max_speed] = 0;
        find_neighbours(column.batch());
        run(sensors_, &Stage::step, column.batch());
        return true;
    }

    void draw(Drawing& drawing) const override {
        drawing.seconds_per_step = scene_.dt;
        drawing.robots = {
            .x = scene_.pose.x, .y = scene_.pose.y, .heading = odometry_.heading_row(), .radius = scene_.build.radius};
        run(features_, &Stage::draw, drawing);
        draw_geometry(arena_->geometry(), drawing);
        run(sensors_, &Stage::draw, drawing);
        run(actuators_, &Stage::draw, drawing);
        for (const Paint& paint : scene_.paints) {
            paint.draw(drawing, scene_.body.radius);
        }
        call(*engine_, &Stage::draw, drawing);
    }

    void illustrate(Figures& figures, Column column) const override {
        run(features_, &Stage::illustrate, figures, column);
        run(sensors_, &Stage::illustrate, figures, column);
        run(actuators_, &Stage::illustrate, figures, column);
        call(*engine_, &Stage::illustrate, figures, column);
    }

private:
    ArenaTask(Setup& setup, Setup arena_table, Setup robot_table)
        : steps_(setup.count(step_count)),
          arena_(arena_table.make<Arena>()),
          scene_(make_scene(setup, arena_table, robot_table)),
          starts_(robot_table, scene_),
          odometry_(robot_table, scene_),
          builds_(robot_table, scene_) {
        for (const Setup& marking : robot_table.children(Body::markings)) {
            scene_.paints.emplace_back(marking, colour_named(marking.name(), marking.origin()));
        }
        setup.offer(scene_);
        features_ = arena_table.make<Feature>(Arena::features);
        engine_ = setup.make<Engine>(engine);
        sensors_ = robot_table.make<Sensor>(Body::sensors);
        actuators_ = robot_table.make<Actuator>(Body::actuators);

        for (const Row row : {scene_.pose.x, scene_.pose.y, scene_.pose.cos, scene_.pose.sin}) {
            setup.guard(*engine_, {row.index, 1}, "a robot's pose");
        }
        for (const std::unique_ptr<Actuator>& actuator : actuators_) {
            setup.guard(*actuator, {scene_.pose.velocity.index, 1}, "a robot's velocity");
            setup.guard(*actuator, {scene_.pose.spin.index, 1}, "a robot's spin");
        }
    }

    void find_neighbours(Batch& batch) const {
        if (batch.robots_per_world() > 1) {
            batch[scene_.crowd].refresh(batch, scene_);
        }
    }

    Scene make_scene(Setup& setup, const Setup& arena_table, Setup& robot_table) const {
        // Contacts need rounding to be small beside the robot.
        constexpr double least_radius_in_roundings = 25;
        const Body::Specs body = robot_table.make<Body>()->specs();
        const double least_radius = least_radius_in_roundings * arena_->geometry().rounding;
        if (body.least_radius < least_radius) {
            throw InputError(
                fmt::format("an arena or a cylinder this large needs robots of at least {:.2g} m", 2 * least_radius),
                arena_table.origin(), "lengths are in metres");
        }
        setup.set_robots_per_world(body.count);
        const std::vector<double> corners = robot_table[Body::start_area];
        return {.geometry = &arena_->geometry(),
                .body = body,
                .dt = setup[dt],
                .floor_shade = arena_table[Arena::shade],
                .start_area = corners.empty() ? arena_->geometry().outline.bounds() : Box::between(corners),
                .pose = {},
                .crowd = setup.scratch<Crowd>()};
    }

    template <class Part, class Method, class... Arguments>
    static void run(const std::vector<std::unique_ptr<Part>>& parts, Method method, Arguments&... arguments) {
        for (const std::unique_ptr<Part>& part : parts) {
            call(*part, method, arguments...);
        }
    }

    std::size_t steps_;
    std::unique_ptr<Arena> arena_;
    Scene scene_;
    Starts starts_;
    Odometry odometry_;
    Builds builds_;
    std::vector<std::unique_ptr<Feature>> features_;
    std::vector<std::unique_ptr<Sensor>> sensors_;
    std::vector<std::unique_ptr<Actuator>> actuators_;
    std::unique_ptr<Engine> engine_;
};

}  // namespace

BROOD_REGISTER(ArenaTask, "arena", "Wheeled robots among walls, lights and zones.", ArenaTask::engine, ArenaTask::dt,
               ArenaTask::step_count, ArenaTask::arena, ArenaTask::robot, Odometry::x, Odometry::y, Odometry::heading,
               Odometry::time, Odometry::collision, Odometry::travelled, Odometry::displacement, Odometry::winding,
               Builds::variant);

}  // namespace brood
