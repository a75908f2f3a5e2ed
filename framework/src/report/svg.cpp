#include "report/svg.hpp"

#include "report/markup.hpp"
#include "report/palette.hpp"
#include "report/recording.hpp"
#include "report/ticks.hpp"
#include "system/files.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace brood {
namespace {

constexpr std::string_view signature = "<!-- Drawn by brood -->";
constexpr double longest_side = 640;
constexpr double margin = 48;
constexpr std::size_t first_hue = static_cast<std::size_t>(Colour::blue);
constexpr std::size_t trail_hues = 6;

class Picture {
public:
    Picture(const Drawing& drawing, const Box& view)
        : drawing_(&drawing),
          view_(view.grown(length(view.size()) / 100)),
          scale_(longest_side / std::max(view_.size().x, view_.size().y)) {}

    /// Marks as they are in a clip's last frame. Those that never change are wanted from one clip only.
    void add_marks(const Clip& clip, bool with_fixed) {
        for (const Mark& mark : drawing_->marks) {
            const auto follows = [](const Quantity& number) { return channel_of(number).has_value(); };
            const bool once = mark.style.anchor == Anchor::world;
            if (!with_fixed && once && std::ranges::none_of(mark.numbers, follows) && !follows(mark.style.opacity)) {
                continue;
            }
            for (std::size_t robot = 0; robot < (once ? 1 : clip.robots); ++robot) {
                add_mark(mark, clip, robot);
            }
        }
    }

    void add_robots(const Clip& clip, std::size_t hue) {
        const std::string_view colour = palette.at(first_hue + hue % trail_hues);
        for (std::size_t robot = 0; drawing_->robots && robot < clip.robots; ++robot) {
            std::string trail;
            for (std::size_t frame = 0; frame < clip.frames; ++frame) {
                trail += coordinates(position(clip, frame, robot));
            }
            const Point end = position(clip, clip.frames - 1, robot);
            const double radius = clip.value(drawing_->robots->radius, clip.frames - 1, robot);
            add(R"(<polyline points="{}" fill="none" stroke="{}" stroke-opacity="0.7"/>)", trail, colour);
            add(R"(<circle cx="{:.2f}" cy="{:.2f}" r="{:.2f}" fill="{}"/>)", x(end), y(end), radius * scale_, colour);
            add(R"(<polyline points="{}{}" stroke="white" stroke-width="1.5"/>)", coordinates(end),
                coordinates(from_robot({radius, 0}, clip, robot)));
        }
    }

    std::string finish() {
        add_axes();
        const Point size = view_.size() * scale_ + Point{margin, margin} * 1.5;
        return fmt::format(R"({0}
<svg xmlns="http://www.w3.org/2000/svg" width="{1:.0f}" height="{2:.0f}" viewBox="0 0 {1:.0f} {2:.0f}" font-family="sans-serif" font-size="12" stroke-linejoin="round" stroke-linecap="round">
<rect width="100%" height="100%" fill="white"/>
{3}</svg>
)",
                           signature, size.x, size.y, body_);
    }

private:
    template <class... Values>
    void add(fmt::format_string<Values...> format, Values&&... values) {
        body_ += fmt::format(format, std::forward<Values>(values)...) + '\n';
    }

    [[nodiscard]] double x(Point point) const { return margin + (point.x - view_.low.x) * scale_; }
    [[nodiscard]] double y(Point point) const { return margin / 2 + (view_.high.y - point.y) * scale_; }
    [[nodiscard]] std::string coordinates(Point point) const {
        return fmt::format("{:.2f},{:.2f} ", x(point), y(point));
    }

    [[nodiscard]] Point position(const Clip& clip, std::size_t frame, std::size_t robot) const {
        const std::optional<Drawing::Robots>& robots = drawing_->robots;
        return robots ? Point{clip.value(robots->x, frame, robot), clip.value(robots->y, frame, robot)} : Point{};
    }

    [[nodiscard]] Point from_robot(Point point, const Clip& clip, std::size_t robot) const {
        const double heading = drawing_->robots ? clip.value(drawing_->robots->heading, clip.frames - 1, robot) : 0;
        const Point ahead{std::cos(heading), std::sin(heading)};
        return position(clip, clip.frames - 1, robot) + ahead * point.x + Point{-ahead.y, ahead.x} * point.y;
    }

    void add_mark(const Mark& mark, const Clip& clip, std::size_t robot) {
        std::vector<double> numbers;
        for (const Quantity& number : mark.numbers) {
            numbers.push_back(clip.value(number, clip.frames - 1, robot));
        }
        const double opacity = clip.value(mark.style.opacity, clip.frames - 1, robot);
        if (!(opacity > 0) || !std::ranges::all_of(numbers, [](double number) { return std::isfinite(number); })) {
            return;
        }
        const auto point = [&](std::size_t index) {
            const Point given{numbers[index], numbers[index + 1]};
            return mark.style.anchor == Anchor::on_robot ? from_robot(given, clip, robot) : given;
        };
        const std::string_view colour = palette.at(static_cast<std::size_t>(mark.style.colour));
        const std::string paint =
            mark.style.filled
                ? fmt::format(R"(fill="{}" opacity="{:.2g}")", colour, opacity)
                : fmt::format(R"(fill="none" stroke="{}" stroke-width="1.5" opacity="{:.2g}")", colour, opacity);
        if (mark.shape == Mark::Shape::circle) {
            add(R"(<circle cx="{:.2f}" cy="{:.2f}" r="{:.2f}" {}/>)", x(point(0)), y(point(0)),
                std::abs(numbers[2]) * scale_, paint);
        } else if (mark.shape == Mark::Shape::label) {
            add(R"(<text x="{:.2f}" y="{:.2f}" dy="4" text-anchor="middle" fill="{}" opacity="{:.2g}">{}</text>)",
                x(point(0)), y(point(0)), colour, opacity, escape_markup(mark.text));
        } else if (mark.shape == Mark::Shape::grid) {
            add_grid(numbers, colour, opacity);
        } else if (mark.shape != Mark::Shape::link) {
            std::string corners;
            for (std::size_t index = 0; index + 1 < numbers.size(); index += 2) {
                corners += coordinates(point(index));
            }
            add(R"(<polygon points="{}" {}/>)", corners, paint);
        } else if (numbers[0] >= 0 && numbers[0] < static_cast<double>(clip.robots)) {
            const Point partner = position(clip, clip.frames - 1, static_cast<std::size_t>(numbers[0]));
            add(R"(<polyline points="{}{}" {}/>)", coordinates(position(clip, clip.frames - 1, robot)),
                coordinates(partner), paint);
        }
    }

