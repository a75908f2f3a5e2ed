#include <brood/arena/arena.hpp>
#include <brood/arena/landmarks.hpp>
#include <brood/drawing.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <numbers>
#include <utility>

namespace brood {
namespace {

class Objects final : public Feature {
public:
    static constexpr Integer count{
        .name = "count", .range = {1, 1000}, .help = "Unset: as many as there are positions, or 1."};
    static constexpr Real radius{.name = "radius", .fallback = 0.02, .range = sizes, .unit = "m", .help = "Of a disc."};
    static constexpr Tuples corners{.name = "corners",
                                    .form = "[x, y]",
                                    .width = {2, 2},
                                    .range = coordinates,
                                    .length = {3, 64},
                                    .unit = "m",
                                    .help = "Makes it a convex polygon, round its centre of mass."};
    static constexpr Tuples positions{.name = "positions",
                                      .form = "[x, y]",
                                      .width = {2, 2},
                                      .range = coordinates,
                                      .length = {0, 1000},
                                      .unit = "m",
                                      .help = "Of the first objects. The others lie at random on free floor."};
    static constexpr Real mass{
        .name = "mass", .fallback = 0.02, .range = {1e-6, 1e6}, .unit = "kg", .help = "Of each."};
    static constexpr Real friction{.name = "friction", .fallback = 0.5, .range = {0, 100}, .help = "On the floor."};
    static constexpr Flag hinged{.name = "hinged",
                                 .help = "It can only turn about its centre, as a revolving door does."};
    static constexpr Real spin{.name = "spin_deg",
                               .fallback = 0,
                               .range = {-3600, 3600},
                               .unit = "degrees/s",
                               .help = "At which a motor in the hinge turns it."};
    static constexpr Real torque{
        .name = "torque", .fallback = 0, .range = {0, 1e9}, .unit = "N m", .help = "The most that this motor gives."};
    static constexpr Signal x{
        .name = "NAME_x", .unit = "m", .help = "Of each one's centre; NaN while it is carried or gone."};
    static constexpr Signal y{.name = "NAME_y", .unit = "m", .help = "The same."};
    static constexpr Signal heaped{.name = "heaped_NAME",
                                   .help =
                                       "The share of them in the largest heap, as of the last multiple of 50 steps. "
                                       "Neighbours in a heap are at most their own width apart."};

    explicit Objects(Setup& setup)
        : scene_(&setup.require<Scene>()),
          first_(scene_->props.size()),
          fixed_(points_of(setup[positions])),
          corners_(read_corners(setup)),
          radius_(corners_.empty() ? setup[radius] : length(std::ranges::max(corners_, {}, &length))),
          places_(
              Spot::placement(setup, radius_, !setup.has(count) ? fixed_.empty() : setup.count(count) > fixed_.size())),
          starts_(FreeFloor(*scene_->geometry, scene_->body.radius, ShapeGrid::Detail::coarse), scene_->start_area, {},
                  1),
          origin_(setup.origin()),
          heaped_(setup.provide(heaped)) {
        setup.suggest(count, static_cast<std::int64_t>(std::max<std::size_t>(fixed_.size(), 1)));
        count_ = setup.count(count);
        check_positions(setup);
        if (setup[spin] != 0 && setup[torque] == 0) {
            throw InputError("a motor with no torque turns nothing", setup.origin(spin), "give it a torque");
        }
        const Rows xs = setup.provide(x, count_);
        const Rows ys = setup.provide(y, count_);
        for (std::size_t index = 0; index < count_; ++index) {
            setup.require<Scene>().props.push_back(
                {xs[index], ys[index], setup.state(), setup.state(), setup.state(3), corners_, radius_, setup[mass],
                 setup[friction], setup[hinged], setup[spin] * std::numbers::pi / 180, setup[torque],
                 index < fixed_.size() ? std::optional(fixed_[index]) : std::nullopt});
        }
        outlines_ = {setup.state(count_ * 2 * corners_.size()), count_, 2 * corners_.size()};
    }

