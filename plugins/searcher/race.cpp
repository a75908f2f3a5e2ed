#include <brood/friedman.hpp>
#include <brood/operators.hpp>
#include <brood/searcher.hpp>

#include <algorithm>
#include <cmath>

namespace brood {
namespace {

/// Iterated F-Race (Birattari et al. 2010). Candidates meet one new set of trials in each generation, and those that
/// are significantly worse than the best drop out. The survivors start the next race, with new candidates drawn ever
/// closer round them.
class Race final : public Searcher {
public:
    static constexpr Integer candidates{
        .name = "candidates", .fallback = 50, .range = {3, 1e9}, .help = "At the start of a race."};
    static constexpr Integer elites{.name = "elites",
                                    .fallback = 5,
                                    .range = {1, 1e9},
                                    .help = "A race ends when no more are left, and they go on to the next."};
    static constexpr Integer first_test{
        .name = "first_test", .fallback = 5, .range = {1, 1e6}, .help = "Generations before any can drop out."};
    static constexpr Integer longest{
        .name = "longest", .fallback = 20, .range = {1, 1e6}, .help = "Generations of a race at most."};
    static constexpr Real significance{
        .name = "significance", .fallback = 0.05, .range = {1e-9, 0.5}, .help = "Of Friedman's test."};
    static constexpr Real narrowing{.name = "narrowing",
                                    .fallback = 0.8,
                                    .range = {0, 1},
                                    .help = "What each race multiplies the spread of new candidates by."};

    explicit Race(Setup& setup)
        : genotype_(&setup.require<Genotype>()),
          size_(read_population(setup, candidates, 2)),
          elites_(std::min(setup.count(elites), size_ - 1)),
          first_test_(setup.count(first_test)),
          longest_(setup.count(longest)),
          significance_(setup[significance]),
          narrowing_(setup[narrowing]) {
        if (const std::vector<DiscreteGenes*> discrete = setup.all<DiscreteGenes>(); !discrete.empty()) {
            levels_ = discrete.back()->levels;
        } else if (const std::vector<StructuredGenes*> shaped = setup.all<StructuredGenes>(); !shaped.empty()) {
            structure_ = shaped.back()->structure;
        } else {
            reals_ = setup.require<RealGenes>();
        }
        setup.claim_memory(static_cast<double>(size_ * longest_ * sizeof(double)), "the scores of a race",
                           setup.origin(longest));
    }

    [[nodiscard]] std::size_t generation_size() const override { return size_; }

    std::span<const Request> ask(Random& random) override {
        if (alive_.empty()) {
            alive_ = draw_requests(*genotype_, size_, random);
            return alive_;
        }
        const std::size_t rounds = scores_.size() / alive_.size();
        const Standings standings = friedman(scores_, alive_.size(), significance_);
        const std::size_t survivors = rounds >= first_test_ ? standings.contenders : alive_.size();
        const bool is_over = survivors <= elites_ || rounds == longest_;
        keep(std::span(standings.order).first(is_over ? std::min(survivors, elites_) : survivors));
        if (is_over) {
            start_race(random);
        }
        return alive_;
    }

    void tell(std::span<const Result> results) override {
        std::ranges::copy(scores_of(results), std::back_inserter(scores_));
    }

    /// The candidates are kept in the order of their standing, and a new race starts with the elites.
    [[nodiscard]] std::vector<Genome> favourites() const override {
        std::vector<Genome> leaders;
        for (const Request& request : std::span(alive_).first(std::min(elites_, alive_.size()))) {
            leaders.push_back(request.genome);
        }
        return leaders;
    }

    void checkpoint(Archive& archive) override {
        archive.keep("alive", alive_);
        archive.keep("scores", scores_);
        archive.keep("spread", spread_);
    }

private:
    void keep(std::span<const std::size_t> chosen) {
        std::vector<double> scores;
        for (std::size_t first = 0; first < scores_.size(); first += alive_.size()) {
            for (const std::size_t index : chosen) {
                scores.push_back(scores_[first + index]);
            }
        }
        std::vector<Request> kept;
        for (const std::size_t index : chosen) {
            kept.push_back(alive_[index]);
        }
        scores_ = std::move(scores);
        alive_ = std::move(kept);
    }

    /// The better an elite's rank, the more new candidates it gets.
    void start_race(Random& random) {
        std::vector<double> weights;
        for (std::size_t left = alive_.size(); left > 0; --left) {
            weights.push_back(static_cast<double>(left));
        }
        std::vector<std::size_t> parents(size_ - alive_.size());
        draw_weighted(weights, parents, random);
        spread_ *= narrowing_;
        for (const std::size_t parent : parents) {
            alive_.push_back({near(alive_[parent].genome, random)});
        }
        scores_.clear();
    }

    /// A structure has no spread, so it gets a number of mutations that falls in the same way.
    [[nodiscard]] Genome near(Genome genome, Random& random) const {
        if (structure_ == nullptr) {
            std::ranges::transform(genome.genes, genome.genes.begin(), [&](double gene) { return near(gene, random); });
            return genome;
        }
        constexpr double least_chance_of_another = 0.6;
        for (bool goes_on = true; goes_on; goes_on = random.chance(least_chance_of_another + 0.7 * spread_)) {
            structure_->mutate(genome, random);
        }
        return genome;
    }

    [[nodiscard]] double near(double gene, Random& random) const {
        if (levels_ > 0) {
            return random.chance(spread_) ? static_cast<double>(random.below(levels_)) : gene;
        }
        return reals_.clamp(gene + spread_ * (reals_.bounds.high - reals_.bounds.low) / 2 * random.normal());
    }

    const Genotype* genotype_;
    std::size_t size_;
    std::size_t elites_;
    std::size_t first_test_;
    std::size_t longest_;
    double significance_;
    double narrowing_;
    std::size_t levels_ = 0;  ///< 0 for real genes.
    RealGenes reals_;
    const Structure* structure_ = nullptr;

    std::vector<Request> alive_;
    std::vector<double> scores_;  ///< Of those alive, generation by generation.
    double spread_ = 0.5;
};

}  // namespace

BROOD_REGISTER(Race, "race", "Iterated racing: spends trials only on candidates that may still be the best.",
               Race::candidates, Race::elites, Race::first_test, Race::longest, Race::significance, Race::narrowing);

}  // namespace brood
