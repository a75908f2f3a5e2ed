#include <brood/c_code.hpp>
#include <brood/controller.hpp>
#include <brood/drawing.hpp>
#include <brood/math.hpp>
#include <brood/symmetry.hpp>

#include <algorithm>

namespace brood {
namespace {

/// Each output is a base speed plus a weighted sum of the inputs (Braitenberg 1984).
class Braitenberg final : public Controller {
public:
    static constexpr Real base_speed{
        .name = "base_speed", .fallback = 0.5, .range = {-1, 1}, .help = "Wheel speed when nothing is sensed."};

    explicit Braitenberg(Setup& setup)
        : base_speed_(static_cast<float>(setup[base_speed])),
          inputs_(setup.inputs()),
          outputs_(setup.outputs()),
          couplings_(setup.genes("couplings", outputs_.count, inputs_.count)) {
        pair_weights(setup, couplings_, outputs_, inputs_.each());
    }

    void step(Batch& batch) const override {
        for (std::size_t output = 0; output < outputs_.count; ++output) {
            std::fill_n(batch[outputs_[output]], batch.width(), base_speed_);
        }
        math::add_product(batch, couplings_, inputs_, outputs_);
    }

    void step_in_c(CCode& code) const override {
        for (std::size_t output = 0; output < outputs_.count; ++output) {
            code.add("{} = {} + {};", outputs_[output], base_speed_, code.product(couplings_[output], inputs_.each()));
        }
    }

    void illustrate(Figures& figures, Column robot) const override {
        HeatMap map{.title = "Couplings", .value_label = "weight", .rows = figures.outputs, .columns = figures.inputs};
        for (std::size_t cell = 0; cell < couplings_.cells.count; ++cell) {
            map.values.push_back(robot[couplings_.cells[cell]]);
        }
        figures.add(map);
    }

private:
    float base_speed_;
    Rows inputs_;
    Rows outputs_;
    Matrix couplings_;
};

}  // namespace

BROOD_REGISTER(Braitenberg, "braitenberg", "Direct couplings from each input to each output, on top of a base speed.",
               Braitenberg::base_speed);

}  // namespace brood
