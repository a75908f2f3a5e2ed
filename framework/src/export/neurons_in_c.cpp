#include <brood/neurons.hpp>

namespace brood {
namespace {

/// Unlike fminf and fmaxf, it keeps a NaN, as the simulator does.
constexpr const char* limited_in_c = R"(static float limited(float value, float most) {
return value < -most ? -most : value > most ? most : value;
})";

}  // namespace

std::string activated_in_c(Activation activation, const std::string& sum) {
    switch (activation) {
        case Activation::tanh:
            return "tanhf(" + sum + ")";
        case Activation::sigmoid:
            return "1 / (1 + expf(-(" + sum + ")))";
        case Activation::relu:
            return "fmaxf(" + sum + ", 0)";
        case Activation::step:
            return sum + " > 0";
        case Activation::linear:
            break;
    }
    return sum;
}

void act_in_c(CCode& code, Activation activation, Rows units, Rows actions) {
    code.define(limited_in_c);
    const bool is_signed = activation == Activation::tanh || activation == Activation::linear;
    for (std::size_t unit = 0; unit < actions.count; ++unit) {
        code.add("{} = limited({}{}, 1);", actions[unit], units[unit], is_signed ? "" : " * 2 - 1");
    }
}

void pick_strongest_in_c(CCode& code, Rows units, Row winner) {
    code.define(R"(static float strongest(const float *units, int count) {
int best = 0;
for (int unit = 1; unit < count; ++unit) {
best = units[unit] > units[best] ? unit : best;
}
return (float)best;
})");
    code.add("{} = strongest((const float[]){{{}}}, {});", winner, units, units.count);
}

void select_rows_in_c(CCode& code, Row chosen, Rows options, Row out) {
    code.add("{} = (const float[]){{{}}}[(int){}];", out, options, chosen);
}

void DenseLayer::step_in_c(CCode& code) const {
    const std::size_t used = inputs_.size();
    const bool is_plastic = form_.plasticity != 0;
    for (std::size_t unit = 0; unit < units_.count; ++unit) {
        std::string sum = is_plastic ? "0" : code.product(weights_[unit], inputs_);
        for (std::size_t input = 0; input < used && is_plastic; ++input) {
            sum += code.text(" + {} * {}", weights_[unit][input], inputs_[input]);
        }
        sum += form_.biased ? code.text(" + {}", code.robot()[weights_[unit][used]]) : "";
        code.add("{} = {};", units_[unit], activated_in_c(form_.activation, sum));
        for (std::size_t input = 0; input < used && is_plastic; ++input) {
            code.define(limited_in_c);
            const auto rule = [&](std::size_t gene) { return code.robot()[rules_[unit * used + input][gene]]; };
            code.add("{0} = limited({0} + {1} * ({4} * {2} * {3} + {5} * {2} + {6} * {3} + {7}), {8});",
                     weights_[unit][input], form_.plasticity, inputs_[input], units_[unit], rule(0), rule(1), rule(2),
                     rule(3), form_.largest_weight);
        }
    }
}

}  // namespace brood
