#include <brood/operators.hpp>

namespace brood {
namespace {

/// Rearranges the genes from one random place to another, so a permutation stays one.
class Reordering : public Mutation {
public:
    explicit Reordering(Setup& setup) : size_(setup.require<OrderedGenes>().size) {}

    void mutate(Genome& genome, Random& random) const final {
        if (size_ > 1) {
            const std::size_t one = random.below(size_);
            const std::size_t other = (one + 1 + random.below(size_ - 1)) % size_;
            const auto [low, high] = std::minmax(one, other);
            rearrange(std::span(genome.genes).subspan(low, high - low + 1), one < other);
        }
    }

private:
    virtual void rearrange(std::span<double> stretch, bool forwards) const = 0;

    std::size_t size_;
};

class Swap final : public Reordering {
public:
    using Reordering::Reordering;

private:
    void rearrange(std::span<double> stretch, bool /*forwards*/) const override {
        std::swap(stretch.front(), stretch.back());
    }
};

class Inversion final : public Reordering {
public:
    using Reordering::Reordering;

private:
    void rearrange(std::span<double> stretch, bool /*forwards*/) const override { std::ranges::reverse(stretch); }
};

class Insertion final : public Reordering {
public:
    using Reordering::Reordering;

private:
    void rearrange(std::span<double> stretch, bool forwards) const override {
        std::ranges::rotate(stretch, forwards ? stretch.begin() + 1 : stretch.end() - 1);
    }
};

}  // namespace

BROOD_REGISTER(Swap, "swap", "Exchanges two genes of a permutation.");
BROOD_REGISTER(Inversion, "inversion", "Reverses a stretch of a permutation, which for a tour is a 2-opt move.");
BROOD_REGISTER(Insertion, "insertion", "Moves one gene of a permutation to another place.");

}  // namespace brood
