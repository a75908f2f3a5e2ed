#include "report/recording.hpp"

#include "system/interrupt.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>

namespace brood {
namespace {

using Channels = std::map<std::size_t, Channel>;

void follow(const Quantity& quantity, std::size_t robots, Channels& channels, bool exact = false) {
    if (const std::optional<std::size_t> key = channel_of(quantity)) {
        Channel& channel = channels[*key];
        channel.array = quantity.array;
        channel.robots = std::max(channel.robots, quantity.row ? robots : quantity.array.size);
        channel.exact = channel.exact || exact;
    }
}

void follow(const Mark& mark, std::size_t all_robots, Channels& channels) {
    const std::size_t robots = mark.style.anchor == Anchor::world ? 1 : all_robots;
    for (const Quantity& number : mark.numbers) {
        follow(number, robots, channels, mark.shape == Mark::Shape::link);
    }
    follow(mark.style.opacity, robots, channels);
}

/// The robots' poses, all that is drawn once, and what is marked as essential.
Channels essentials(const Drawing& drawing, std::size_t robots) {
    Channels channels;
    if (drawing.robots) {
        follow(drawing.robots->x, robots, channels, true);
        follow(drawing.robots->y, robots, channels, true);
        follow(drawing.robots->heading, robots, channels);
        follow(drawing.robots->radius, robots, channels);
    }
    for (const Mark& mark : drawing.marks) {
        if (mark.style.anchor == Anchor::world || mark.style.essential) {
            follow(mark, robots, channels);
        }
    }
    return channels;
}

/// Those, all that is drawn for each robot, and the controller's inputs and outputs.
Channels everything(const Drawing& drawing, const Blueprint& blueprint, const Wiring& wiring) {
    Channels channels = essentials(drawing, blueprint.robots);
    for (const Mark& mark : drawing.marks) {
        follow(mark, blueprint.robots, channels);
    }
    for (const std::vector<Row>* rows : {&wiring.sources, &wiring.actions}) {
        for (const Row row : *rows) {
            follow(row, blueprint.robots, channels);
        }
    }
    return channels;
}

std::size_t stride_for(const Channels& channels, std::size_t steps, std::size_t most_values) {
    constexpr std::size_t most_frames = 4000;
    std::size_t per_frame = 1;
    for (const auto& [row, channel] : channels) {
        per_frame += channel.robots;
    }
    const std::size_t frames = std::clamp<std::size_t>(most_values / per_frame, 2, most_frames);
    return std::max<std::size_t>((steps + frames - 1) / frames, 1);
}

void keep_frame(Clip& clip, Batch& batch) {
    for (auto& [row, channel] : clip.channels) {
        const float* values = channel.array.size > 0 ? batch.in_world(channel.array, 0).data() : batch[Row{row}];
        channel.values.insert(channel.values.end(), values, values + channel.robots);
    }
    ++clip.frames;
}

/// All but the controllers.
std::vector<const Stage*> stages_of(const Experiment& experiment) {
    std::vector<const Stage*> stages{experiment.task.get(), experiment.learner.get()};
    for (const Team& team : experiment.teams) {
        stages.push_back(team.fitness.get());
    }
    std::erase(stages, nullptr);
    return stages;
}

std::vector<Chart> charts_of(const Experiment& experiment, Batch& batch) {
    Figures figures{.inputs = experiment.lead().wiring.input_names, .outputs = experiment.lead().wiring.output_names};
    for (const Team& team : experiment.teams) {
        illustrate_controller(*team.controller, team.wiring, team.name, Column(batch, team.first), figures.charts);
    }
    for (const Stage* stage : stages_of(experiment)) {
        call(*stage, &Stage::illustrate, figures, Column(batch, 0));
    }
    return figures.charts;
}

/// Adds the first robot's point to each of the config's plots over steps.
void extend_plots(const Experiment& experiment, Batch& batch, std::vector<Series>& charts) {
    charts.resize(experiment.plots.size());
    for (std::size_t index = 0; index < charts.size(); ++index) {
        std::vector<double> values;
        for (const Expression& expression : experiment.plots[index].expressions) {
            expression.evaluate(batch);
            values.push_back(batch[expression.result()][experiment.lead().first]);
        }
        experiment.plots[index].extend(charts[index], values);
    }
}

void widen_view(Replay& replay) {
    auto& view = replay.drawing.view;
    const auto& robots = replay.drawing.robots;
    if (!view || !robots) {
        return;
    }
    const double margin = length(view->size()) / 50;
    for (std::size_t frame = 0; frame < replay.clip.frames; ++frame) {
        for (std::size_t robot = 0; robot < replay.clip.robots; ++robot) {
            const Point place{replay.clip.value(robots->x, frame, robot), replay.clip.value(robots->y, frame, robot)};
            if (std::isfinite(place.x + place.y) && distance(place, *view) > 0) {
                view = view->with(Box{place, place}.grown(margin));
                replay.has_wider_view = true;
            }
        }
    }
}

}  // namespace

Drawing drawing_of(const Experiment& experiment) {
    Drawing drawing;
    for (const Stage* stage : stages_of(experiment)) {
        call(*stage, &Stage::draw, drawing);
    }
    for (const Team& team : experiment.teams) {
        call(*team.controller, &Stage::draw, drawing);
    }
    if (experiment.team_numbers && drawing.robots) {
        Quantity halo = drawing.robots->radius;
        halo.scale *= 1.4;
        drawing.circle(0, 0, halo,
                       {.colour = Colour::red,
                        .filled = true,
                        .opacity = *experiment.team_numbers,
                        .anchor = Anchor::on_robot,
                        .layer = "other teams",
                        .essential = true});
    }
    if (experiment.learner) {
        drawing.link(experiment.assessment->self.teacher,
                     {.colour = Colour::red, .layer = "exchanges", .essential = true});
    }
    return drawing;
}

std::optional<std::size_t> channel_of(const Quantity& quantity) {
    constexpr std::size_t first_array = std::size_t{1} << 40U;
    if (quantity.row) {
        return quantity.row->index;
    }
    return quantity.array.size > 0 ? std::optional(first_array + quantity.array.offset) : std::nullopt;
}

double Clip::value(const Quantity& quantity, std::size_t frame, std::size_t robot) const {
    const std::optional<std::size_t> key = channel_of(quantity);
    if (!key) {
        return quantity.offset;
    }
    robot = quantity.row ? robot : quantity.element;
    const auto found = channels.find(*key);
    if (found == channels.end() || robot >= found->second.robots) {
        return std::numeric_limits<double>::quiet_NaN();
    }
    return quantity.offset + quantity.scale * found->second.values[frame * found->second.robots + robot];
}

Replay record(const Experiment& experiment, const Lineup& lineup, Seed trial, Allowance allowance) {
    EpisodeRunner runner(experiment);
    runner.batch().want_everything();
    runner.start(lineup, trial);
    allowance.steps = std::min(allowance.steps, experiment.length.steps);
    Replay replay{.drawing = drawing_of(runner.experiment()), .clip = {}};
    replay.clip = record(replay.drawing, runner, allowance);
    // An episode that ended early has room for more of its frames.
    if (replay.clip.stride > 1 && replay.clip.steps < allowance.steps * 3 / 4) {
        runner.start(lineup, trial);
        replay.clip = record(replay.drawing, runner, {replay.clip.steps, allowance.values});
    }
    widen_view(replay);
    return replay;
}

Clip record(const Drawing& drawing, EpisodeRunner& runner, Allowance allowance) {
    // With more steps than this between frames, motion is too jerky to be worth the detail.
    constexpr std::size_t longest_detailed_stride = 3;
    const Experiment& experiment = runner.experiment();
    const Blueprint& blueprint = experiment.blueprint;
    const std::size_t steps = allowance.steps;
    Clip clip{.robots = blueprint.robots, .channels = everything(drawing, blueprint, experiment.lead().wiring)};
    const Channels fewer = essentials(drawing, blueprint.robots);
    const std::size_t plain_stride = stride_for(fewer, steps, allowance.values);
    if (drawing.robots &&
        stride_for(clip.channels, steps, allowance.values) > std::max(longest_detailed_stride, plain_stride)) {
        clip.channels = fewer;
    }
    clip.stride = stride_for(clip.channels, steps, allowance.values);
    for (auto& [row, channel] : clip.channels) {
        channel.values.reserve((steps / clip.stride + 2) * channel.robots);
    }

    runner.batch().want_everything();
    std::vector<Series> plots;
    bool ended = false;
    for (std::size_t step = 0; step < steps && !ended; ++step) {
        if (stop_overdue()) {
            throw Interrupted();
        }
        runner.step();
        ended = runner.has_ended(0);
        clip.steps = step + 1;
        if (step % clip.stride == 0 || ended || clip.steps == steps) {
            // Inputs that are expressions are otherwise a step behind the signals.
            experiment.lead().wiring.feed(runner.batch());
            extend_plots(experiment, runner.batch(), plots);
            keep_frame(clip, runner.batch());
        }
    }
    if (clip.frames == 0) {
        keep_frame(clip, runner.batch());
    }
    clip.cut_short = !ended && steps < experiment.length.steps;

    std::ranges::copy_if(plots, std::back_inserter(clip.charts),
                         [](const Series& plot) { return !plot.lines.empty(); });
    std::ranges::move(charts_of(experiment, runner.batch()), std::back_inserter(clip.charts));
    return clip;
}

std::string listing_of(const Experiment& experiment, const Lineup& lineup, std::string_view format) {
    // A controller is listed as it is born. A task without one lists what came of its first test trial.
    const bool has_controller = !experiment.lead().wiring.actions.empty();
    const Allowance allowance{.steps = has_controller ? 0 : experiment.length.steps, .values = 0};
    std::vector<Listing> listings;
    for (const Chart& chart :
         record(experiment, lineup, experiment.trials_for("test", 0, 1).front(), allowance).clip.charts) {
        if (const auto* listing = std::get_if<Listing>(&chart); listing != nullptr && listing->format == format) {
            listings.push_back(*listing);
        }
    }
    std::string text;
    for (const Listing& listing : listings) {
        text += (listings.size() > 1 && format == "text" ? "# " + listing.title + "\n" : "") + listing.text;
    }
    return text;
}

}  // namespace brood
