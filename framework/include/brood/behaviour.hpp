#pragma once

#include <brood/arena/geometry.hpp>
#include <brood/component.hpp>
#include <brood/slots.hpp>

#include <memory>
#include <span>
#include <string>
#include <vector>

namespace brood {

/// A number that evolution tunes afresh for each use of a module in a state machine.
struct Knob {
    std::string_view name;  ///< Its flag in a machine's text: letters only.
    Slot values;
};

/// The value of each of a module's knobs.
using Knobs = std::span<const float>;

/// A hand-written part that a controller can choose.
class Module : public Stage {
public:
    static constexpr Name name{.help = "What it is called in signals and reports. Unset: its type."};

    /// Runs for all robots before any of them uses the module, which can keep its memory up to date here.
    void step(Batch& /*batch*/) const override {}

    [[nodiscard]] virtual std::vector<Knob> knobs() const { return {}; }

    /// What the robot would need for it, such as "a light sensor". Empty if it has all.
    [[nodiscard]] virtual std::string_view lacks() const { return {}; }

    /// For `brood export --format c`, as are the other methods with this ending.
    virtual void step_in_c(CCode& /*code*/) const {}
};

/// A skill.
class Behaviour : public Module {
public:
    static constexpr Kind kind{
        .name = "behaviour", .summary = "A hand-written skill for a controller to choose.", .shared = parameters<name>};

    /// The robot has just chosen it.
    virtual void begin(Column /*robot*/) const {}

    /// Writes the rows `setup.outputs()`, which are all 0 beforehand. The first two are the left and right wheel.
    virtual void act(Column robot, Knobs knobs) const = 0;

    virtual void begin_in_c(CCode& /*code*/) const {}
    virtual void act_in_c(CCode& code, Knobs knobs) const;
};

/// When a state machine moves on.
class Condition : public Module {
public:
    static constexpr Kind kind{
        .name = "condition", .summary = "When a state machine moves on.", .shared = parameters<name>};

    /// That it does so in this step.
    [[nodiscard]] virtual float chance(Column robot, Knobs knobs) const = 0;

    /// Gives an expression.
    virtual std::string chance_in_c(CCode& code, Knobs knobs) const;
};

/// The behaviours of a controller.
class Repertoire {
public:
    static constexpr Signal doing{.name = "doing_NAME", .help = "For each behaviour: 1 while it is chosen, else 0."};

    Repertoire(Setup& setup, const Children& parameter);

    [[nodiscard]] std::size_t size() const { return behaviours_.size(); }
    [[nodiscard]] const std::vector<std::string>& names() const { return names_; }
    [[nodiscard]] const Behaviour& operator[](std::size_t index) const { return *behaviours_[index]; }

    void reset(Batch& batch) const;

    /// Call it in each step, and then `act` for each robot.
    void prepare(Batch& batch) const;
    void act(Column robot, std::size_t chosen, Knobs knobs, bool begins) const;

    void prepare_in_c(CCode& code) const;

    /// The code must have a variable `begins`.
    void act_in_c(CCode& code, std::size_t chosen, Knobs knobs) const;

private:
    Rows outputs_;
    std::vector<std::unique_ptr<Behaviour>> behaviours_;
    std::vector<Row> doing_;
    std::vector<std::string> names_;
};

/// Sets the wheels to turn towards a direction in the robot's frame, and to drive at `speed` once it is ahead.
void steer(Column robot, Rows wheels, Point towards, double speed = 1);

/// The same at full speed, towards the variables `x` and `y`.
void steer_in_c(CCode& code, Rows wheels);

}  // namespace brood
