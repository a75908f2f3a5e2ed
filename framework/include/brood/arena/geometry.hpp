#pragma once

// The fixed shapes of an arena. Lengths are in metres.

#include <array>
#include <cmath>
#include <numbers>
#include <optional>
#include <span>
#include <vector>

namespace brood {

struct Point {
    double x = 0;
    double y = 0;

    friend Point operator+(Point a, Point b) { return {a.x + b.x, a.y + b.y}; }
    friend Point operator-(Point a, Point b) { return {a.x - b.x, a.y - b.y}; }
    friend Point operator*(Point a, double scale) { return {a.x * scale, a.y * scale}; }
    bool operator==(const Point&) const = default;
};

inline double dot(Point a, Point b) {
    return a.x * b.x + a.y * b.y;
}

inline double cross(Point a, Point b) {
    return a.x * b.y - a.y * b.x;
}

inline double length(Point a) {
    return std::sqrt(dot(a, a));
}

/// The unit vector at an angle from the x axis, anticlockwise.
inline Point direction(double degrees) {
    const double radians = std::fmod(degrees, 360) * std::numbers::pi / 180;
    return {std::cos(radians), std::sin(radians)};
}

/// Turns a vector by the angle of a unit vector.
inline Point rotated(Point vector, Point angle) {
    return {vector.x * angle.x - vector.y * angle.y, vector.x * angle.y + vector.y * angle.x};
}

/// A wall with no thickness.
struct Segment {
    Point from;
    Point to;
};

struct Disc {
    Point centre;
    double radius = 0;
};

/// A rectangle along the axes.
struct Box {
    Point low;
    Point high;

    /// The smallest box that holds the points.
    static Box around(std::span<const Point> points);

    /// From x0, y0, x1, y1: any two opposite corners.
    static Box between(std::span<const double> corners);

    [[nodiscard]] Point size() const { return high - low; }
    [[nodiscard]] Point centre() const { return (low + high) * 0.5; }
    [[nodiscard]] Box grown(double margin) const { return {low - Point{margin, margin}, high + Point{margin, margin}}; }
    [[nodiscard]] Box with(const Box& other) const { return around(std::array{low, high, other.low, other.high}); }
    [[nodiscard]] std::vector<Point> corners() const { return {low, {high.x, low.y}, high, {low.x, high.y}}; }
};

/// From a point to the nearest point of a shape; 0 inside a solid one.
double distance(Point point, const Segment& segment);
double distance(Point point, const Disc& disc);
double distance(Point point, const Box& box);

/// Whether two segments share a point.
bool touch(const Segment& first, const Segment& second);

/// The sides of a closed polygon.
std::vector<Segment> sides_of(std::span<const Point> corners);

/// The outer wall of an arena: a polygon, or else a circle.
struct Outline {
    std::vector<Point> corners{};
    std::optional<Disc> circle{};

    [[nodiscard]] Box bounds() const;
    [[nodiscard]] bool contains(Point point) const;
};

struct Geometry {
    Outline outline;
    std::vector<Box> boxes{};
    std::vector<Disc> cylinders{};
    std::vector<Segment> walls{};  ///< With the sides of the outline and of the boxes.
    bool has_inner_walls = false;

    /// Positions are floats during an episode. Two that differ by less than this may differ by rounding alone.
    double rounding = 0;
};

}  // namespace brood
