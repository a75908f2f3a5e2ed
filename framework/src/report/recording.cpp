#include "report/recording.hpp"

#include "system/interrupt.hpp"

#include <algorithm>
#include <array>
#include <limits>

namespace brood {
namespace {

using Channels = std::map<std::size_t, Channel>;

void follow(const Quantity& quantity, std::size_t robots, Channels& channels, bool exact = false) {
    if (quantity.row) {
        Channel& channel = channels[quantity.row->index];
        channel.robots = std::max(channel.robots, robots);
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
Channels everything(const Drawing& drawing, const Blueprint& blueprint) {
    Channels channels = essentials(drawing, blueprint.robots);
    for (const Mark& mark : drawing.marks) {
        follow(mark, blueprint.robots, channels);
    }
    for (const std::vector<Row>* rows : {&blueprint.wiring.sources, &blueprint.wiring.actions}) {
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

void keep_frame(Clip& clip, const Batch& batch) {
    for (auto& [row, channel] : clip.channels) {
        channel.values.insert(channel.values.end(), batch[Row{row}], batch[Row{row}] + channel.robots);
    }
    ++clip.frames;
}

std::vector<const Stage*> stages_of(const Experiment& experiment) {
    std::vector<const Stage*> stages{experiment.task.get(), experiment.controller.get(), experiment.fitness.get(),
                                     experiment.learner.get()};
    std::erase(stages, nullptr);
    return stages;
}

}  // namespace

Drawing drawing_of(const Experiment& experiment) {
    Drawing drawing;
    for (const Stage* stage : stages_of(experiment)) {
        call(*stage, &Stage::draw, drawing);
    }
    if (experiment.learner) {
        drawing.link(experiment.assessment->self.teacher,
                     {.colour = Colour::red, .layer = "exchanges", .essential = true});
    }
    return drawing;
}

double Clip::value(const Quantity& quantity, std::size_t frame, std::size_t robot) const {
    if (!quantity.row) {
        return quantity.offset;
    }
    const auto found = channels.find(quantity.row->index);
    if (found == channels.end() || robot >= found->second.robots) {
        return std::numeric_limits<double>::quiet_NaN();
    }
    return quantity.offset + quantity.scale * found->second.values[frame * found->second.robots + robot];
}

Clip record(const Experiment& experiment, const Drawing& drawing, const Genome& genome, Seed trial,
            Allowance allowance) {
    EpisodeRunner runner(experiment);
    runner.batch().want_everything();
    runner.start(std::array{Episode{.genome = &genome, .trial = trial, .figures = nullptr}});
    allowance.steps = std::min(allowance.steps, experiment.length.steps);
    return record(experiment, drawing, runner, allowance);
}

Clip record(const Experiment& experiment, const Drawing& drawing, EpisodeRunner& runner, Allowance allowance) {
    // With more steps than this between frames, motion is too jerky to be worth the detail.
    constexpr std::size_t longest_detailed_stride = 3;
    const Blueprint& blueprint = experiment.blueprint;
    const std::size_t steps = allowance.steps;
    Clip clip{.robots = blueprint.robots, .channels = everything(drawing, blueprint)};
    const Channels fewer = essentials(drawing, blueprint.robots);
    const std::size_t plain_stride = stride_for(fewer, steps, allowance.values);
    if (drawing.robots &&
        stride_for(clip.channels, steps, allowance.values) > std::max(longest_detailed_stride, plain_stride)) {
        clip.channels = fewer;
    }
    clip.stride = stride_for(clip.channels, steps, allowance.values);
    for (auto& [row, channel] : clip.channels) {
        channel.values.reserve((steps / clip.stride + 1) * channel.robots);
    }

    runner.batch().want_everything();
    bool ended = false;
    for (std::size_t step = 0; step < steps && !ended; ++step) {
        if (stop_overdue()) {
            throw Interrupted();
        }
        runner.step();
        ended = runner.has_ended(0);
        if (step % clip.stride == 0) {
            // Inputs that are expressions are otherwise a step behind the signals.
            blueprint.wiring.feed(runner.batch());
            keep_frame(clip, runner.batch());
        }
    }
    if (clip.frames == 0) {
        keep_frame(clip, runner.batch());
    }
    clip.cut_short = !ended && steps < experiment.length.steps;

    Figures figures{.inputs = blueprint.wiring.input_names, .outputs = blueprint.wiring.output_names};
    for (const Stage* stage : stages_of(experiment)) {
        call(*stage, &Stage::illustrate, figures, Column(runner.batch(), 0));
    }
    clip.charts = std::move(figures.charts);
    return clip;
}

std::string listing_of(const Experiment& experiment, const Genome& genome) {
    std::string text;
    for (const Chart& chart : record(experiment, {}, genome, Seed(), {.steps = 0, .values = 0}).charts) {
        if (const auto* listing = std::get_if<Listing>(&chart)) {
            text += listing->text;
        }
    }
    return text;
}

}  // namespace brood
