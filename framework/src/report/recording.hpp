#pragma once

#include "run/episodes.hpp"

#include <brood/drawing.hpp>

#include <cstddef>
#include <map>
#include <vector>

namespace brood {

/// What the components of an experiment want drawn.
Drawing drawing_of(const Experiment& experiment);

/// One row through an episode: frame by frame, and robot by robot in each.
struct Channel {
    std::size_t robots = 1;
    bool exact = false;  ///< Whether it must be stored without rounding.
    std::vector<float> values{};
};

/// An episode as it can be replayed. Frame f is the state after step f * stride, as a trace numbers steps.
struct Clip {
    std::size_t robots = 1;
    std::size_t frames = 0;
    std::size_t stride = 1;
    bool cut_short = false;
    std::map<std::size_t, Channel> channels{};  ///< By row.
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
Clip record(const Experiment& experiment, const Drawing& drawing, EpisodeRunner& runner, Allowance allowance);

Clip record(const Experiment& experiment, const Drawing& drawing, const Genome& genome, Seed trial,
            Allowance allowance);

/// The text of all the listings that the components give for a genome.
std::string listing_of(const Experiment& experiment, const Genome& genome);

}  // namespace brood
