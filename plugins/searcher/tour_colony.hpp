#pragma once

#include <cmath>
#include "tour_improvement.hpp"

#include <brood/searcher.hpp>

#include <memory>
#include <string>
#include <vector>

namespace brood {

/// Ants that build round trips. Each goes from city to city in proportion to pheromone^alpha / cost^beta, and pheromone
/// lies only on the edges to each city's candidates.
class TourColony {
public:
    static constexpr Choice variant{
        .name = "variant",
        .fallback = "mmas",
        .options = "as elitist acs mmas",
        .help = "For tours: Ant System, the same with elitist ants, Ant Colony System, or MAX-MIN."};
    static constexpr Real alpha{
        .name = "alpha", .fallback = 1, .range = {0, 10}, .help = "For tours: the power of the pheromone."};
    static constexpr Real beta{
        .name = "beta", .fallback = 2, .range = {0, 10}, .help = "For tours: the power of an edge's shortness."};
    static constexpr Integer candidates{
        .name = "candidates",
        .fallback = 15,
        .range = {1, 1e4},
        .help = "For tours: the nearest cities that an ant chooses among, while any is left."};
    static constexpr Reals exploration{.name = "exploration",
                                       .range = {0, 1},
                                       .length = {1, 2},
                                       .help =
                                           "For tours: the chance of drawing an edge and not taking the best; or its "
                                           "first and last value. Empty: 0.1 for acs, else 1."};
    static constexpr Integer annealing{.name = "annealing",
                                       .fallback = 200,
                                       .range = {1, 1e12},
                                       .help = "For tours: the generations between those two."};
    static constexpr Choice local_search{.name = "local_search",
                                         .fallback = "none",
                                         .options = "none two_opt or_opt",
                                         .help = "For tours: what improves each. or_opt includes two_opt."};

    TourColony(Setup& setup, const EdgeCosts& costs, double evaporation, double best_chance);

    /// The first generation starts with `start`, if that is not empty.
    void build(std::span<Request> requests, const Genome& start, Random& random);

    /// It goes by the lengths of the tours, whatever the fitness.
    void reinforce();

    void checkpoint(Archive& archive);

private:
    void prepare(Random& random);
    void weigh(std::size_t edge);
    [[nodiscard]] std::vector<City> walk(double explores, Random& random);
    [[nodiscard]] City choose(City from, double explores, Random& random);

    template <class Change>
    void change_edge(City one, City other, Change change);

    template <class Change>
    void change_tour(std::span<const City> tour, Change change);

    const EdgeCosts* costs_;
    std::string variant_;
    double alpha_;
    double beta_;
    std::size_t candidate_count_;
    std::vector<double> exploration_;
    double annealing_;
    std::string local_search_;
    double evaporation_;
    double best_chance_;

    // These take long to make for many cities, so they wait for the first generation.
    std::unique_ptr<Candidates> candidates_;
    std::unique_ptr<TourImprover> improver_;
    std::vector<double> shortness_;
    std::vector<double> weights_;

    std::vector<double> pheromone_;
    double first_level_ = 0;
    std::vector<City> best_;
    double best_length_ = HUGE_VAL;
    std::size_t generation_ = 0;

    std::vector<std::vector<City>> tours_;
    std::vector<City> unvisited_;
    std::vector<std::size_t> places_;  ///< Of each city among those; or past them, once it is visited.
    std::vector<double> odds_;
};

}  // namespace brood
