#include "config/parameter.hpp"

#include <brood/drawing.hpp>
#include <brood/names.hpp>

#include <fmt/core.h>

#include <algorithm>

namespace brood {

Colour colour_named(std::string_view name, const Origin& origin) {
    const std::vector<std::string> names =
        options_of({.name = {}, .fallback = {}, .options = colour_names, .help = {}});
    const auto found = std::ranges::find(names, canonical(name));
    if (found == names.end()) {
        throw InputError(fmt::format("there is no colour '{}'", name), origin, did_you_mean(name, names));
    }
    return static_cast<Colour>(found - names.begin());
}

void Drawing::polygon(Quantity x, Quantity y, const std::vector<Point>& corners, Style style) {
    Mark& mark = marks.emplace_back(Mark{Mark::Shape::polygon, {}, std::move(style)});
    for (const Point corner : corners) {
        mark.numbers.insert(mark.numbers.end(), {x.shifted(corner.x), y.shifted(corner.y)});
    }
}

void Drawing::link(Row partner, Style style) {
    style.anchor = Anchor::each_robot;
    marks.push_back({Mark::Shape::link, {partner}, std::move(style)});
}

/// Its numbers are the box, the cells in a line, then the cells.
void Drawing::grid(const Box& box, const Matrix& cells, Style style) {
    const std::vector<Quantity> frame{box.low.x, box.low.y, box.high.x, box.high.y, static_cast<double>(cells.width)};
    Mark& mark = marks.emplace_back(Mark{Mark::Shape::grid, frame, std::move(style)});
    for (std::size_t cell = 0; cell < cells.cells.count; ++cell) {
        mark.numbers.emplace_back(cells.cells[cell]);
    }
}

void Drawing::grid(const Box& box, WorldArray<float> cells, std::size_t columns, Style style, double scale) {
    grid(box, Matrix{.cells = {}, .width = columns}, std::move(style));
    for (std::size_t cell = 0; cell < cells.size; ++cell) {
        marks.back().numbers.emplace_back(cells, cell, scale);
    }
}

}  // namespace brood