    void reset(Batch& batch) const override {
        for (std::size_t world = 0; world < batch.worlds(); ++world) {
            lay_out({batch, world * batch.robots_per_world()}, batch.random(world, stream()));
        }
        step(batch);
    }

    void step(Batch& batch) const override {
        constexpr std::size_t steps_between_counts = 50;
        for (std::size_t world = 0; world < batch.worlds(); ++world) {
            const Column robot(batch, world * batch.robots_per_world());
            if (batch.wants(heaped_) && batch.step() % steps_between_counts == 0) {
                Prop::set(robot, heaped_, static_cast<double>(largest_heap(robot)) / static_cast<double>(count_));
            }
            if (!corners_.empty() && batch.wants(outlines_.cells[0])) {
                trace_outlines(robot);
            }
        }
    }

    void draw(Drawing& drawing) const override {
        const Style style{.colour = Colour::orange, .filled = true, .opacity = 0.8, .layer = "objects"};
        for (std::size_t index = 0; index < count_; ++index) {
            if (corners_.empty()) {
                drawing.circle(prop(index).x, prop(index).y, radius_, style);
            } else {
                const std::vector<Row> rows = outlines_[index].each();
                drawing.marks.push_back({Mark::Shape::polygon, {rows.begin(), rows.end()}, style});
            }
        }
    }

private:
    static std::vector<Point> points_of(const std::vector<std::vector<double>>& pairs) {
        std::vector<Point> points;
        for (const std::vector<double>& pair : pairs) {
            points.push_back({pair[0], pair[1]});
        }
        return points;
    }

    static std::vector<Point> read_corners(const Settings& settings) {
        std::vector<Point> points = points_of(settings[corners]);
        if (!points.empty() && cross(points[0], points[1]) < 0) {
            std::ranges::reverse(points);
        }
        for (const Segment& side : sides_of(points)) {
            const auto is_outside = [&](Point point) { return cross(side.to - side.from, point - side.from) < 0; };
            if (cross(side.from, side.to) <= 0 || std::ranges::any_of(points, is_outside)) {
                throw InputError("these corners must go round a convex polygon with [0, 0] inside it",
                                 settings.origin(corners));
            }
        }
        return points;
    }

    void check_positions(const Settings& settings) const {
        double core = radius_;
        for (const Segment& side : sides_of(corners_)) {
            core = std::min(core, distance({}, side));
        }
        const FreeFloor floor(*scene_->geometry, core, ShapeGrid::Detail::coarse);
        const auto is_blocked = [&](Point point) {
            const auto is_hit = [&](const Prop& other) {
                return other.start && length(*other.start - point) <
                                          core + (other.corners.empty() ? other.radius : 0) - floor.tolerance();
            };
            return floor.obstruction(point) != FreeFloor::Obstruction::none ||
                   std::ranges::any_of(scene_->props, is_hit);
        };
        if (fixed_.size() > count_ || std::ranges::any_of(fixed_, is_blocked) ||
            first_too_close(fixed_, 2 * core - floor.tolerance())) {
            throw InputError("there must be at most count positions, on free floor and clear of each other",
                             settings.origin(positions));
        }
    }

    [[nodiscard]] const Prop& prop(std::size_t index) const { return scene_->props[first_ + index]; }

    /// Whether a disc is clear of the first props, of where others are to start, and of the robots but for one.
    [[nodiscard]] bool is_clear(Column first, Disc disc, std::size_t props, std::size_t except) const {
        for (std::size_t number = 0; number < first.batch().robots_per_world(); ++number) {
            const Column robot = first.teammate(number);
            if (number != except && distance(scene_->pose.place(robot), disc) < scene_->body.radius) {
                return false;
            }
        }
        const auto lies_there = [&](const Prop& other) { return distance(other.place(first), disc) < other.radius; };
        const auto is_due_there = [&](const Prop& other) {
            return other.start && distance(*other.start, disc) < other.radius;
        };
        return std::ranges::none_of(std::span(scene_->props).first(props), lies_there) &&
               std::ranges::none_of(std::span(scene_->props).subspan(props), is_due_there);
    }

