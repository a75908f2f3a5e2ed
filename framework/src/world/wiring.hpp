#pragma once

#include <brood/batch.hpp>
#include <brood/controller.hpp>
#include <brood/drawing.hpp>
#include <brood/expression.hpp>
#include <memory>

#include <optional>
#include <string>
#include <vector>

namespace brood {

/// What lies between the signals and a controller. `Setup::inputs` and `Setup::outputs` fill it in.
struct Wiring {
    /// What the controller may drive, if that is not the robot's actions.
    std::vector<Row> choices{};
    std::vector<std::string> choice_names{};

    std::optional<Row> members{};  ///< If set, only the robots with a 1 here obey.

    std::vector<Expression> expressions{};
    std::vector<Row> sources{};  ///< Copied into `inputs`, unless they are consecutive and are those rows.
    std::optional<Rows> inputs{};
    std::vector<std::string> input_names{};

    std::optional<Rows> outputs{};
    std::vector<Row> actions{};
    std::vector<std::string> output_names{};

    /// Before the controller's step.
    void feed(Batch& batch) const;

    /// After it.
    void deliver(Batch& batch) const;

    void feed_in_c(CCode& code) const;
    void deliver_in_c(CCode& code) const;
};

/// What `controller.drives` calls an output that goes nowhere.
inline constexpr std::string_view no_action = "none";

/// Builds a controller, wires it up whether or not it asks for that, and guards its outputs.
std::unique_ptr<Controller> make_controller(Setup& table);

/// Adds its charts, with its name before their titles if it has one.
void illustrate_controller(const Controller& controller, const Wiring& wiring, const std::string& name, Column robot,
                           std::vector<Chart>& charts);

}  // namespace brood
