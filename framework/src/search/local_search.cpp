#include <brood/local_search.hpp>

#include <algorithm>

namespace brood {

LocalSearch::LocalSearch(Setup& setup)
    : genotype_(&setup.require<Genotype>()),
      size_(read_population(setup, neighbours, 1)),
      mutation_(Mutation::make(setup, mutation)) {}

std::span<const Request> LocalSearch::ask(Random& random) {
    if (!requests_.empty()) {
        records_ += score(current) > score(best_) ? 1 : 0;
        best_ = score(current) >= score(best_) ? current : best_;
    }
    const Genome next = requests_.empty() ? call(*genotype_, &Genotype::draw, random) : move(random);
    const Genome before = requests_.empty() ? next : genome(current);
    const Genome best_so_far = requests_.empty() ? next : best();
    requests_.resize(1 + size_);
    requests_[current].genome = next;
    for (std::size_t candidate = 1; candidate <= size_; ++candidate) {
        requests_[candidate].genome = shaken(next, 1, random);
    }
    previous_ = place_for(before);
    best_ = place_for(best_so_far);
    return requests_;
}

/// Has a genome scored, unless it is among the requests already.
std::size_t LocalSearch::place_for(const Genome& wanted) {
    const auto place =
        static_cast<std::size_t>(std::ranges::find(requests_, wanted, &Request::genome) - requests_.begin());
    if (place == requests_.size()) {
        requests_.push_back({wanted});
    }
    return place;
}

std::size_t LocalSearch::best_candidate() const {
    const auto neighbour = static_cast<std::size_t>(std::ranges::max_element(std::span(scores_).subspan(1, size_)) -
                                                    std::span(scores_).begin());
    return score(neighbour) >= score(current) ? neighbour : current;
}

double LocalSearch::typical_change() const {
    double sum = 0;
    for (std::size_t candidate = 1; candidate <= size_; ++candidate) {
        const double change = std::abs(score(candidate) - score(current));
        sum += std::isfinite(change) ? change : 0;
    }
    return sum / static_cast<double>(size_);
}

bool LocalSearch::is_stuck(std::size_t limit, double bonus) {
    stalled_ = score(current) + bonus > score(previous_) ? 0 : stalled_ + 1;
    // The first generation of a descent comes from elsewhere, so it does not count.
    const bool stuck = stalled_ > limit;
    stalled_ = stuck ? 0 : stalled_;
    return stuck;
}

Genome LocalSearch::shaken(Genome start, std::size_t mutations, Random& random) const {
    for (std::size_t done = 0; done < mutations; ++done) {
        start = mutant_of(start, *mutation_, random);
    }
    return start;
}

void LocalSearch::checkpoint(Archive& archive) {
    archive.keep("requests", requests_);
    archive.keep("scores", scores_);
    archive.keep("best", best_);
    archive.keep("previous", previous_);
    archive.keep("records", records_);
    archive.keep("stalled", stalled_);
}

Attributes::Attributes(Setup& setup) {
    if (const std::vector<DiscreteGenes*> discrete = setup.all<DiscreteGenes>(); !discrete.empty()) {
        genes_ = discrete.back()->size;
        levels_ = discrete.back()->levels;
    } else if (const std::vector<OrderedGenes*> ordered = setup.all<OrderedGenes>(); !ordered.empty()) {
        genes_ = levels_ = ordered.back()->size;
    } else {
        const auto& reals = setup.require<RealGenes>();
        genes_ = reals.size;
        levels_ = setup.count(parts);
        low_ = reals.bounds.low;
        scale_ = reals.bounds.high > low_ ? static_cast<double>(levels_) / (reals.bounds.high - low_) : 0;
    }
    setup.claim_memory(static_cast<double>(size() * sizeof(double)), "its memory of the genes' values", setup.origin());
}

std::size_t Attributes::of(const Genome& genome, std::size_t gene) const {
    const double level = std::clamp((genome.genes[gene] - low_) * scale_, 0.0, static_cast<double>(levels_ - 1));
    return gene * levels_ + static_cast<std::size_t>(level);
}

}  // namespace brood