    template <class Test>
    Point find_place(const Placement& placement, Random& random, Test fits) const {
        constexpr int most_tries = 10'000;
        for (int tries = 0; tries < most_tries; ++tries) {
            if (const Point point = placement.draw(random).front(); fits(point)) {
                return point;
            }
        }
        throw InputError("there is no room for the objects and the robots", origin_,
                         "use fewer or smaller ones, or more floor");
    }

    void lay_out(Column first, Random random) const {
        constexpr std::size_t nobody = ~std::size_t{0};
        for (std::size_t index = 0; index < count_; ++index) {
            const bool is_fixed = index < fixed_.size();
            const Point place = is_fixed ? fixed_[index] : find_place(places_, random, [&](Point point) {
                return is_clear(first, {point, radius_}, first_ + index, nobody);
            });
            const Point heading = direction(is_fixed ? 0 : random.uniform(0, 360));
            Prop::set(first, prop(index).x, place.x);
            Prop::set(first, prop(index).y, place.y);
            Prop::set(first, prop(index).cos, heading.x);
            Prop::set(first, prop(index).sin, heading.y);
            if (is_fixed) {
                move_robots_off(first, index, random);
            }
        }
    }

    void move_robots_off(Column first, std::size_t index, Random& random) const {
        for (std::size_t number = 0; number < first.batch().robots_per_world(); ++number) {
            const Column robot = first.teammate(number);
            if (gap_to(scene_->pose.place(robot) - fixed_[index]) < scene_->body.radius) {
                const Point start = find_place(starts_, random, [&](Point point) {
                    return is_clear(first, {point, scene_->body.radius}, first_ + index + 1, number);
                });
                robot[scene_->pose.x] = static_cast<float>(start.x);
                robot[scene_->pose.y] = static_cast<float>(start.y);
            }
        }
    }

    /// How far a point is at least from an object that lies at the origin and has not turned.
    [[nodiscard]] double gap_to(Point point) const {
        double gap = length(point) - radius_;
        for (const Segment& side : sides_of(corners_)) {
            gap = std::max(gap, cross(point - side.from, side.to - side.from) / length(side.to - side.from));
        }
        return gap;
    }

    [[nodiscard]] std::size_t largest_heap(Column robot) const {
        std::vector<Point> loose;
        for (std::size_t index = 0; index < count_; ++index) {
            loose.push_back(prop(index).place(robot));
        }
        std::size_t largest = 0;
        for (auto heap = loose.begin(); heap != loose.end();) {
            auto end = heap + 1;
            for (auto member = heap; member != end; ++member) {
                end = std::partition(end, loose.end(),
                                     [&](Point other) { return length(other - *member) <= 4 * radius_; });
            }
            largest = std::max(largest, static_cast<std::size_t>(end - std::exchange(heap, end)));
        }
        return largest;
    }

    void trace_outlines(Column robot) const {
        for (std::size_t index = 0; index < count_; ++index) {
            for (std::size_t corner = 0; corner < corners_.size(); ++corner) {
                const Point point = prop(index).place(robot) +
                                    rotated(corners_[corner], {robot[prop(index).cos], robot[prop(index).sin]});
                robot[outlines_[index][2 * corner]] = static_cast<float>(point.x);
                robot[outlines_[index][2 * corner + 1]] = static_cast<float>(point.y);
            }
        }
    }

    const Scene* scene_;
    std::size_t first_;  ///< Among the scene's props.
    std::size_t count_ = 0;
    std::vector<Point> fixed_;
    std::vector<Point> corners_;
    double radius_;
    Placement places_;
    Placement starts_;
    Origin origin_;
    Row heaped_;
    Matrix outlines_;
};

}  // namespace

BROOD_REGISTER(Objects, "objects",
               "Solid discs or polygons, which a gripper lifts and which robots push on the chipmunk engine.",
               Objects::count, Objects::radius, Objects::corners, Objects::positions, Spot::area, Objects::mass,
               Objects::friction, Objects::hinged, Objects::spin, Objects::torque, Objects::x, Objects::y,
               Objects::heaped);

}  // namespace brood
