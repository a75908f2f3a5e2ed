#include <algorithm>
#include <brood/arena/queries.hpp>

namespace brood {
namespace {

/// The three urges of Reynolds's (1987) boids, each as a vector ahead and to the left.
class Flock final : public Sensor {
public:
    static constexpr Real range{
        .name = "range", .fallback = 0.4, .range = sizes, .unit = "m", .help = "From centre to centre."};
    static constexpr Signal centre{.name = "NAME_centre",
                                   .role = Signal::Role::sense,
                                   .help = "The neighbours' mean place, as a share of the range."};
    static constexpr Signal heading{.name = "NAME_heading", .role = Signal::Role::sense, .help = "Their mean heading."};
    static constexpr Signal crowding{.name = "NAME_crowding",
                                     .role = Signal::Role::sense,
                                     .help = "The sum of their directions, each times (diameter / distance)^2."};
    static constexpr Signal size{.name = "NAME_size", .help = "How many there are."};

    explicit Flock(Setup& setup)
        : scene_(&setup.require<Scene>()),
          range_(setup[range]),
          neighbours_(setup, range_),
          centre_(setup.provide(centre, 2)),
          heading_(setup.provide(heading, 2)),
          crowding_(setup.provide(crowding, 2)),
          size_(setup.provide(size)) {}

    void step(Batch& batch) const override {
        for (std::size_t column = 0; column < batch.columns(); ++column) {
            look({batch, column});
        }
    }

private:
    void look(Column robot) const {
        const Pose& pose = scene_->pose;
        const std::span<const Neighbour> around = neighbours_.around(robot);
        const double diameter = 2 * robot[scene_->build.radius];
        Point places;
        Point headings;
        Point pressure;
        for (const Neighbour& neighbour : around) {
            const Column other = robot.teammate(neighbour.number);
            const Point offset{neighbour.ahead, neighbour.left};
            const double distance = std::max<double>(neighbour.distance, diameter / 2);
            places = places + offset;
            headings = headings + pose.heading(other);
            pressure = pressure + offset * (diameter * diameter / (distance * distance * distance));
        }
        const auto write = [&](Rows rows, Point vector) {
            robot[rows[0]] = static_cast<float>(vector.x);
            robot[rows[1]] = static_cast<float>(vector.y);
        };
        const double each = 1 / static_cast<double>(std::max<std::size_t>(around.size(), 1));
        write(centre_, places * (each / range_));
        write(heading_, rotated(headings * each, {robot[pose.cos], -robot[pose.sin]}));
        write(crowding_, pressure);
        robot[size_] = static_cast<float>(around.size());
    }

    const Scene* scene_;
    double range_;
    NeighbourQuery neighbours_;
    Rows centre_;
    Rows heading_;
    Rows crowding_;
    Row size_;
};

}  // namespace

BROOD_REGISTER(Flock, "flock", "Where the neighbours are, where they head, and how close they press.", Flock::range,
               Flock::centre, Flock::heading, Flock::crowding, Flock::size);

}  // namespace brood
