#pragma once

#include <brood/neurons.hpp>

#include <string>
#include <vector>

namespace brood {

/// One layer of `ann`, which may remember its own past.
class AnnLayer {
public:
    enum class Kind : std::uint8_t { plain, recurrent, gru, ctrnn };

    AnnLayer(Setup& setup, const std::string& name, Kind kind, std::vector<Rows> sources, std::size_t units,
             const DenseLayer::Form& form);

    void reset(Batch& batch) const;
    void step(Batch& batch) const;
    void step_in_c(CCode& code) const;

    /// A recurrent layer reads these rows too, as they were a step ago.
    [[nodiscard]] Rows units() const { return units_; }

    /// Its weights. Those of a GRU's gates come first.
    [[nodiscard]] const std::vector<DenseLayer>& parts() const { return parts_; }

    /// A GRU's units after its reset gates.
    [[nodiscard]] Rows inner() const { return inner_; }

private:
    void step_gru(Batch& batch) const;
    void step_ctrnn(Batch& batch) const;
    void set_paces(Batch& batch) const;

    Kind kind_;
    Activation activation_;
    Rows units_;
    Rows inner_;  ///< Or a CTRNN's potentials.
    Rows biases_;
    Rows pace_genes_;
    Rows paces_;
    std::vector<DenseLayer> parts_;
};

}  // namespace brood
