#include <brood/controller.hpp>
#include <brood/neurons.hpp>

namespace brood {
namespace {

/// Nolfi (1997): each output has several modules, of a value unit and a selector unit each. The module with the
/// strongest selector gives the value. Nobody says what a module is for.
class EmergentModular final : public Controller {
public:
    static constexpr Integer modules{
        .name = "modules", .fallback = 2, .range = {1, 1000}, .help = "That compete for each output."};
    static constexpr Signal winners{.name = "module", .help = "For each output, the module that gave it, from 0."};

    explicit EmergentModular(Setup& setup)
        : outputs_(setup.outputs()),
          modules_(setup.count(modules)),
          values_(setup, "values", {setup.inputs()}, outputs_.count * modules_, {}),
          selectors_(setup, "selectors", {setup.inputs()}, outputs_.count * modules_,
                     {.activation = Activation::linear}),
          winners_(setup.provide(winners, outputs_.count)) {}

    void step(Batch& batch) const override {
        values_.step(batch);
        selectors_.step(batch);
        for (std::size_t output = 0; output < outputs_.count; ++output) {
            pick_strongest(batch, {selectors_.units()[output * modules_].index, modules_}, winners_[output]);
            select_rows(batch, winners_[output], {values_.units()[output * modules_].index, modules_},
                        outputs_[output]);
        }
    }

    void step_in_c(CCode& code) const override {
        values_.step_in_c(code);
        selectors_.step_in_c(code);
        for (std::size_t output = 0; output < outputs_.count; ++output) {
            pick_strongest_in_c(code, {selectors_.units()[output * modules_].index, modules_}, winners_[output]);
            select_rows_in_c(code, winners_[output], {values_.units()[output * modules_].index, modules_},
                             outputs_[output]);
        }
    }

private:
    Rows outputs_;
    std::size_t modules_;
    DenseLayer values_;
    DenseLayer selectors_;
    Rows winners_;
};

}  // namespace

BROOD_REGISTER(EmergentModular, "emergent_modular", "A network in which small modules compete for each output.",
               EmergentModular::modules, EmergentModular::winners);

}  // namespace brood
