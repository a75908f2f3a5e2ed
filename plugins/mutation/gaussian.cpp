#include <brood/operators.hpp>
#include <brood/slots.hpp>

#include <cmath>

namespace brood {
namespace {

class Gaussian final : public StepMutation {
public:
    static constexpr Real sigma{.name = "sigma",
                                .range = {0, 1e3},
                                .help =
                                    "The standard deviation of a step, as a share of the genotype's range. Unset: "
                                    "0.05, or less for over 25 genes; 0.4 for a structure's slots."};

    explicit Gaussian(Setup& setup) : StepMutation(setup) {
        // A small step would seldom reach the next choice in a structure's slot.
        const bool spells_slots = !setup.all<SlotStructure>().empty();
        setup.suggest(sigma, spells_slots ? 0.4 : 0.05 * std::sqrt(shortness(setup)));
        sigma_ = setup[sigma];
    }

private:
    [[nodiscard]] double draw_step(Random& random) const override { return sigma_ * random.normal(); }

    double sigma_ = 0;
};

}  // namespace

BROOD_REGISTER(Gaussian, "gaussian", "Adds normally distributed steps.", StepMutation::rate, Gaussian::sigma);

}  // namespace brood
