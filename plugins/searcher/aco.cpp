#include "tour_colony.hpp"

#include <brood/operators.hpp>
#include <brood/searcher.hpp>

#include <algorithm>

namespace brood {
namespace {

/// The MAX-MIN Ant System (Stützle and Hoos 2000). An ant picks each gene's value in proportion to the pheromone on it.
/// Pheromone evaporates, the best ant of a generation lays more, and a floor keeps every value possible.
class Aco final : public Searcher {
public:
    static constexpr Integer ants{
        .name = "ants", .fallback = 50, .range = {1, 1e12}, .help = "Genomes in each generation."};
    static constexpr Real evaporation{.name = "evaporation",
                                      .fallback = 0.1,
                                      .range = {0, 1},
                                      .help = "The share of the pheromone that goes in a generation."};
    static constexpr Real best_chance{
        .name = "best_chance",
        .fallback = 0.05,
        .range = {1e-9, 1},
        .help = "That an ant repeats the best genome, once the trails have settled. It sets the floor."};

    explicit Aco(Setup& setup)
        : genotype_(&setup.require<Genotype>()),
          size_(read_population(setup, ants, 1)),
          evaporation_(setup[evaporation]) {
        if (const std::vector<EdgeCosts*> costs = setup.all<EdgeCosts>();
            !costs.empty() && !setup.all<OrderedGenes>().empty()) {
            tours_.emplace(setup, *costs.back(), evaporation_, setup[best_chance]);
            start_.genes = setup.require<ParameterSpace>().start;
            return;
        }
        genes_ = setup.require<DiscreteGenes>();
        const double each = std::pow(setup[best_chance], 1 / static_cast<double>(genes_.size));
        floor_ = each > 0 ? std::min((1 - each) / (each * static_cast<double>(genes_.levels - 1)), 1.0) : 1;
        setup.claim_memory(static_cast<double>(genes_.size * genes_.levels * sizeof(double)), "its pheromone",
                           setup.origin());
    }

    [[nodiscard]] std::size_t generation_size() const override { return size_; }
    [[nodiscard]] bool heeds_fitness() const override { return !tours_; }

    std::span<const Request> ask(Random& random) override {
        if (tours_) {
            requests_.resize(size_);
            tours_->build(requests_, start_, random);
            return requests_;
        }
        if (pheromone_.empty()) {
            pheromone_.assign(genes_.size * genes_.levels, 1);
            requests_ = draw_requests(*genotype_, size_, random);
            return requests_;
        }
        requests_.resize(size_, {{std::vector<double>(genes_.size)}});
        std::vector<std::size_t> picks(size_);
        for (std::size_t gene = 0; gene < genes_.size; ++gene) {
            draw_weighted(std::span(pheromone_).subspan(gene * genes_.levels, genes_.levels), picks, random);
            for (std::size_t ant = 0; ant < size_; ++ant) {
                requests_[ant].genome.genes[gene] = static_cast<double>(picks[ant]);
            }
        }
        return requests_;
    }

    /// Every deposit is the same size, so that the scale of the fitness does not matter and no trail passes 1.
    void tell(std::span<const Result> results) override {
        if (tours_) {
            tours_->reinforce();
            return;
        }
        const Genome& best = requests_[ranking(results).front()].genome;
        for (std::size_t index = 0; index < pheromone_.size(); ++index) {
            const bool walked = best.genes[index / genes_.levels] == static_cast<double>(index % genes_.levels);
            pheromone_[index] = std::max((1 - evaporation_) * pheromone_[index] + (walked ? evaporation_ : 0), floor_);
        }
    }

    void checkpoint(Archive& archive) override {
        archive.keep("pheromone", pheromone_);
        if (tours_) {
            tours_->checkpoint(archive);
        }
    }

private:
    const Genotype* genotype_;
    DiscreteGenes genes_;
    std::size_t size_;
    double evaporation_;
    double floor_ = 0;

    std::optional<TourColony> tours_;
    Genome start_;
    std::vector<double> pheromone_;
    std::vector<Request> requests_;
};

}  // namespace

BROOD_REGISTER(Aco, "aco", "Ant colony optimisation over discrete genes, or over the tours of tsp.", Aco::ants,
               Aco::evaporation, Aco::best_chance, TourColony::variant, TourColony::alpha, TourColony::beta,
               TourColony::candidates, TourColony::exploration, TourColony::annealing, TourColony::local_search,
               UsualGenotype{"integer"});

}  // namespace brood
