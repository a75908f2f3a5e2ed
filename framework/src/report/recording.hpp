#pragma once

#include "run/episodes.hpp"

#include <brood/drawing.hpp>

#include <cstddef>
#include <map>
#include <vector>

namespace brood {

/// What the components of an experiment want drawn.
Drawing drawing_of(const Experiment& experiment);

/// What a quantity follows, if anything: a row, or an array, which gets a number beyond those of all rows.
std::optional<std::size_t> channel_of(const Quantity& quantity);

/// One row through an episode: frame by frame, and robot by robot in each.
struct Channel {
    std::size_t robots = 1;
    bool exact = false;         ///< Whether it must be stored without rounding.
    WorldArray<float> array{};  ///< If it is of one, whose elements then stand for the robots.
    std::vector<float> values{};
};

/// An episode as it can be replayed. Frame f is the state after step f * stride, as a trace numbers steps.
/// The last frame is always of the last step.
struct Clip {
    std::size_t robots = 1;
    std::size_t frames = 0;
    std::size_t stride = 1;
    std::size_t steps = 0;
    bool cut_short = false;
    std::map<std::size_t, Channel> channels{};  ///< By `channel_of`.
    std::vector<Chart> charts{};

    /// NaN if its row was left out.
    [[nodiscard]] double value(const Quantity& quantity, std::size_t frame, std::size_t robot) const;
};

struct Allowance {
    std::size_t steps;  ///< To simulate at most; with 0, the one frame is the start.
    std::size_t
        values;  ///< To keep at most. Frames are skipped to fit, after dropping all but poses if that helps enough.
};

/// Records an episode from wherever the runner is in it.
Clip record(const Drawing& drawing, EpisodeRunner& runner, Allowance allowance);

/// An episode from its start, with the drawing of the world that its parameters gave it.
struct Replay {
    Drawing drawing;
    Clip clip;
    bool has_wider_view = false;  ///< Than the task asked for, because a robot went beyond that.
};

Replay record(const Experiment& experiment, const Lineup& lineup, Seed trial, Allowance allowance);

/// The text of all the listings of one format that the components give.
std::string listing_of(const Experiment& experiment, const Lineup& lineup, std::string_view format = "text");

}  // namespace brood
