#pragma once

// Parts that sensors share.

#include <brood/arena/landmarks.hpp>
#include <brood/arena/scene.hpp>
#include <brood/arena/shape_grid.hpp>
#include <brood/c_code.hpp>
#include <brood/setup.hpp>

#include <array>
#include <cstddef>
#include <string_view>
#include <vector>

namespace brood {

/// Where on the rim a sensor sits and which way it looks, as unit vectors with x ahead and y to the left.
struct Mount {
    Point place;
    Point facing;
};

/// Declares `angles_deg`, the layout of a ring of sensors.
constexpr Tuples sensor_angles(std::string_view fallback) {
    return {
        .name = "angles_deg",
        .fallback = fallback,
        .form = "ANGLE or [PLACE, FACING]",
        .width = {1, 2},
        .range = {-360, 360},
        .length = {1, 1024},
        .unit = "degrees",
        .help = "Where each sits on the rim; 0 is ahead and 90 left. It looks straight out unless FACING is given."};
}

std::vector<Mount> read_mounts(const Settings& settings, const Tuples& angles);

/// Rays straight out from the rim, from left to right, each in the middle of an equal part of a view. A view of a full
/// turn starts straight ahead instead.
std::vector<Mount> spread_mounts(std::size_t count, double view_degrees);

/// Measures how far rays from each robot's rim go before they meet a wall, a cylinder or another robot.
class RayCaster {
public:
    /// A ray in the robot's frame.
    struct Ray {
        float cos;
        float sin;
        float ahead;  ///< The position of its origin along its own direction,
        float left;   ///< and across it.
    };

    /// What the kernel reads.
    struct Fan {
        const Scene* scene;
        std::vector<Ray> rays;
        float range;
        float inset;  ///< Rays start this far inside the rim, lest rounding put them beyond a wall that it touches.
        ShapeGrid walls;
        ShapeGrid cylinders;
        std::vector<const Scatter*> scatters{};
    };

    // What a ray met, if it was no robot. For a robot it is that robot's number.
    static constexpr float nothing = -1;
    static constexpr float wall = -2;
    static constexpr float first_scatter = -3;  ///< The next in `scatters()` is one less.

    RayCaster(Setup& setup, const std::vector<Mount>& mounts, double range);

    /// Prepares for `identify`, which sees the arena's items too. Call it in a sensor's constructor.
    void see_items(Setup& setup);

    [[nodiscard]] const std::vector<const Scatter*>& scatters() const { return fan_.scatters; }

    [[nodiscard]] std::size_t size() const { return fan_.rays.size(); }

    /// Writes a row for each ray: its length as a share of the range, which is exactly 1 if it meets nothing.
    void cast(Batch& batch, Rows lengths) const;

    /// What one ray found, for each of a block of robots.
    struct alignas(Batch::block * sizeof(float)) Hit {
        std::array<float, Batch::block> length;
        std::array<float, Batch::block> met;
    };
    using Hits = std::vector<Hit>;

    /// The same with what each ray met, for the block of columns that starts at `column`. A block at a time stays in
    /// the cache until its sensor has read it. The result lasts until the next call.
    [[nodiscard]] const Hits& identify(Batch& batch, std::size_t column) const;

    /// The length for one robot, and a ray that may differ from step to step.
    [[nodiscard]] float cast(Column robot, const Mount& mount) const;

    /// Draws each ray to its full range, the stronger the higher its reading from 0 to 1.
    void draw(Drawing& drawing, Rows readings) const;

    /// Draws each ray as far as its length, the stronger the shorter it is.
    void draw_lengths(Drawing& drawing, Rows lengths, Colour colour, const std::string& layer) const;

private:
    Fan fan_;
    Scratch<Hits> hits_;
};

/// What a ring of infrared or light sensors offers to behaviours.
struct Ring {
    enum class Sense : std::uint8_t { proximity, light };

    /// Provides the readings, and offers itself.
    Ring(Setup& setup, Sense its_sense, std::vector<Mount> its_mounts, const Signal& declared);

    /// The robot's first of that sense, which this switches on. Null if it has none.
    static const Ring* find(Setup& setup, Sense sense);

    /// The sensor calls this once it has its readings.
    void add_up(Batch& batch) const;

    /// The sum of the readings, each along its sensor's direction.
    [[nodiscard]] Point sum(Column robot) const { return {robot[sums[0]], robot[sums[1]]}; }

    /// Declares that sum as the variables NAME_x and NAME_y.
    void sum_in_c(CCode& code, std::string_view name) const;

    Sense sense;
    std::vector<Mount> mounts;
    Rows readings;
    std::string signal;
    Rows sums{};  ///< None until somebody finds it.
};

/// Pairs each sensor's row with that of the sensor in the same place on the other side; see brood/symmetry.hpp.
void pair_mounts(Setup& setup, Rows readings, std::span<const Mount> mounts);

/// The same for points that are each [ahead, left].
void pair_points(Setup& setup, Rows readings, const std::vector<std::vector<double>>& points);

/// What a laser offers to behaviours.
struct Scan {
    static constexpr std::string_view description = "a laser among robot.sensors";

    std::vector<Mount> mounts;
    Rows lengths;  ///< As shares of the range.
    double full_range = 0;
    Row sight;
    std::string signal;  ///< A reader passes this to `setup.signals()`, so that the laser is switched on.

    [[nodiscard]] double range(Column robot) const { return full_range * robot[sight]; }

    /// Declares `beams`, and for each its direction in `xs` and `ys` and its reading in `shares`.
    void declare_in_c(CCode& code) const;
};

/// Adds noise to readings, and keeps them between 0 and 1.
class ReadingNoise {
public:
    static constexpr Real noise{
        .name = "noise", .range = {0, 1}, .help = "The standard deviation of a reading. Unset: robot.sensor_noise."};

    explicit ReadingNoise(const Setup& setup);

    void apply(Batch& batch, Rows readings) const;

    [[nodiscard]] float deviation() const { return deviation_; }

private:
    float deviation_;
    Seed stream_;
};

}  // namespace brood
