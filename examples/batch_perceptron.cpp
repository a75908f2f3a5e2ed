#include <brood/plugin.hpp>

/// The same network, for all robots at once.
class BatchPerceptron final : public brood::Controller {
public:
    explicit BatchPerceptron(brood::Setup& setup)
        : in_(setup.inputs()),
          out_(setup.outputs()),
          sums_(setup.state(out_.count)),
          biases_(setup.genes("biases", out_.count)),
          weights_(setup.genes("weights", out_.count, in_.count)),
          feedback_(setup.genes("feedback", out_.count, out_.count)) {}

    void step(brood::Batch& batch) const override {
        array(batch, sums_) = array(batch, biases_);
        brood::math::add_product(batch, weights_, in_, sums_);
        brood::math::add_product(batch, feedback_, out_, sums_);
        brood::math::tanh(batch, sums_);
        array(batch, out_) = array(batch, sums_);
    }

    void step_in_c(brood::CCode& code) const override {
        for (std::size_t unit = 0; unit < out_.count; ++unit) {
            code.add("{} = tanhf({} + {} + {});", sums_[unit], code.robot()[biases_[unit]],
                     code.product(weights_[unit], in_.each()), code.product(feedback_[unit], out_.each()));
        }
        code.copy(sums_, out_);
    }

private:
    brood::Rows in_, out_, sums_, biases_;
    brood::Matrix weights_, feedback_;
};

BROOD_REGISTER(BatchPerceptron, "batch_perceptron", "A recurrent perceptron, a batch at a time.");
