#pragma once

#include <brood/batch.hpp>
#include <brood/c_code.hpp>
#include <brood/setup.hpp>

#include <cstddef>
#include <cstdint>
#include <string_view>
#include <vector>

namespace brood {

enum class Activation : std::uint8_t { tanh, sigmoid, relu, linear, step };

/// The options of a `Choice` of activation.
inline constexpr std::string_view activation_names = "tanh sigmoid relu linear step";

Activation activation_named(std::string_view name);

/// Replaces each row by the activation of its sum with a bias. There is no bias if there are no such rows.
void activate(Batch& batch, Activation activation, Rows sums, Rows biases = {});

/// Copies units to rows of actions, from -1 to 1. For an activation that is never negative, 0.5 becomes 0.
void act(Batch& batch, Activation activation, Rows units, Rows actions);

/// Winner takes all: writes the place of the first of some rows that is the largest.
void pick_strongest(Batch& batch, Rows units, Row winner);

/// Copies for each robot the one of some rows whose place is in `chosen`.
void select_rows(Batch& batch, Row chosen, Rows options, Row out);

// The same for `brood export --format c`.
std::string activated_in_c(Activation activation, const std::string& sum);
void act_in_c(CCode& code, Activation activation, Rows units, Rows actions);
void pick_strongest_in_c(CCode& code, Rows units, Row winner);
void select_rows_in_c(CCode& code, Row chosen, Rows options, Row out);

/// Units that each compute `activation(weights . inputs + bias)`, with every robot's own weights.
class DenseLayer {
public:
    struct Form {
        Activation activation = Activation::tanh;
        bool biased = true;

        /// If this is not 0, the genes are only the first weights. In each step a weight then changes by
        /// `plasticity * (A pre post + B pre + C post + D)`, with four more genes of its own (Niv et al. 2002).
        float plasticity = 0;
        float largest_weight = 0;
        Rows outputs{};  ///< The controller's, if the layer's first units stand for them.
    };

    /// Asks for a block of genes: unit by unit, a weight for each input and then any bias.
    DenseLayer(Setup& setup, std::string_view name, std::vector<Rows> sources, std::size_t units, const Form& form);

    void reset(Batch& batch) const;
    void step(Batch& batch) const;
    void step_in_c(CCode& code) const;

    [[nodiscard]] Rows units() const { return units_; }
    [[nodiscard]] const std::vector<Row>& inputs() const { return inputs_; }

    /// As they are now: a line for each unit, with any bias last.
    [[nodiscard]] const Matrix& weights() const { return weights_; }

private:
    std::vector<Rows> sources_;
    std::vector<Row> inputs_;
    Form form_;
    Rows units_;
    Matrix first_weights_;
    Matrix weights_;
    Matrix rules_;
};

}  // namespace brood
