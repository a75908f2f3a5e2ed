#pragma once

#include <brood/genotype.hpp>

#include <vector>

namespace brood {

/// A genotype as a searcher sees it when it takes over a population. Its first draws are those genomes, best first.
class Heirs final : public Genotype {
public:
    /// Offers itself, and for real genes a first spread that is the population's own.
    Heirs(Setup& setup, const Genotype& genotype, std::vector<Genome> genomes);

    /// Later draws, as for a restart, are random again.
    void close() { genomes_.clear(); }

    [[nodiscard]] Genome draw(Random& random) const override;

    [[nodiscard]] std::size_t length() const override { return genotype_->length(); }
    [[nodiscard]] Range span() const override { return genotype_->span(); }
    [[nodiscard]] bool fits(const Genome& genome) const override { return genotype_->fits(genome); }
    [[nodiscard]] double distance(const Genome& first, const Genome& second) const override {
        return genotype_->distance(first, second);
    }
    void decode(const Genome& genome, std::span<float> parameters) const override {
        genotype_->decode(genome, parameters);
    }
    [[nodiscard]] std::optional<Genome> encode(std::span<const double> parameters) const override {
        return genotype_->encode(parameters);
    }
    [[nodiscard]] std::string_view usual_crossover() const override { return genotype_->usual_crossover(); }
    [[nodiscard]] std::string_view usual_mutation() const override { return genotype_->usual_mutation(); }

private:
    const Genotype* genotype_;
    std::vector<Genome> genomes_;
    RealGenes reals_;
    mutable std::size_t drawn_ = 0;
};

}  // namespace brood
