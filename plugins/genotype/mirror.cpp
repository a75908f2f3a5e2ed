#include <brood/genotype.hpp>

#include <fmt/core.h>

namespace brood {
namespace {

/// One gene serves a weight and its image on the robot's other side, which halves the genome.
class Mirror final : public Genotype {
public:
    static constexpr Child half{
        .name = "half", .kind = "genotype", .fallback = "real", .help = "The encoding of one side's parameters."};

    explicit Mirror(Setup& setup) {
        const ParameterSpace& whole = setup.require<ParameterSpace>();
        if (whole.mirrors.empty()) {
            throw InputError(
                "mirror needs a network with a left and a right side, which this experiment lacks", setup.origin(),
                "ann and braitenberg have them, given two wheels and sensors that are not inside formulas");
        }
        for (std::size_t parameter = 0; parameter < whole.size; ++parameter) {
            const std::size_t image = whole.mirrors[parameter];
            places_.push_back(image < parameter ? places_[image] : space_.size++);
            if (!whole.start.empty() && whole.start[parameter] != whole.start[image]) {
                throw InputError(fmt::format("the weights {} and {} mirror each other, but differ", parameter, image),
                                 setup.origin());
            }
        }
        space_.start = halved(whole.start);
        setup.offer(space_);
        half_ = setup.make<Genotype>(half);
    }

    [[nodiscard]] Range span() const override { return half_->span(); }
    [[nodiscard]] std::size_t length() const override { return half_->length(); }
    [[nodiscard]] bool fits(const Genome& genome) const override { return call(*half_, &Genotype::fits, genome); }
    [[nodiscard]] Genome draw(Random& random) const override { return call(*half_, &Genotype::draw, random); }
    [[nodiscard]] std::string_view usual_crossover() const override { return half_->usual_crossover(); }
    [[nodiscard]] std::string_view usual_mutation() const override { return half_->usual_mutation(); }

    /// No parameter comes from a later place than its own, so going backwards spreads them out in place.
    void decode(const Genome& genome, std::span<float> parameters) const override {
        call(*half_, &Genotype::decode, genome, parameters.first(space_.size));
        for (std::size_t parameter = parameters.size(); parameter-- > 0;) {
            parameters[parameter] = parameters[places_[parameter]];
        }
    }

    [[nodiscard]] std::optional<Genome> encode(std::span<const double> parameters) const override {
        return call(*half_, &Genotype::encode, halved(parameters));
    }

private:
    [[nodiscard]] std::vector<double> halved(std::span<const double> parameters) const {
        std::vector<double> side(parameters.empty() ? 0 : space_.size);
        for (std::size_t parameter = 0; parameter < parameters.size(); ++parameter) {
            side[places_[parameter]] = parameters[parameter];
        }
        return side;
    }

    std::vector<std::size_t> places_;  ///< For each parameter, its place among those of one side.
    ParameterSpace space_;
    std::unique_ptr<Genotype> half_;
};

}  // namespace

BROOD_REGISTER(Mirror, "mirror", "Ties each weight to its image on the robot's other side.", Mirror::half);

}  // namespace brood
