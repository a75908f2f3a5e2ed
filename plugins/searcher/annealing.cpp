#include <brood/local_search.hpp>

#include <cmath>

namespace brood {
namespace {

/// Simulated annealing (Kirkpatrick, Gelatt and Vecchi 1983): a neighbour that is worse by d is taken with probability
/// exp(-d / temperature). They are tried in turn and the first that is taken wins, so the walk is Metropolis's own.
class Annealing final : public LocalSearch {
public:
    static constexpr Real temperature{.name = "temperature",
                                      .range = {0, 1e300},
                                      .help =
                                          "At the start, in units of fitness. Unset: a tenth of how much the first "
                                          "neighbours differ from their origin."};
    static constexpr Real cooling{.name = "cooling",
                                  .fallback = 0.95,
                                  .range = {0, 1},
                                  .help = "What each generation multiplies the temperature by."};

    explicit Annealing(Setup& setup)
        : LocalSearch(setup),
          temperature_(setup.has(temperature) ? setup[temperature] : unknown),
          cooling_(setup[cooling]) {}

    void checkpoint(Archive& archive) override {
        LocalSearch::checkpoint(archive);
        archive.keep("temperature", temperature_);
    }

private:
    static constexpr double unknown = -1;

    [[nodiscard]] Genome move(Random& random) override {
        const double heat = temperature_ == unknown ? typical_change() / 10 : temperature_;
        // A plateau says nothing about the scale of the fitness.
        temperature_ = temperature_ == unknown && heat == 0 ? unknown : heat * cooling_;
        for (std::size_t candidate = 1; candidate <= size(); ++candidate) {
            if (score(candidate) >= score(current) ||
                random.chance(std::exp((score(candidate) - score(current)) / heat))) {
                return genome(candidate);
            }
        }
        return genome(current);
    }

    double temperature_;
    double cooling_;
};

}  // namespace

BROOD_REGISTER(Annealing, "annealing", "Simulated annealing: takes worse neighbours, less and less often.",
               Annealing::temperature, Annealing::cooling, LocalSearch::neighbours, LocalSearch::mutation);

}  // namespace brood