    void add_grid(std::span<const double> numbers, std::string_view colour, double opacity) {
        const std::span<const double> cells = numbers.subspan(5);
        const auto columns = static_cast<std::size_t>(numbers[4]);
        const Point size{(numbers[2] - numbers[0]) / numbers[4],
                         (numbers[3] - numbers[1]) * numbers[4] / static_cast<double>(cells.size())};
        for (std::size_t cell = 0; cell < cells.size(); ++cell) {
            const std::size_t line = cell / columns;
            const Point top_left{numbers[0] + size.x * static_cast<double>(cell % columns),
                                 numbers[1] + size.y * static_cast<double>(line + 1)};
            if (cells[cell] > 0) {
                add(R"(<rect x="{:.2f}" y="{:.2f}" width="{:.2f}" height="{:.2f}" fill="{}" opacity="{:.2g}"/>)",
                    x(top_left), y(top_left), size.x * scale_, size.y * scale_, colour,
                    opacity * std::min(cells[cell], 1.0));
            }
        }
    }

    void add_axes() {
        const double step = tick_step(longest_side / scale_ / 10);
        const Point corner = view_.low;
        for (int tick = static_cast<int>(std::ceil(corner.x / step)); tick * step <= view_.high.x; ++tick) {
            add(R"(<path d="M{0:.1f} {1:.1f}v4" stroke="gray"/><text x="{0:.1f}" y="{1:.1f}" dy="17" text-anchor="middle">{2:g}</text>)",
                x({tick * step, 0}), y(corner), tick * step);
        }
        for (int tick = static_cast<int>(std::ceil(corner.y / step)); tick * step <= view_.high.y; ++tick) {
            add(R"(<path d="M{0} {1:.1f}h-4" stroke="gray"/><text x="{0}" y="{1:.1f}" dx="-7" dy="4" text-anchor="end">{2:g}</text>)",
                margin, y({0, tick * step}), tick * step);
        }
        const std::string unit = drawing_->unit.empty() ? "" : escape_markup(" (" + drawing_->unit + ")");
        add(R"(<text x="{:.1f}" y="{:.1f}" dy="36" text-anchor="middle">x{}</text>)", x(view_.centre()), y(corner),
            unit);
        add(R"svg(<text transform="translate(12 {:.1f}) rotate(-90)" text-anchor="middle">y{}</text>)svg",
            y(view_.centre()), unit);
    }

    const Drawing* drawing_;
    Box view_;
    double scale_;
    std::string body_;
};

void write_svg(const std::filesystem::path& path, const Experiment& experiment, const Lineup& lineup,
               std::size_t trials, std::size_t steps) {
    constexpr std::size_t most_values = 1'500'000;
    Drawing drawing = drawing_of(experiment);
    if (!drawing.view) {
        throw InputError(fmt::format("{} draws nothing", experiment.task->entry().title()));
    }
    require_replaceable(path, signature, "a picture by brood");
    std::vector<Replay> replays;
    Box view = *drawing.view;
    for (const Seed trial : experiment.trials_for("test", 0, trials)) {
        replays.push_back(record(experiment, lineup, trial, {.steps = steps, .values = most_values}));
        view = view.with(replays.back().drawing.view.value_or(view));
    }
    Picture picture(drawing, view);
    for (std::size_t number = 0; Replay & replay : replays) {
        drawing = std::move(replay.drawing);
        picture.add_marks(replay.clip, number == 0 || experiment.parameters.need_rebuilding());
        picture.add_robots(replay.clip, number++);
    }
    OutputFile file = OutputFile::replace(path);
    file.write(picture.finish());
    file.flush();
}

}  // namespace

void write_start_svg(const std::filesystem::path& path, const Experiment& experiment) {
    Random random{Seed{experiment.seed}};  // NOLINT(misc-const-correctness): draw changes it.
    write_svg(path, experiment, experiment.draw(random), 1, 0);
}

void write_trajectory_svg(const std::filesystem::path& path, const Experiment& experiment, const Lineup& lineup) {
    constexpr std::size_t most_trials = 4;
    const std::size_t trials = experiment.blueprint.robots > 1 || !drawing_of(experiment).robots
                                   ? 1
                                   : std::min(experiment.test_trials, most_trials);
    write_svg(path, experiment, lineup, trials, experiment.length.steps);
}

}  // namespace brood
