#include "ann_layers.hpp"

#include <brood/symmetry.hpp>

#include <algorithm>
#include <cmath>
#include <functional>

namespace brood {
namespace {

/// Moves each number a share of the way to its target.
void blend(Batch& batch, Rows values, Rows targets, Rows shares) {
    const std::size_t width = batch.width();
    for (std::size_t index = 0; index < values.count; ++index) {
        float* value = batch[values[index]];
        const float* target = batch[targets[index]];
        const float* share = batch[shares[index]];
        for (std::size_t column = 0; column < width; ++column) {
            const float blended = value[column] + share[column] * (target[column] - value[column]);
            // A value that decayed for ever would reach the denormal numbers, which are slow.
            value[column] = std::abs(blended) < 1e-20F ? 0 : blended;
        }
    }
}

std::vector<Rows> with(std::vector<Rows> sources, Rows more) {
    sources.push_back(more);
    return sources;
}

}  // namespace

AnnLayer::AnnLayer(Setup& setup, const std::string& name, Kind kind, std::vector<Rows> sources, std::size_t units,
                   const DenseLayer::Form& form)
    : kind_(kind), activation_(form.activation) {
    if (kind == Kind::plain) {
        units_ = parts_.emplace_back(setup, name, std::move(sources), units, form).units();
        return;
    }
    const auto like_units = [&](Rows rows) {
        pair_units(setup, rows, form.outputs);
        return rows;
    };
    units_ = like_units(setup.state(units));
    DenseLayer::Form other = form;
    if (kind == Kind::recurrent) {
        parts_.emplace_back(setup, name, with(sources, units_), units, form);
    } else if (kind == Kind::gru) {
        inner_ = like_units(setup.state(units));
        other.activation = Activation::sigmoid;
        parts_.emplace_back(setup, name + "_update", with(sources, units_), units, other);
        parts_.emplace_back(setup, name + "_reset", with(sources, units_), units, other);
        parts_.emplace_back(setup, name, with(sources, inner_), units, form);
    } else {
        inner_ = like_units(setup.state(units));
        other.activation = Activation::linear;
        other.biased = false;
        parts_.emplace_back(setup, name, with(sources, units_), units, other);
        biases_ = form.biased ? like_units(setup.genes(name + "_biases", units)) : Rows{};
        pace_genes_ = like_units(setup.genes(name + "_paces", units));
        paces_ = setup.state(units);
    }
}

void AnnLayer::reset(Batch& batch) const {
    for (const DenseLayer& part : parts_) {
        part.reset(batch);
    }
    set_paces(batch);
}

/// In every step, since a learner may change the genes.
void AnnLayer::set_paces(Batch& batch) const {
    batch.copy(pace_genes_, paces_);
    activate(batch, Activation::sigmoid, paces_);
}

void AnnLayer::step(Batch& batch) const {
    parts_.front().step(batch);
    if (kind_ == Kind::recurrent) {
        batch.copy(parts_.front().units(), units_);
    } else if (kind_ == Kind::gru) {
        step_gru(batch);
    } else if (kind_ == Kind::ctrnn) {
        step_ctrnn(batch);
    }
}

void AnnLayer::step_in_c(CCode& code) const {
    const DenseLayer& first = parts_.front();
    first.step_in_c(code);
    if (kind_ == Kind::recurrent) {
        code.copy(first.units(), units_);
    } else if (kind_ == Kind::gru) {
        parts_[1].step_in_c(code);
        for (std::size_t unit = 0; unit < units_.count; ++unit) {
            code.add("{} = {} * {};", inner_[unit], parts_[1].units()[unit], units_[unit]);
        }
        parts_[2].step_in_c(code);
        for (std::size_t unit = 0; unit < units_.count; ++unit) {
            code.add("{0} += {1} * ({2} - {0});", units_[unit], first.units()[unit], parts_[2].units()[unit]);
        }
    } else if (kind_ == Kind::ctrnn) {
        for (std::size_t unit = 0; unit < units_.count; ++unit) {
            const float bias = biases_.count > 0 ? code.robot()[biases_[unit]] : 0;
            code.add("{0} += {1} * ({2} - {0});", inner_[unit], code.robot()[paces_[unit]], first.units()[unit]);
            code.add("{} = {};", units_[unit], activated_in_c(activation_, code.text("{} + {}", inner_[unit], bias)));
        }
    }
}

/// Cho et al. (2014): units += update * (activation(W x + U (reset * units) + bias) - units).
void AnnLayer::step_gru(Batch& batch) const {
    const DenseLayer& resets = parts_[1];
    const DenseLayer& proposals = parts_[2];
    resets.step(batch);
    for (std::size_t unit = 0; unit < units_.count; ++unit) {
        const float* gates = batch[resets.units()[unit]];
        std::transform(gates, gates + batch.width(), batch[units_[unit]], batch[inner_[unit]], std::multiplies{});
    }
    proposals.step(batch);
    blend(batch, units_, proposals.units(), parts_.front().units());
}

/// Beer (1995): tau dy/dt = -y + W x + U activation(y + bias), by Euler's method. A pace is dt / tau. As the sigmoid of
/// a gene it stays below 1, where that method is stable.
void AnnLayer::step_ctrnn(Batch& batch) const {
    set_paces(batch);
    blend(batch, inner_, parts_.front().units(), paces_);
    batch.copy(inner_, units_);
    activate(batch, activation_, units_, biases_);
}

}  // namespace brood
