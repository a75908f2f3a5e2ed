#include "tour_colony.hpp"

#include <algorithm>
#include <numeric>

namespace brood {

TourColony::TourColony(Setup& setup, const EdgeCosts& costs, double evaporation, double best_chance)
    : costs_(&costs),
      variant_(setup[variant]),
      alpha_(setup[alpha]),
      beta_(setup[beta]),
      candidate_count_(std::min(setup.count(candidates), costs.cities - 1)),
      exploration_(setup[exploration]),
      annealing_(static_cast<double>(setup[annealing])),
      local_search_(setup[local_search]),
      evaporation_(evaporation),
      best_chance_(best_chance) {
    constexpr std::size_t bytes_for_an_edge = 48;
    if (exploration_.empty()) {
        exploration_ = {variant_ == "acs" ? 0.1 : 1};
    }
    setup.claim_memory(static_cast<double>(costs.cities * candidate_count_ * bytes_for_an_edge), "its pheromone",
                       setup.origin(candidates));
}

void TourColony::weigh(std::size_t edge) {
    weights_[edge] = (alpha_ == 1 ? pheromone_[edge] : std::pow(pheromone_[edge], alpha_)) * shortness_[edge];
}

template <class Change>
void TourColony::change_edge(City one, City other, Change change) {
    for (const auto& [from, to] : {std::pair{one, other}, std::pair{other, one}}) {
        const std::span<const City> near = candidates_->of(from);
        if (const auto found = std::ranges::find(near, to); found != near.end()) {
            const std::size_t edge = from * near.size() + static_cast<std::size_t>(found - near.begin());
            pheromone_[edge] = change(pheromone_[edge]);
            weigh(edge);
        }
    }
}

template <class Change>
void TourColony::change_tour(std::span<const City> tour, Change change) {
    for (std::size_t stop = 0; stop < tour.size(); ++stop) {
        change_edge(tour[stop], tour[(stop + 1) % tour.size()], change);
    }
}

/// The first level of pheromone follows from the length of a greedy tour, by each variant's own formula.
void TourColony::prepare(Random& random) {
    candidates_ = std::make_unique<Candidates>(*costs_, candidate_count_);
    improver_ = std::make_unique<TourImprover>(*costs_, *candidates_, local_search_ == "or_opt");
    for (City city = 0; city < costs_->cities; ++city) {
        std::ranges::transform(candidates_->costs_of(city), std::back_inserter(shortness_),
                               [&](double cost) { return std::pow(cost + 0.1, -beta_); });
    }
    weights_ = shortness_;
    if (pheromone_.empty()) {
        const auto cities = static_cast<double>(costs_->cities);
        const double greedy = costs_->length_of(walk(0, random)) + 1;
        first_level_ = variant_ == "acs" ? 1 / (cities * greedy) : 1 / (std::max(evaporation_, 1e-6) * greedy);
        pheromone_.assign(shortness_.size(), first_level_);
    }
    for (std::size_t edge = 0; edge < weights_.size(); ++edge) {
        weigh(edge);
    }
}

/// With no candidate left, it takes the nearest city of all.
City TourColony::choose(City from, double explores, Random& random) {
    const std::span<const City> near = candidates_->of(from);
    odds_.resize(near.size());
    double total = 0;
    for (std::size_t rank = 0; rank < near.size(); ++rank) {
        total += odds_[rank] =
            weights_[from * near.size() + rank] * static_cast<double>(places_[near[rank]] < unvisited_.size());
    }
    if (total == 0) {
        std::pair nearest{HUGE_VAL, unvisited_.front()};
        for (const City city : unvisited_) {
            nearest = std::min(nearest, {costs_->cost(from, city), city});
        }
        return nearest.second;
    }
    double ticket = explores == 1 || random.chance(explores) ? random.uniform() * total : HUGE_VAL;
    for (std::size_t rank = 0; rank < near.size() && ticket < total; ++rank) {
        ticket -= odds_[rank];
        if (ticket < 0) {
            return near[rank];
        }
    }
    return near[static_cast<std::size_t>(std::ranges::max_element(odds_) - odds_.begin())];
}

std::vector<City> TourColony::walk(double explores, Random& random) {
    unvisited_.resize(costs_->cities);
    places_.resize(costs_->cities);
    std::iota(unvisited_.begin(), unvisited_.end(), 0);
    std::iota(places_.begin(), places_.end(), 0);
    std::vector<City> tour;
    tour.reserve(costs_->cities);
    while (!unvisited_.empty()) {
        const City city =
            tour.empty() ? static_cast<City>(random.below(costs_->cities)) : choose(tour.back(), explores, random);
        unvisited_[places_[city]] = unvisited_.back();
        places_[unvisited_.back()] = places_[city];
        places_[city] = costs_->cities;
        unvisited_.pop_back();
        tour.push_back(city);
    }
    return tour;
}

void TourColony::build(std::span<Request> requests, const Genome& start, Random& random) {
    if (!candidates_) {
        prepare(random);
    }
    const double explores = std::lerp(exploration_.front(), exploration_.back(),
                                      std::min(static_cast<double>(generation_) / annealing_, 1.0));
    tours_.clear();
    for (Request& request : requests) {
        std::vector<City>& tour = tours_.emplace_back(walk(explores, random));
        if (tours_.size() == 1 && generation_ == 0 && !start.genes.empty()) {
            std::ranges::transform(start.genes, tour.begin(), [](double gene) { return static_cast<City>(gene); });
        }
        if (variant_ == "acs") {
            // An edge that an ant has used draws the next ones less.
            constexpr double wear = 0.1;
            change_tour(tour, [&](double level) { return std::lerp(level, first_level_, wear); });
        }
        if (local_search_ != "none") {
            improver_->improve(tour, best_);
        }
        request.genome.genes.assign(tour.begin(), tour.end());
    }
}

void TourColony::reinforce() {
    std::vector<double> lengths;
    std::ranges::transform(tours_, std::back_inserter(lengths),
                           [&](const std::vector<City>& tour) { return costs_->length_of(tour) + 1; });
    const auto winner = static_cast<std::size_t>(std::ranges::min_element(lengths) - lengths.begin());
    if (lengths[winner] < best_length_) {
        best_length_ = lengths[winner];
        best_ = tours_[winner];
    }
    ++generation_;
    if (variant_ == "acs") {
        change_tour(best_, [&](double level) { return std::lerp(level, 1 / best_length_, evaporation_); });
        return;
    }
    const auto cities = static_cast<double>(costs_->cities);
    const auto deposit = [&](std::span<const City> tour, double amount) {
        change_tour(tour, [amount](double level) { return level + amount; });
    };
    std::ranges::for_each(pheromone_, [&](double& level) { level *= 1 - evaporation_; });
    Range allowed{1e-100, HUGE_VAL};
    if (variant_ == "mmas") {
        // The best tour of all gets its turn ever more often. Local search needs that sooner, and a lower floor.
        const bool is_improved = local_search_ != "none";
        const std::size_t interval = is_improved ? 25 / (1 + generation_ / 10) + 1 : 25;
        generation_ % interval == 0 ? deposit(best_, 1 / best_length_) : deposit(tours_[winner], 1 / lengths[winner]);
        const double each = std::pow(best_chance_, 1 / cities);
        const double share =
            is_improved ? 1 / (2 * cities) : (1 - each) / (each * static_cast<double>(candidate_count_ + 1) / 2);
        allowed.high = 1 / (std::max(evaporation_, 1e-6) * best_length_);
        allowed.low = allowed.high * std::min(share, 1.0);
    } else {
        for (std::size_t ant = 0; ant < tours_.size(); ++ant) {
            deposit(tours_[ant], 1 / lengths[ant]);
        }
        deposit(best_, variant_ == "elitist" ? static_cast<double>(tours_.size()) / (2 * best_length_) : 0);
    }
    for (std::size_t edge = 0; edge < pheromone_.size(); ++edge) {
        pheromone_[edge] = std::clamp(pheromone_[edge], allowed.low, allowed.high);
        weigh(edge);
    }
}

void TourColony::checkpoint(Archive& archive) {
    std::vector<std::size_t> best(best_.begin(), best_.end());
    archive.keep("best", best);
    best_.assign(best.begin(), best.end());
    archive.keep("trails", pheromone_);
    archive.keep("first_level", first_level_);
    archive.keep("best_length", best_length_);
    archive.keep("generation", generation_);
}

}  // namespace brood
