#include "run/embodied.hpp"

#include <brood/slots.hpp>

#include <algorithm>
#include <cmath>

namespace brood {
namespace {

class Embodied final : public Structure {
public:
    Embodied(const Structure& brain, std::size_t body_genes) : brain_(&brain), size_(body_genes) {}

    [[nodiscard]] std::size_t longest() const override { return size_ + brain_->longest(); }

    [[nodiscard]] Genome draw(Random& random) const override {
        Genome body{std::vector<double>(size_)};
        std::ranges::generate(body.genes, [&] { return share.draw(random); });
        return joined(body, brain_->draw(random));
    }

    [[nodiscard]] bool is_legal(const Genome& genome) const override {
        return genome.genes.size() >= size_ && brain_->is_legal(brain_of(genome)) &&
               std::ranges::all_of(std::span(genome.genes).first(size_), [](double gene) { return share.holds(gene); });
    }

    void mutate(Genome& genome, Random& random) const override {
        constexpr double of_the_body = 0.25;
        if (random.chance(of_the_body)) {
            double& gene = genome.genes[random.below(size_)];
            gene = share.varied(gene, random);
            return;
        }
        Genome brain = brain_of(genome);
        brain_->mutate(brain, random);
        genome = joined(genome, brain);
    }

    [[nodiscard]] Genome cross(const Genome& first, const Genome& second, Random& random) const override {
        return joined(first, brain_->cross(brain_of(first), brain_of(second), random));
    }

    [[nodiscard]] double distance(const Genome& first, const Genome& second) const override {
        double sum = brain_->distance(brain_of(first), brain_of(second));
        for (std::size_t gene = 0; gene < size_; ++gene) {
            sum += std::abs(first.genes[gene] - second.genes[gene]);
        }
        return sum;
    }

    void decode(const Genome& genome, std::span<float> parameters) const override {
        std::ranges::transform(std::span(genome.genes).first(size_), parameters.begin(),
                               [](double gene) { return static_cast<float>(gene); });
        brain_->decode(brain_of(genome), parameters.subspan(size_));
    }

private:
    static constexpr Slot share{0, 1};

    [[nodiscard]] Genome brain_of(const Genome& genome) const {
        return {{genome.genes.begin() + static_cast<std::ptrdiff_t>(size_), genome.genes.end()}};
    }

    [[nodiscard]] Genome joined(Genome body, const Genome& brain) const {
        body.genes.resize(size_);
        body.genes.insert(body.genes.end(), brain.genes.begin(), brain.genes.end());
        return body;
    }

    const Structure* brain_;
    std::size_t size_;
};

}  // namespace

std::unique_ptr<Structure> embody(const Structure& brain, std::size_t body_genes) {
    return std::make_unique<Embodied>(brain, body_genes);
}

}  // namespace brood
