#include <brood/arena/crowd.hpp>
#include <brood/arena/sensing.hpp>
#include <brood/names.hpp>
#include <brood/symmetry.hpp>
#include <brood/task.hpp>

#include <fmt/core.h>

#ifndef BROOD_LINEAR_CAMERA_EYE
#define BROOD_LINEAR_CAMERA_EYE
namespace brood {
namespace {

struct Eye {
    Pose pose;
    Varying view;
    Varying range;
    Rows cells;
    Range numbers;  ///< Of the robots that it sees.
};

}  // namespace
}  // namespace brood
#endif

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "plugins/sensor/linear_camera.cpp"
#include <hwy/foreach_target.h>

#include <brood/simd/math.hpp>
#include <brood/simd/shapes.hpp>

HWY_BEFORE_NAMESPACE();
namespace brood::HWY_NAMESPACE {
namespace {

void look(const Eye& eye, const ColumnLists& others, Batch& batch) {
    const auto cells = static_cast<float>(eye.cells.count);
    for (std::size_t column = 0; column < batch.width(); column += lanes) {
        const Floats cell_width = load(batch[eye.view.row] + column) * (pi / 180 / cells);
        for (std::size_t slot = 0; any(occupied(others, slot, column)); ++slot) {
            const auto [offset, other] = load(others, slot, column);
            const Floats distance = length(offset);
            const Mask is_wanted =
                hn::And(other.y >= static_cast<float>(eye.numbers.low), other.y < static_cast<float>(eye.numbers.high));
            const Mask in_range = hn::And(distance - other.x <= load(batch[eye.range.row] + column), cell_width > 0.0F);
            const Mask is_seen = hn::And(occupied(others, slot, column), hn::And(is_wanted, in_range));
            const Floats bearing = angle_of(seen_along(load(batch, eye.pose.cos, eye.pose.sin, column), offset));
            const Floats reach = cell_width * 0.5F + other.x / distance;
            for (std::size_t cell = 0; cell < eye.cells.count; ++cell) {
                const Floats apart = hn::Abs(bearing - cell_width * ((cells - 1) / 2 - static_cast<float>(cell)));
                const Mask covers = hn::And(is_seen, hn::Or(apart < reach, 2 * pi - apart < reach));
                float* reading = batch[eye.cells[cell]] + column;
                store(choose(covers, splat(1), load(reading)), reading);
            }
        }
    }
}

}  // namespace
}  // namespace brood::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace brood {
namespace {

HWY_EXPORT(look);

/// A line of pixels that is pooled into a few cells, as Floreano and Nolfi's (1997) predator had. The robots stand
/// taller than the walls, so nothing hides them.
class LinearCamera final : public Sensor {
public:
    static constexpr Name name{.fallback = "eye", .help = "What its signal is called."};
    static constexpr Integer cells{
        .name = "cells", .fallback = 5, .range = {1, 1024}, .help = "Equal parts of the view, from left to right."};
    static constexpr Real view{
        .name = "view_deg", .fallback = 36, .range = {0, 360}, .unit = "degrees", .help = "What the cells cover."};
    static constexpr Real range{
        .name = "range", .fallback = 1, .range = sizes, .unit = "m", .help = "From its centre to another robot's rim."};
    static constexpr Text sees{.name = "sees", .help = "The variant of robot that it sees. Unset: all."};
    static constexpr Signal image{
        .name = "NAME", .role = Signal::Role::sense, .help = "For each cell, 1 if a robot is in it, else 0."};

    explicit LinearCamera(Setup& setup)
        : scene_(&setup.require<Scene>()),
          eye_{scene_->pose, setup.varying(view), setup.varying(range), setup.provide(image, setup.count(cells)),
               read_numbers(setup)},
          noise_(setup),
          outline_(setup.state(2 * edges)) {
        pair_units(setup, eye_.cells);
        require_crowd_reach(setup, eye_.range.span.high + scene_->body.radius + scene_->geometry->rounding);
    }

    void reset(Batch& batch) const override {
        for (std::size_t column = 0; column < batch.columns() && batch.wants(outline_[0]); ++column) {
            const Column robot(batch, column);
            for (std::size_t edge = 0; edge < edges; ++edge) {
                const Point end = direction(robot[eye_.view.row] * (static_cast<double>(edge) / (edges - 1) - 0.5)) *
                                  robot[eye_.range.row];
                robot[outline_[2 * edge]] = static_cast<float>(end.x);
                robot[outline_[2 * edge + 1]] = static_cast<float>(end.y);
            }
        }
    }

    void step(Batch& batch) const override {
        if (!batch.wants(eye_.cells[0])) {
            return;
        }
        std::fill_n(batch[eye_.cells[0]], eye_.cells.count * batch.stride(), 0.0F);
        if (const Crowd* crowd = Crowd::of(batch, *scene_)) {
            HWY_DYNAMIC_DISPATCH(look)(eye_, crowd->neighbours(), batch);
        }
        noise_.apply(batch, eye_.cells);
    }

    void draw(Drawing& drawing) const override {
        Mark sector{Mark::Shape::polygon,
                    {0, 0},
                    {.colour = Colour::sky, .opacity = 0.4, .anchor = Anchor::on_robot, .layer = "views"}};
        for (const Row row : outline_.each()) {
            sector.numbers.emplace_back(row);
        }
        drawing.marks.push_back(sector);
    }

private:
    static constexpr std::size_t edges = 13;

    static Range read_numbers(const Setup& setup) {
        if (!setup.has(sees)) {
            return {};
        }
        for (const Squad* squad : setup.all<Squad>()) {
            if (same_name(squad->name, setup[sees])) {
                return {static_cast<double>(squad->first), static_cast<double>(squad->first + squad->count)};
            }
        }
        throw InputError(fmt::format("there is no variant '{}' among robot.variants", setup[sees]), setup.origin(sees));
    }

    const Scene* scene_;
    Eye eye_;
    ReadingNoise noise_;
    Rows outline_;
};

}  // namespace

BROOD_REGISTER(LinearCamera, "linear_camera",
               "A few cells that each say whether another robot is in their part of the view.", LinearCamera::name,
               LinearCamera::cells, LinearCamera::view, LinearCamera::range, LinearCamera::sees, ReadingNoise::noise,
               LinearCamera::image);

}  // namespace brood
#endif
