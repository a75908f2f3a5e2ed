#include <brood/local_search.hpp>

namespace brood {
namespace {

/// Guided local search (Voudouris and Tsang 1999) climbs the fitness less a penalty for each of a genome's values. At a
/// local optimum, one of its least penalised values is penalised more, until the optimum is one no longer.
class DynamicLocalSearch final : public LocalSearch {
public:
    static constexpr Real penalty{.name = "penalty",
                                  .fallback = 2,
                                  .range = {0, 1e6},
                                  .help = "Each one, as a multiple of how much a neighbour's fitness differs."};

    explicit DynamicLocalSearch(Setup& setup)
        : LocalSearch(setup),
          attributes_(setup),
          share_(setup[penalty]),
          patience_(setup.count(patience)),
          penalties_(attributes_.size()) {}

    void checkpoint(Archive& archive) override {
        LocalSearch::checkpoint(archive);
        archive.keep("penalties", penalties_);
    }

private:
    [[nodiscard]] Genome move(Random& random) override {
        std::vector<double> guided;
        for (std::size_t candidate = 0; candidate <= size(); ++candidate) {
            guided.push_back(score(candidate) - penalty_of(genome(candidate)));
        }
        // A plateau gives no measure for a penalty, so the search walks across it.
        const std::size_t chosen = typical_change() > 0 ? ranking(guided).front() : best_candidate();
        if (is_stuck(patience_, penalty_of(genome(previous())) - penalty_of(genome(current)))) {
            penalise(genome(current), share_ * typical_change(), random);
        }
        return genome(chosen);
    }

    [[nodiscard]] double penalty_of(const Genome& candidate) const {
        double sum = 0;
        for (std::size_t gene = 0; gene < candidate.genes.size(); ++gene) {
            sum += penalties_[attributes_.of(candidate, gene)];
        }
        return sum;
    }

    void penalise(const Genome& optimum, double amount, Random& random) {
        // Going round from a random gene breaks ties.
        const std::size_t genes = optimum.genes.size();
        const std::size_t first = random.below(genes);
        double* least = nullptr;
        for (std::size_t offset = 0; offset < genes; ++offset) {
            double& own = penalties_[attributes_.of(optimum, (first + offset) % genes)];
            least = least == nullptr || own < *least ? &own : least;
        }
        if (least != nullptr) {
            *least += amount;
        }
    }

    Attributes attributes_;
    double share_;
    std::size_t patience_;
    std::vector<double> penalties_;
};

}  // namespace

BROOD_REGISTER(DynamicLocalSearch, "dynamic_local_search", "Descent that fills in each local optimum with penalties.",
               DynamicLocalSearch::penalty, Attributes::parts, LocalSearch::patience, LocalSearch::neighbours,
               LocalSearch::mutation, UsualGenotype{"real"});

}  // namespace brood
