#pragma once

#include <brood/genotype.hpp>

#include <cmath>
#include <cstddef>

namespace brood {

/// Evenly spaced values from one end of a range to the other, which discrete genotypes number from 0.
class Levels {
public:
    static constexpr Reals range{.name = "range",
                                 .fallback = "[-5, 5]",
                                 .range = {-1e30, 1e30},
                                 .length = {2, 2},
                                 .help = "The lowest and highest value of a parameter."};

    Levels(Range ends, std::size_t count)
        : ends_(ends), step_((ends.high - ends.low) / static_cast<double>(count - 1)) {}

    [[nodiscard]] Range ends() const { return ends_; }
    [[nodiscard]] float value(double level) const { return static_cast<float>(ends_.low + level * step_); }

    [[nodiscard]] std::size_t nearest(double value) const {
        const double above_low = std::clamp(value, ends_.low, ends_.high) - ends_.low;
        return step_ > 0 ? static_cast<std::size_t>(std::round(above_low / step_)) : 0;
    }

private:
    Range ends_;
    double step_;
};

/// A genome for a first generation: the one that `controller.weights` encodes to, or else all at random.
Genome draw_discrete(const Genotype& genotype, const DiscreteGenes& genes, const ParameterSpace& space, Random& random);

}  // namespace brood
