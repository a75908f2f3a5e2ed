#include "report/online.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace brood {
namespace {

constexpr std::size_t robot_steps_of_a_glimpse = 60'000;
constexpr std::size_t least_steps = 10;
constexpr std::size_t most_path_points = 12'000;
constexpr std::size_t most_paths = 600;
constexpr std::size_t most_marks = 1500;
constexpr std::size_t bins = 20;

Point position(const Drawing::Robots& robots, Column robot) {
    const auto value = [&](const Quantity& number) {
        return number.offset + (number.row ? number.scale * robot[*number.row] : 0);
    };
    return {value(robots.x), value(robots.y)};
}

}  // namespace

Glimpse glimpse(const Experiment& experiment, const Drawing& drawing, Lifetime& lifetime, std::size_t values) {
    const std::size_t robots = experiment.blueprint.robots;
    const std::size_t first = lifetime.progress().steps;
    const std::size_t steps =
        std::min(experiment.scored_length.steps, std::max(robot_steps_of_a_glimpse / robots, least_steps));
    Glimpse result{.label = fmt::format("steps {} to {}", first, first + steps), .clip = {}, .trajectories = {}};
    if (drawing.robots && drawing.view) {
        result.trajectories = {.title = "Trajectories, " + result.label,
                               .view = *drawing.view,
                               .paths = std::vector<std::vector<Point>>(std::min(robots, most_paths)),
                               .marks_label = "learnt from another robot"};
        Paths& paths = *result.trajectories;
        const std::size_t stride = steps * paths.paths.size() / (most_path_points + 1) + 1;
        lifetime.runner().watch([&, stride](const Batch& /*batch*/) {
            Batch& batch = lifetime.runner().batch();
            for (std::size_t index = 0; index < paths.paths.size(); ++index) {
                const Column robot(batch, index);
                if (batch.step() % stride == 0) {
                    paths.paths[index].push_back(position(*drawing.robots, robot));
                }
                if (robot[experiment.assessment->self.teacher] >= 0 && paths.marks.size() < most_marks) {
                    paths.marks.push_back(position(*drawing.robots, robot));
                }
            }
        });
    }
    result.clip = record(drawing, lifetime.runner(), {.steps = steps, .values = values});
    result.clip.cut_short = false;
    lifetime.runner().watch({});
    return result;
}

HeatMap spread_chart(const Lifetime::Spread& spread, std::size_t gene) {
    const std::size_t samples = spread.values.size() / spread.robots;
    const auto [low, high] = std::ranges::minmax(spread.values);
    const double bin_width = high > low ? (high - low) / bins : 1;
    HeatMap map{.title = fmt::format("Values of gene {}", gene),
                .value_label = "share of robots",
                .values = std::vector<double>(bins * samples),
                .axis = "step",
                .axis_end = static_cast<double>(samples * spread.interval)};
    for (std::size_t row = 0; row < bins; ++row) {
        map.rows.push_back(fmt::format("{:.2f}", low + (static_cast<double>(bins - row) - 0.5) * bin_width));
    }
    for (std::size_t sample = 0; sample < samples; ++sample) {
        map.columns.push_back(std::to_string(sample * spread.interval));
        for (const double value : std::span(spread.values).subspan(sample * spread.robots, spread.robots)) {
            const std::size_t bin =
                std::min(static_cast<std::size_t>(std::max(0.0, (value - low) / bin_width)), bins - 1);
            map.values[(bins - 1 - bin) * samples + sample] += 1 / static_cast<double>(spread.robots);
        }
    }
    return map;
}

}  // namespace brood
