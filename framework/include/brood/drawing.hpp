#pragma once

// What a component can show in a report. A `Drawing` is its part in the replay, and `Figures` are charts beside it.

#include <brood/arena/geometry.hpp>
#include <brood/batch.hpp>
#include <brood/error.hpp>

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <variant>
#include <vector>

namespace brood {

/// A number in a drawing: fixed, or `offset + scale * row`, which the replay follows from step to step.
struct Quantity {
    Quantity(double fixed) : offset(fixed) {}
    Quantity(Row followed, double times = 1, double plus = 0) : row(followed), scale(times), offset(plus) {}

    /// One element of a world's array, in the same way.
    Quantity(WorldArray<float> followed, std::size_t index, double times = 1, double plus = 0)
        : array(followed), element(index), scale(times), offset(plus) {}

    [[nodiscard]] Quantity shifted(double by) const {
        Quantity moved = *this;
        moved.offset += by;
        return moved;
    }

    std::optional<Row> row;
    WorldArray<float> array{};
    std::size_t element = 0;
    double scale = 0;
    double offset = 0;
};

/// Apart from the first two, these are Okabe and Ito's, which colour-blind readers can tell apart.
enum class Colour : std::uint8_t { ink, grey, blue, orange, green, red, purple, sky, yellow };

inline constexpr std::string_view colour_names = "black grey blue orange green red purple sky yellow";

/// Refuses any other name than those.
Colour colour_named(std::string_view name, const Origin& origin);

enum class Anchor : std::uint8_t {
    world,       ///< Drawn once, with the first robot's rows.
    each_robot,  ///< Drawn for each robot, with its rows.
    on_robot,    ///< The same, but in the robot's frame: x ahead and y to the left.
};

struct Style {
    Colour colour = Colour::ink;
    bool filled = false;
    Quantity opacity = 1.0;
    Anchor anchor = Anchor::world;
    std::string layer{};     ///< Gives it a place in the legend, where it can be switched off.
    bool essential = false;  ///< A large swarm's replay leaves out what is drawn for each robot, unless it has this.
};

struct Mark {
    enum class Shape : std::uint8_t { circle, line, polygon, label, link, grid };

    Shape shape;
    std::vector<Quantity> numbers;
    Style style;
    std::string text{};
};

/// Described once, before an episode. Marks are drawn in their order, with the robots on top.
struct Drawing {
    /// The things that leave trails and can be selected: one for each column.
    struct Robots {
        Quantity x;
        Quantity y;
        Quantity heading;
        Quantity radius;
    };

    void circle(Quantity x, Quantity y, Quantity radius, Style style = {}) {
        marks.push_back({Mark::Shape::circle, {x, y, radius}, std::move(style)});
    }

    void line(Quantity x0, Quantity y0, Quantity x1, Quantity y1, Style style = {}) {
        marks.push_back({Mark::Shape::line, {x0, y0, x1, y1}, std::move(style)});
    }

    /// The corners are offsets from x and y.
    void polygon(Quantity x, Quantity y, const std::vector<Point>& corners, Style style = {});

    void label(Quantity x, Quantity y, std::string text, Style style = {}) {
        marks.push_back({Mark::Shape::label, {x, y}, std::move(style), std::move(text)});
    }

    /// A line from each robot to the robot whose number is in a row; none where that is negative.
    void link(Row partner, Style style = {});

    /// Cells that cover a box, with line 0 at the bottom. A cell's value, from 0 to 1, is its opacity.
    void grid(const Box& box, const Matrix& cells, Style style = {});

    void grid(const Box& box, WorldArray<float> cells, std::size_t columns, Style style = {}, double scale = 1);

    std::optional<Box> view{};  ///< A task sets this, or there is nothing to look at.
    std::string unit = "m";
    double seconds_per_step = 0.1;
    std::optional<Robots> robots{};
    std::vector<Mark> marks{};
};

/// Lines over a common x axis.
struct Series {
    struct Line {
        std::string name;
        std::vector<double> x;
        std::vector<double> y;
        std::vector<double> low{};  ///< With `high`, a band round the line.
        std::vector<double> high{};
        bool dots = false;  ///< Points that no line joins.
    };

    std::string title;
    std::string x_label;
    std::string y_label;
    std::vector<Line> lines{};
};

struct HeatMap {
    std::string title;
    std::string value_label;
    std::vector<std::string> rows{};
    std::vector<std::string> columns{};
    std::vector<double> values{};  ///< Row by row.
    std::string axis{};            ///< If set, the columns are evenly spaced from 0 to `axis_end` on an axis so named.
    double axis_end = 0;
};

/// Nodes stand in layers from left to right. An edge's colour is its weight's sign, and its width the size.
struct Graph {
    struct Node {
        std::string label;
        std::size_t layer = 0;
    };

    struct Edge {
        std::size_t from;
        std::size_t to;
        double weight = 1;
    };

    std::string title;
    std::vector<Node> nodes{};
    std::vector<Edge> edges{};
};

/// Paths through the plane, drawn to scale.
struct Paths {
    std::string title;
    Box view;
    std::vector<std::vector<Point>> paths{};
    std::string marks_label{};
    std::vector<Point> marks{};  ///< Places where something happened.
};

/// Code, or other text whose lines matter. `brood export` prints a controller's.
struct Listing {
    std::string title;
    std::string text;
    std::string format = "text";  ///< One in another format is for `brood export --format` alone.
};

/// Cells of a lattice, which the reader can turn round. z is up.
struct Blocks {
    struct Block {
        Point place;
        double z;
        Colour colour;
    };

    std::string title;
    bool hexagonal = false;
    std::vector<Block> blocks{};
};

using Chart = std::variant<Series, HeatMap, Graph, Paths, Listing, Blocks>;

struct Figures {
    void add(Chart chart) { charts.push_back(std::move(chart)); }

    /// The names of the controller's inputs and outputs, for labels.
    std::vector<std::string> inputs;
    std::vector<std::string> outputs;
    std::vector<Chart> charts{};
};

}  // namespace brood
