#include "run/heirs.hpp"

#include <algorithm>

namespace brood {

Heirs::Heirs(Setup& setup, const Genotype& genotype, std::vector<Genome> genomes)
    : genotype_(&genotype), genomes_(std::move(genomes)) {
    entry_ = &genotype.entry();
    setup.offer<Genotype>(*this);
    if (const std::vector<RealGenes*> offered = setup.all<RealGenes>(); !offered.empty()) {
        // Two draws from a range are a third of its width apart, on average.
        constexpr double least_share = 0.02;
        reals_ = *offered.back();
        const double apart = genotype.distance(genomes_.front(), genomes_[genomes_.size() / 2]);
        const double width = std::max(3 * apart, least_share * (reals_.bounds.high - reals_.bounds.low));
        reals_.initial = {-width / 2, width / 2};
        setup.offer(reals_);
    }
}

Genome Heirs::draw(Random& random) const {
    return genomes_.empty() ? genotype_->draw(random) : genomes_[drawn_++ % genomes_.size()];
}

}  // namespace brood
