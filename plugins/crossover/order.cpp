#include <brood/operators.hpp>

namespace brood {
namespace {

/// Order crossover (Davis 1985). A child keeps a stretch of one parent, and goes on from its end with the other genes
/// in the order in which the other parent has them.
class OrderCrossover final : public Crossover {
public:
    explicit OrderCrossover(Setup& setup) : size_(setup.require<OrderedGenes>().size) {}

    void cross(Genome& first, Genome& second, Random& random) const override {
        const std::size_t start = random.below(size_);
        const std::size_t end = start + random.below(size_ - start + 1);
        const Genome original = first;
        refill(first, second, start, end);
        refill(second, original, start, end);
    }

private:
    void refill(Genome& child, const Genome& other, std::size_t start, std::size_t end) const {
        std::vector<bool> is_kept(size_);
        for (std::size_t place = start; place < end; ++place) {
            is_kept[static_cast<std::size_t>(child.genes[place])] = true;
        }
        std::size_t place = end;
        for (std::size_t offset = 0; offset < size_; ++offset) {
            if (const double gene = other.genes[(end + offset) % size_]; !is_kept[static_cast<std::size_t>(gene)]) {
                child.genes[place++ % size_] = gene;
            }
        }
    }

    std::size_t size_;
};

}  // namespace

BROOD_REGISTER(OrderCrossover, "order",
               "Keeps a stretch of one permutation, and takes the order of the rest from the other.");

}  // namespace brood
