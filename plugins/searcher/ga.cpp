#include <brood/operators.hpp>
#include <brood/searcher.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <utility>
#include <vector>

namespace brood {
namespace {

/// A genetic algorithm. A generational one scores its elites afresh, so a lucky score does not last. A steady-state one
/// scores only the few children, which take the places of the worst.
class Ga final : public Searcher {
public:
    static constexpr std::int64_t usual_elites = 2;

    static constexpr Integer population{
        .name = "population", .fallback = 100, .range = {1, 1e12}, .help = "Genomes, over all islands."};
    static constexpr Integer elites{
        .name = "elites",
        .fallback = usual_elites,
        .range = {0, 1e12},
        .help =
            "The best genomes of each island, which pass on unchanged. At least one place is always left for a child."};
    static constexpr Integer offspring{.name = "offspring",
                                       .range = {1, 1e12},
                                       .help =
                                           "Makes it steady-state: a generation is only this many children on each "
                                           "island. Unset: all but the elites."};
    static constexpr Real crossover_rate{.name = "crossover_rate",
                                         .fallback = 0.5,
                                         .range = {0, 1},
                                         .help = "The probability that two parents are crossed rather than copied."};
    static constexpr Child selection{
        .name = "selection", .kind = "selection", .fallback = "tournament", .help = "How parents are chosen."};
    static constexpr Child crossover = Crossover::child();
    static constexpr Child mutation =
        Mutation::child("How every child is then changed. Unset: one that suits the genotype.");
    static constexpr Integer islands{
        .name = "islands", .fallback = 1, .range = {1, 1e6}, .help = "Equal parts of the population that breed apart."};
    static constexpr Integer migration_interval{
        .name = "migration_interval",
        .fallback = 10,
        .range = {1, 1e9},
        .help =
            "Every so many generations, each island's best takes the place of the worst of the next, round a ring."};

    explicit Ga(Setup& setup)
        : genotype_(&setup.require<Genotype>()),
          size_(read_population(setup, population, 3)),
          islands_(setup.count(islands)),
          island_size_(size_ / islands_),
          steady_(setup.has(offspring)),
          crossover_rate_(setup[crossover_rate]),
          migration_interval_(setup.count(migration_interval)),
          selection_(setup.make<Selection>(selection)),
          crossover_(Crossover::make(setup, crossover)),
          mutation_(Mutation::make(setup, mutation)) {
        if (size_ % islands_ != 0) {
            throw InputError(fmt::format("a population of {} does not divide into {} islands", size_, islands_),
                             setup.origin(islands));
        }
        const Integer& share = steady_ ? offspring : elites;
        if (setup.count(share) > std::max<std::size_t>(island_size_, steady_ ? 0 : usual_elites)) {
            throw InputError(
                fmt::format("there cannot be {} {} in a population of {}", setup[share], share.name, island_size_),
                setup.origin(share));
        }
        survivors_ = steady_ ? island_size_ - setup.count(offspring) : std::min(setup.count(elites), island_size_ - 1);
    }

    [[nodiscard]] std::size_t generation_size() const override { return size_; }

    std::span<const Request> ask(Random& random) override {
        if (population_.empty()) {
            population_ = draw_requests(*genotype_, size_, random);
            return population_;
        }
        if (islands_ > 1 && generation_ % migration_interval_ == 0) {
            migrate();
        }
        next_.resize(size_);
        std::vector<double> next_scores(size_);
        for (std::size_t island = 0; island < islands_; ++island) {
            breed(island, next_scores, random);
        }
        std::swap(population_, next_);
        scores_ = std::move(next_scores);
        return std::span(population_).subspan(steady_ ? islands_ * survivors_ : 0);
    }

    void tell(std::span<const Result> results) override {
        scores_.resize(size_);
        std::ranges::transform(results, scores_.end() - std::ssize(results), &Result::score);
        ++generation_;
    }

    [[nodiscard]] std::vector<Genome> favourites() const override {
        return {population_[static_cast<std::size_t>(std::ranges::max_element(scores_) - scores_.begin())].genome};
    }

    [[nodiscard]] std::span<const Request> survivors() const override {
        return std::span(population_).first(steady_ ? population_.size() : 0);
    }

    void checkpoint(Archive& archive) override {
        archive.keep("population", population_);
        archive.keep("scores", scores_);
        archive.keep("generation", generation_);
    }

private:
    /// The islands' members alternate, so that all survivors come first and all children last.
    [[nodiscard]] std::size_t place(std::size_t island, std::size_t member) const { return member * islands_ + island; }

