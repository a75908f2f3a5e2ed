#include <brood/controller.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <vector>

namespace brood {
namespace {

class Constant final : public Controller {
public:
    static constexpr Reals outputs{
        .name = "outputs",
        .range = {-1, 1},
        .help = "One for each output, starting with the left and right wheel. Empty: all 0."};

    explicit Constant(Setup& setup) : rows_(setup.outputs()), values_(setup[outputs]) {
        if (!values_.empty() && values_.size() != rows_.count) {
            throw InputError(fmt::format("the robot takes {} outputs, not {}", rows_.count, values_.size()),
                             setup.origin(outputs));
        }
    }

    void step(Batch& /*batch*/) const override {}
    void step_in_c(CCode& /*code*/) const override {}

    void reset(Batch& batch) const override {
        for (std::size_t index = 0; index < values_.size(); ++index) {
            std::fill_n(batch[rows_[index]], batch.width(), static_cast<float>(values_[index]));
        }
    }

private:
    Rows rows_;
    std::vector<double> values_;
};

}  // namespace

BROOD_REGISTER(Constant, "constant", "The same outputs in every step, for trying an arena out.", Constant::outputs);

}  // namespace brood
