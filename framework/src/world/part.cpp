#include "world/blueprint.hpp"

#include <brood/c_code.hpp>
#include <brood/drawing.hpp>
#include <brood/part.hpp>
#include <brood/slots.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <utility>

namespace brood {
namespace {

template <class Capability>
Capability* offered_since(const Blueprint& blueprint, std::size_t first) {
    const auto fresh = std::span(blueprint.capabilities).subspan(first);
    const auto found = std::ranges::find(fresh, typeid(Capability), &Blueprint::Capability::type);
    return found == fresh.end() ? nullptr : static_cast<Capability*>(found->object);
}

/// Takes the genes that a part asked for out of the genome, unless they are to evolve.
void freeze_if_settled(const Setup& table, std::size_t first_block, std::size_t first_capability) {
    Blueprint& blueprint = table.blueprint();
    const HandWritten* written = offered_since<HandWritten>(blueprint, first_capability);
    const std::vector<double> weights = written != nullptr ? written->genome.genes : table[Controller::weights];
    const bool is_trained = std::ranges::count(blueprint.trained_parts, table.name()) > 0;
    if (weights.empty() && !is_trained) {
        return;
    }
    FrozenPart& part = blueprint.frozen.emplace_back();
    part.name = table.name();
    part.path = blueprint.prefix.substr(0, blueprint.prefix.size() - 1);
    part.team = blueprint.team.value_or(0);
    part.structure = offered_since<Structure>(blueprint, first_capability);
    for (const GeneBlock& block : std::span(blueprint.genes).subspan(first_block)) {
        std::ranges::copy(block.rows.each(), std::back_inserter(part.rows));
    }
    part.install(weights, table.origin(Controller::weights));
    blueprint.genes.resize(first_block);
    blueprint.forget_capabilities(first_capability);
}

}  // namespace

Part::Part(Setup table, const std::vector<std::string>& target_names, Rows targets) : name_(table.name()) {
    Blueprint& blueprint = table.blueprint();
    const std::size_t first_block = blueprint.genes.size();
    const std::size_t first_capability = blueprint.capabilities.size();
    Wiring outer = std::exchange(blueprint.wiring, {.choices = targets.each(), .choice_names = target_names});
    const std::string prefix = std::exchange(blueprint.prefix, blueprint.prefix + name_ + "_");

    controller_ = make_controller(table);
    freeze_if_settled(table, first_block, first_capability);

    blueprint.prefix = prefix;
    wiring_ = std::make_shared<Wiring>(std::exchange(blueprint.wiring, std::move(outer)));
}

const std::vector<Row>& Part::driven() const {
    return wiring_->actions;
}

void Part::reset(Batch& batch) const {
    call(*controller_, &Stage::reset, batch);
}

void Part::step(Batch& batch) const {
    wiring_->feed(batch);
    call(*controller_, &Stage::step, batch);
    wiring_->deliver(batch);
}

void Part::step_in_c(CCode& code) const {
    code.add("/* {} */", name_);
    wiring_->feed_in_c(code);
    controller_->step_in_c(code);
    wiring_->deliver_in_c(code);
}

void Part::draw(Drawing& drawing) const {
    call(*controller_, &Stage::draw, drawing);
}

void Part::illustrate(Figures& figures, Column robot) const {
    illustrate_controller(*controller_, *wiring_, name_, robot, figures.charts);
}

void Composite::reset(Batch& batch) const {
    for (const Part& part : parts_) {
        part.reset(batch);
    }
}

void Composite::step(Batch& batch) const {
    for (const Part& part : parts_) {
        part.step(batch);
    }
}

void Composite::step_in_c(CCode& code) const {
    for (const Part& part : parts_) {
        part.step_in_c(code);
    }
}

void Composite::draw(Drawing& drawing) const {
    for (const Part& part : parts_) {
        part.draw(drawing);
    }
}

void Composite::illustrate(Figures& figures, Column robot) const {
    for (const Part& part : parts_) {
        part.illustrate(figures, robot);
    }
}

}  // namespace brood