    /// The places of an island's members, best first.
    [[nodiscard]] std::vector<std::size_t> ranked(std::size_t island) const {
        std::vector<double> scores(island_size_);
        for (std::size_t member = 0; member < island_size_; ++member) {
            scores[member] = scores_[place(island, member)];
        }
        std::vector<std::size_t> order = ranking(scores);
        std::ranges::transform(order, order.begin(), [&](std::size_t member) { return place(island, member); });
        return order;
    }

    void migrate() {
        std::vector<std::pair<Request, double>> migrants;
        for (std::size_t island = 0; island < islands_; ++island) {
            const std::size_t best = ranked(island).front();
            migrants.emplace_back(population_[best], scores_[best]);
        }
        for (std::size_t island = 0; island < islands_; ++island) {
            const std::size_t worst = ranked((island + 1) % islands_).back();
            std::tie(population_[worst], scores_[worst]) = migrants[island];
        }
    }

    /// Their places, as many as there are children or one more. Only genomes with a finite score breed, if there are
    /// any.
    [[nodiscard]] std::vector<std::size_t> choose_parents(std::span<const std::size_t> order, Random& random) const {
        std::vector<double> fitness;
        for (std::size_t rank = 0; rank < order.size() && std::isfinite(scores_[order[rank]]); ++rank) {
            fitness.push_back(scores_[order[rank]]);
        }
        fitness.resize(fitness.empty() ? order.size() : fitness.size());
        std::vector<std::size_t> parents((island_size_ - survivors_ + 1) / 2 * 2);
        call(*selection_, &Selection::select, fitness, parents, random);
        if (std::ranges::max(parents) >= fitness.size()) {
            throw ComponentError(selection_->entry(), "chose a parent that does not exist");
        }
        std::ranges::transform(parents, parents.begin(), [&](std::size_t rank) { return order[rank]; });
        return parents;
    }

    void breed(std::size_t island, std::span<double> next_scores, Random& random) {
        const std::vector<std::size_t> order = ranked(island);
        const std::vector<std::size_t> parents = choose_parents(order, random);
        for (std::size_t child = 0; child < parents.size(); child += 2) {
            const std::size_t member = survivors_ + child;
            Genome& first = next_[place(island, member)].genome;
            Genome& second = member + 1 < island_size_ ? next_[place(island, member + 1)].genome : spare_;
            first = population_[parents[child]].genome;
            second = population_[parents[child + 1]].genome;
            if (random.chance(crossover_rate_)) {
                call(*crossover_, &Crossover::cross, first, second, random);
            }
            call(*mutation_, &Mutation::mutate, first, random);
            call(*mutation_, &Mutation::mutate, second, random);
        }
        // Survivors move over last, when no child needs them any more. The best stands in for any that is not finite.
        for (std::size_t rank = 0; rank < survivors_; ++rank) {
            const bool is_fit = rank == 0 || std::isfinite(scores_[order[rank]]);
            if (is_fit) {
                std::swap(next_[place(island, rank)], population_[order[rank]]);
            } else {
                next_[place(island, rank)] = next_[place(island, 0)];
            }
            next_scores[place(island, rank)] = scores_[order[is_fit ? rank : 0]];
        }
    }

    const Genotype* genotype_;
    std::size_t size_;
    std::size_t islands_;
    std::size_t island_size_;
    bool steady_;
    std::size_t survivors_ = 0;  ///< On each island.
    double crossover_rate_;
    std::size_t migration_interval_;
    std::unique_ptr<Selection> selection_;
    std::unique_ptr<Crossover> crossover_;
    std::unique_ptr<Mutation> mutation_;

    std::vector<Request> population_;
    std::vector<double> scores_;
    std::size_t generation_ = 0;
    std::vector<Request> next_;  ///< Kept between generations to reuse its genomes' memory.
    Genome spare_;               ///< A second child for which there is no place.
};

}  // namespace

BROOD_REGISTER(Ga, "ga",
               "A genetic algorithm with pluggable operators: generational or steady-state, on one island or several.",
               Ga::population, Ga::elites, Ga::offspring, Ga::crossover_rate, Ga::selection, Ga::crossover,
               Ga::mutation, Ga::islands, Ga::migration_interval);

}  // namespace brood
