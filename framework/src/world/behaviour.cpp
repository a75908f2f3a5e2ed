#include <brood/behaviour.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace brood {

Repertoire::Repertoire(Setup& setup, const Children& parameter) : outputs_(setup.outputs()) {
    if (outputs_.count < 2) {
        throw InputError("behaviours need a robot with two wheels", setup.origin());
    }
    for (Setup& table : setup.children(parameter)) {
        behaviours_.push_back(table.make<Behaviour>());
        doing_.push_back(table.provide(doing));
        names_.push_back(table.name());
    }
    if (behaviours_.empty()) {
        throw InputError(fmt::format("{}.{} is empty", setup.name(), parameter.name), setup.origin(parameter), {},
                         "See `brood list behaviour`.");
    }
}

void Repertoire::reset(Batch& batch) const {
    for (const std::unique_ptr<Behaviour>& behaviour : behaviours_) {
        call(*behaviour, &Stage::reset, batch);
    }
}

void Repertoire::prepare(Batch& batch) const {
    std::fill_n(batch[outputs_[0]], outputs_.count * batch.stride(), 0.0F);
    for (std::size_t index = 0; index < behaviours_.size(); ++index) {
        std::fill_n(batch[doing_[index]], batch.width(), 0.0F);
        call(*behaviours_[index], &Stage::step, batch);
    }
}

void Repertoire::act(Column robot, std::size_t chosen, Knobs knobs, bool begins) const {
    robot[doing_[chosen]] = 1;
    if (begins) {
        call(*behaviours_[chosen], &Behaviour::begin, robot);
    }
    call(*behaviours_[chosen], &Behaviour::act, robot, knobs);
}

void steer(Column robot, Rows wheels, Point towards, double speed) {
    // Gentle enough not to overshoot with lagging motors.
    constexpr double sharpest_turn = 0.5;
    const double size = length(towards);
    const Point unit = size > 0 ? towards * (1 / size) : Point{1, 0};
    const double turn = sharpest_turn * (unit.x >= 0 ? unit.y : std::copysign(1, unit.y + 0.0));
    const double forward = std::min(speed * std::max(unit.x, 0.0), 1 - std::abs(turn));
    robot[wheels[0]] = static_cast<float>(forward - turn);
    robot[wheels[1]] = static_cast<float>(forward + turn);
}

}  // namespace brood
