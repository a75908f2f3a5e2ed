#include <brood/math.hpp>
#include <brood/neurons.hpp>
#include <brood/symmetry.hpp>

#include <algorithm>
#include <utility>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "framework/src/world/neurons.cpp"
#include <hwy/foreach_target.h>

#include <brood/simd/math.hpp>
#include "world/blueprint.hpp"

HWY_BEFORE_NAMESPACE();
namespace brood::HWY_NAMESPACE {
namespace {

HWY_INLINE Floats activated(Activation activation, Floats sum) {
    switch (activation) {
        case Activation::tanh:
            return tanh(sum);
        case Activation::sigmoid:
            return sigmoid(sum);
        case Activation::relu:
            return or_zero(sum > 0.0F, sum);
        case Activation::step:
            return one_if(sum > 0.0F);
        case Activation::linear:
            break;
    }
    return sum;
}

void fire(float* units, const float* biases, std::size_t width, Activation activation) {
    for (std::size_t column = 0; column < width; column += lanes) {
        store(activated(activation, load(units + column) + load(biases + column)), units + column);
    }
}

void rescale(const float* units, float* actions, std::size_t width, float scale, float offset) {
    for (std::size_t column = 0; column < width; column += lanes) {
        store(clamp_any(load(units + column) * scale + offset, -1, 1), actions + column);
    }
}

void find_winners(Batch& batch, Rows units, Row winner) {
    for (std::size_t column = 0; column < batch.width(); column += lanes) {
        Floats strongest = load(batch[units[0]] + column);
        Floats place = splat(0);
        for (std::size_t unit = 1; unit < units.count; ++unit) {
            const Floats value = load(batch[units[unit]] + column);
            place = choose(value > strongest, splat(static_cast<float>(unit)), place);
            strongest = choose(value > strongest, value, strongest);
        }
        store(place, batch[winner] + column);
    }
}

void copy_chosen(Batch& batch, Row chosen, Rows options, Row out) {
    for (std::size_t column = 0; column < batch.width(); column += lanes) {
        Floats value = load(batch[options[0]] + column);
        for (std::size_t option = 1; option < options.count; ++option) {
            value = choose(load(batch[chosen] + column) == static_cast<float>(option),
                           load(batch[options[option]] + column), value);
        }
        store(value, batch[out] + column);
    }
}

void adapt(Batch& batch, Row weight, Row before, Row after, Rows rule, const DenseLayer::Form& form) {
    const std::size_t width = batch.width();
    for (std::size_t column = 0; column < width; column += lanes) {
        const auto [pre, post] = load(batch, before, after, column);
        const auto [a, b] = load(batch, rule[0], rule[1], column);
        const auto [c, d] = load(batch, rule[2], rule[3], column);
        const Floats changed =
            load(batch[weight] + column) + form.plasticity * (a * pre * post + b * pre + c * post + d);
        store(clamp_any(changed, -form.largest_weight, form.largest_weight), batch[weight] + column);
    }
}

}  // namespace
}  // namespace brood::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace brood {

HWY_EXPORT(fire);
HWY_EXPORT(rescale);
HWY_EXPORT(adapt);
HWY_EXPORT(find_winners);
HWY_EXPORT(copy_chosen);

Activation activation_named(std::string_view name) {
    const std::string_view before = activation_names.substr(0, activation_names.find(name));
    return static_cast<Activation>(std::ranges::count(before, ' '));
}

void activate(Batch& batch, Activation activation, Rows sums, Rows biases) {
    for (std::size_t unit = 0; unit < sums.count; ++unit) {
        // The row that belongs to nobody is all zeros.
        const Row bias = biases.count > 0 ? biases[unit] : Row{};
        HWY_DYNAMIC_DISPATCH(fire)(batch[sums[unit]], batch[bias], batch.width(), activation);
    }
}

void act(Batch& batch, Activation activation, Rows units, Rows actions) {
    const float scale = activation == Activation::tanh || activation == Activation::linear ? 1 : 2;
    for (std::size_t unit = 0; unit < actions.count; ++unit) {
        HWY_DYNAMIC_DISPATCH(rescale)(batch[units[unit]], batch[actions[unit]], batch.width(), scale, 1 - scale);
    }
}

void pick_strongest(Batch& batch, Rows units, Row winner) {
    HWY_DYNAMIC_DISPATCH(find_winners)(batch, units, winner);
}

void select_rows(Batch& batch, Row chosen, Rows options, Row out) {
    HWY_DYNAMIC_DISPATCH(copy_chosen)(batch, chosen, options, out);
}

DenseLayer::DenseLayer(Setup& setup, std::string_view name, std::vector<Rows> sources, std::size_t units,
                       const Form& form)
    : sources_(std::move(sources)), form_(form), units_(setup.state(units)) {
    constexpr std::size_t genes_in_a_rule = 4;
    for (const Rows source : sources_) {
        std::ranges::copy(source.each(), std::back_inserter(inputs_));
    }
    weights_ = first_weights_ = setup.genes(name, units, inputs_.size() + (form_.biased ? 1 : 0));
    pair_units(setup, units_, form_.outputs);
    pair_weights(setup, first_weights_, units_, inputs_);
    if (form_.plasticity != 0) {
        weights_.cells = setup.state(weights_.cells.count);
        setup.blueprint().has_plastic_weights = true;
        rules_ = setup.genes(std::string(name) + "_rules", units * inputs_.size(), genes_in_a_rule);
        pair_weights(setup, {rules_.cells, units, inputs_.size() * genes_in_a_rule}, units_, inputs_, genes_in_a_rule);
    }
}

void DenseLayer::reset(Batch& batch) const {
    if (form_.plasticity != 0) {
        batch.copy(first_weights_.cells, weights_.cells);
    }
}

void DenseLayer::step(Batch& batch) const {
    for (std::size_t unit = 0; unit < units_.count; ++unit) {
        std::fill_n(batch[units_[unit]], batch.width(), 0.0F);
    }
    std::size_t used = 0;
    for (const Rows source : sources_) {
        math::add_part_of_product(batch, weights_, used, source, units_);
        used += source.count;
    }
    for (std::size_t unit = 0; unit < units_.count; ++unit) {
        activate(batch, form_.activation, {units_[unit].index, 1},
                 {weights_[unit][used].index, form_.biased ? 1U : 0U});
        for (std::size_t input = 0; input < used && form_.plasticity != 0; ++input) {
            HWY_DYNAMIC_DISPATCH(adapt)(batch, weights_[unit][input], inputs_[input], units_[unit],
                                        rules_[unit * used + input], form_);
        }
    }
}

}  // namespace brood
#endif
