#pragma once

#include <brood/component.hpp>

namespace brood {

/// Each step, reads the rows `setup.inputs()` and writes values from -1 to 1 to the rows `setup.outputs()`.
/// What it asks for with `setup.genes()` evolves.
class Controller : public Stage {
public:
    static constexpr Texts inputs{
        .name = "inputs", .help = "Signals, or expressions of them, to feed in. Unset: all that the robot senses."};

    static constexpr Reals weights{
        .name = "weights",
        .range = {-1e30, 1e30},
        .help =
            "A value for each gene, in the order that `brood check` lists. `brood eval` scores them, and a run starts "
            "from them."};

    static constexpr Texts drives{
        .name = "drives",
        .help = "The actions that it gives, such as motor or motor_0. The others stay 0. Unset: all."};
    static constexpr Text from_run{
        .name = "from",
        .help = "The folder of an earlier run, whose controller and champion take the place of this table."};
    static constexpr Name part_name{.help = "What it is called as a part of another controller."};
    static constexpr Kind kind{.name = "controller",
                               .summary = "Turns observations into actions.",
                               .shared = parameters<part_name, inputs, drives, weights, from_run>};

    /// Writes its step for `brood export --format c`. One that does not cannot be exported.
    virtual void step_in_c(CCode& code) const;
};

}  // namespace brood
