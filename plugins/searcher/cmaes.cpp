#include "cmaes_distribution.hpp"

#include <brood/searcher.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace brood {
namespace {

/// Covariance matrix adaptation (Hansen and Ostermeier 2001). When it has converged or stalled, it starts again with a
/// larger population (Auger and Hansen 2005).
class Cmaes final : public Searcher {
public:
    static constexpr std::size_t most_growth = 64;
    static constexpr std::size_t longest_full_genome = 500;

    static constexpr Integer population{
        .name = "population", .range = {4, 1e9}, .help = "At the first start. Unset: 4 + 3 ln(genes), rounded down."};
    static constexpr Real sigma{
        .name = "sigma",
        .range = {1e-30, 1e30},
        .help = "The first deviation of a gene. Unset: 0.3 of the width of the first genomes' range."};
    static constexpr Choice covariance{.name = "covariance",
                                       .fallback = "auto",
                                       .options = "auto full separable",
                                       .help =
                                           "Separable learns only each gene's own variance, at a cost in proportion to "
                                           "the genes. Auto: for over 500."};
    static constexpr Flag restarts{.name = "restarts", .fallback = true, .help = "Start again when it has stalled."};
    static constexpr Real growth{.name = "growth",
                                 .fallback = 2,
                                 .range = {1, 64},
                                 .help = "What a restart multiplies the population by, up to 64 times the first."};
    static constexpr Integer patience{
        .name = "patience",
        .range = {1, 1e9},
        .help = "Generations with no record that count as a stall. Unset: 100 + 100 genes^1.5 / population."};

    explicit Cmaes(Setup& setup)
        : genotype_(&setup.require<Genotype>()),
          genes_(setup.require<RealGenes>()),
          separable_(setup[covariance] == "auto" ? genes_.size > longest_full_genome
                                                 : setup[covariance] == "separable"),
          restarts_(setup[restarts]),
          growth_(setup[growth]) {
        if (genes_.size == 0) {
            throw InputError("cmaes needs a gene to search", setup.origin());
        }
        const auto n = static_cast<double>(genes_.size);
        const Range spread = genes_.initial.high > genes_.initial.low ? genes_.initial : genes_.bounds;
        setup.suggest(population, static_cast<std::int64_t>(4 + 3 * std::log(n)));
        setup.suggest(sigma, std::clamp(0.3 * (spread.high - spread.low), sigma.range.low, sigma.range.high));
        setup.suggest(patience,
                      static_cast<std::int64_t>(std::min(
                          100 + 100 * std::pow(n, 1.5) / static_cast<double>(setup[population]), patience.range.high)));
        first_size_ = size_ = read_population(setup, population, 8 * growth_limit());
        sigma_ = setup[sigma];
        patience_ = setup.count(patience);
        setup.claim_memory(separable_ ? 0 : 8 * n * n * sizeof(double), fmt::format("the covariance of {} genes", n),
                           setup.origin(covariance));
    }

    [[nodiscard]] std::size_t generation_size() const override { return first_size_ * growth_limit(); }

    std::span<const Request> ask(Random& random) override {
        if (starts_ == 0 || is_finished()) {
            start(random);
        }
        const std::span<const double> points = distribution_.sample(random);
        requests_.resize(size_);
        for (std::size_t index = 0; index < size_; ++index) {
            fold_into_range(points.subspan(index * genes_.size, genes_.size), requests_[index].genome);
        }
        return requests_;
    }

    void tell(std::span<const Result> results) override {
        const std::vector<std::size_t> order = ranking(results);
        distribution_.update(order);
        const double best = results[order.front()].score();
        stalled_ = best > record_ ? 0 : stalled_ + 1;
        flat_ = best == results[order.back()].score() ? flat_ + 1 : 0;
        record_ = std::max(record_, best);
    }

    [[nodiscard]] std::vector<Genome> favourites() const override {
        std::vector<Genome> centre(1);
        fold_into_range(distribution_.mean(), centre.front());
        return centre;
    }

    void checkpoint(Archive& archive) override {
        archive.keep("size", size_);
        archive.keep("starts", starts_);
        archive.keep("stalled", stalled_);
        archive.keep("flat", flat_);
        archive.keep("record", record_);
        if (archive.restoring()) {
            distribution_ = {std::vector<double>(genes_.size), sigma_, size_, separable_};
        }
        Archive own = archive.part("distribution");
        distribution_.checkpoint(own);
    }

private:
    [[nodiscard]] std::size_t growth_limit() const { return restarts_ && growth_ > 1 ? most_growth : 1; }

    /// Past the numerical limits it starts again even without `restarts`, as it could only overflow.
    [[nodiscard]] bool is_finished() const {
        constexpr std::size_t flat_generations = 10;
        const double longest = distribution_.longest_axis();
        const bool is_sound =
            longest > 1e-40 * sigma_ && longest < 1e20 * sigma_ && distribution_.shortest_axis() > 1e-8 * longest;
        return !is_sound ||
               (restarts_ && (stalled_ >= patience_ || flat_ >= flat_generations || longest < 1e-9 * sigma_));
    }

    void start(Random& random) {
        if (starts_++ > 0) {
            size_ =
                std::min(static_cast<std::size_t>(std::ceil(static_cast<double>(size_) * growth_)), generation_size());
        }
        distribution_ = {call(*genotype_, &Genotype::draw, random).genes, sigma_, size_, separable_};
        stalled_ = flat_ = 0;
        record_ = -std::numeric_limits<double>::infinity();
    }

    /// The bounds are mirrors. Clamping would leave a plateau outside them, on which the distribution could get lost.
    void fold_into_range(std::span<const double> point, Genome& genome) const {
        const auto [low, high] = genes_.bounds;
        genome.genes.assign(point.begin(), point.end());
        for (double& gene : genome.genes) {
            if (gene < low || gene > high) {
                gene = high > low ? genes_.clamp(low + std::abs(std::remainder(gene - low, 2 * (high - low)))) : low;
            }
        }
    }

    const Genotype* genotype_;
    RealGenes genes_;
    bool separable_;
    bool restarts_;
    double growth_;
    std::size_t first_size_ = 0;
    double sigma_ = 0;
    std::size_t patience_ = 0;

    CmaDistribution distribution_;
    std::size_t size_ = 0;
    std::size_t starts_ = 0;
    std::size_t stalled_ = 0;
    std::size_t flat_ = 0;
    double record_ = 0;
    std::vector<Request> requests_;
};

}  // namespace

BROOD_REGISTER(Cmaes, "cmaes", "CMA-ES: learns which directions in the space of real genes are worth a step.",
               Cmaes::population, Cmaes::sigma, Cmaes::covariance, Cmaes::restarts, Cmaes::growth, Cmaes::patience,
               UsualGenotype{"real"});

}  // namespace brood
