#include <brood/arena/scene.hpp>
#include <brood/behaviour.hpp>
#include <brood/c_code.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace brood {
namespace {

/// Gentle enough not to overshoot with lagging motors.
constexpr double sharpest_turn = 0.5;

}  // namespace

Repertoire::Repertoire(Setup& setup, const Children& parameter) : outputs_(setup.outputs()) {
    if (outputs_.count < 2 || std::ranges::any_of(setup.all<Scene>(), &Scene::is_steered)) {
        throw InputError("behaviours need a robot with two wheels that are not steered", setup.origin());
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

void Repertoire::prepare_in_c(CCode& code) const {
    for (const Row output : outputs_.each()) {
        code.add("{} = 0;", output);
    }
    for (std::size_t index = 0; index < behaviours_.size(); ++index) {
        code.add("{} = 0;", doing_[index]);
        behaviours_[index]->step_in_c(code);
    }
}

void Repertoire::act_in_c(CCode& code, std::size_t chosen, Knobs knobs) const {
    code.add("{} = 1; /* {} */\nif (begins) {{", doing_[chosen], names_[chosen]);
    behaviours_[chosen]->begin_in_c(code);
    code.add("}}");
    behaviours_[chosen]->act_in_c(code, knobs);
}

void steer_in_c(CCode& code, Rows wheels) {
    code.add(R"(const float size = hypotf(x, y);
const float ahead = size > 0 ? x / size : 1;
const float left = size > 0 ? y / size : 0;
const float turn = {} * (ahead >= 0 ? left : copysignf(1, left + 0.0f));
const float forward = fminf(fmaxf(ahead, 0), 1 - fabsf(turn));
{} = forward - turn;
{} = forward + turn;)",
             sharpest_turn, wheels[0], wheels[1]);
}

void steer(Column robot, Rows wheels, Point towards, double speed) {
    const double size = length(towards);
    const Point unit = size > 0 ? towards * (1 / size) : Point{1, 0};
    const double turn = sharpest_turn * (unit.x >= 0 ? unit.y : std::copysign(1, unit.y + 0.0));
    const double forward = std::min(speed * std::max(unit.x, 0.0), 1 - std::abs(turn));
    robot[wheels[0]] = static_cast<float>(forward - turn);
    robot[wheels[1]] = static_cast<float>(forward + turn);
}

}  // namespace brood
