#include <brood/operators.hpp>

#include <algorithm>
#include <cmath>

namespace brood {
namespace {

class Truncation final : public Selection {
public:
    static constexpr Real share{
        .name = "share", .fallback = 0.2, .range = {0, 1}, .help = "Of the population that breeds; at least one does."};

    explicit Truncation(const Setup& setup) : share_(setup[share]) {}

    void select(std::span<const double> fitness, std::span<std::size_t> parents, Random& random) const override {
        const double wanted = std::round(share_ * static_cast<double>(fitness.size()));
        const std::size_t breeders = std::max<std::size_t>(static_cast<std::size_t>(wanted), 1);
        // Each breeds equally often, if there are places enough. The shuffle only decides who is paired with whom.
        for (std::size_t index = 0; index < parents.size(); ++index) {
            parents[index] = parents.size() < breeders ? random.below(breeders) : index % breeders;
            std::swap(parents[index], parents[random.below(index + 1)]);
        }
    }

private:
    double share_;
};

}  // namespace

BROOD_REGISTER(Truncation, "truncation", "Only the best breed, and all of them equally.", Truncation::share);

}  // namespace brood
