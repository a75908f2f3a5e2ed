#include "tour_improvement.hpp"

#include <algorithm>
#include <array>
#include <tuple>
#include <utility>

namespace brood {
namespace {

/// A gain that rounding could explain might be won again and again.
bool is_gain(double saved, double added) {
    return added < saved * (1 - 1e-12);
}

}  // namespace

Candidates::Candidates(const EdgeCosts& costs, std::size_t count) : count_(std::min(count, costs.cities - 1)) {
    std::vector<std::pair<double, City>> nearest;
    for (City city = 0; city < costs.cities; ++city) {
        nearest.clear();
        for (City other = 0; other < costs.cities; ++other) {
            const std::pair entry{costs.cost(city, other), other};
            if (other != city && (nearest.size() < count_ || entry < nearest.back())) {
                nearest.resize(std::min(nearest.size(), count_ - 1));
                nearest.insert(std::ranges::upper_bound(nearest, entry), entry);
            }
        }
        for (const auto& [cost, other] : nearest) {
            costs_.push_back(cost);
            cities_.push_back(other);
        }
    }
}

City TourImprover::beside(City city, bool forwards) const {
    const std::size_t place = places_[city];
    if (forwards) {
        return tour_[place + 1 == tour_.size() ? 0 : place + 1];
    }
    return tour_[(place == 0 ? tour_.size() : place) - 1];
}

void TourImprover::wake(std::initializer_list<City> cities) {
    for (const City city : cities) {
        if (std::exchange(is_awake_[city], 1) == 0) {
            awake_.push_back(city);
        }
    }
}

/// Replaces the edges a-b and c-d, which point the same way round, by a-c and b-d. It reverses the shorter part.
void TourImprover::exchange(City a, City b, City c, City d) {
    wake({a, b, c, d});
    if (beside(a, true) != b) {
        std::swap(a, d);
        std::swap(b, c);
    }
    const std::size_t size = tour_.size();
    const std::size_t inner = (places_[c] + size - places_[b]) % size + 1;
    const bool is_inner_shorter = 2 * inner <= size;
    std::size_t low = places_[is_inner_shorter ? b : d];
    std::size_t high = places_[is_inner_shorter ? c : a];
    for (std::size_t swaps = (is_inner_shorter ? inner : size - inner) / 2; swaps > 0; --swaps) {
        std::swap(tour_[low], tour_[high]);
        places_[tour_[low]] = low;
        places_[tour_[high]] = high;
        low = low + 1 == size ? 0 : low + 1;
        high = (high == 0 ? size : high) - 1;
    }
}

bool TourImprover::try_two_opt(City a, bool forwards) {
    const City b = beside(a, forwards);
    const double old = costs_->cost(a, b);
    const std::span<const double> near = candidates_->costs_of(a);
    for (std::size_t rank = 0; rank < near.size() && near[rank] < old; ++rank) {
        const City c = candidates_->of(a)[rank];
        const City d = beside(c, forwards);
        if (d != a && is_gain(old + costs_->cost(c, d), near[rank] + costs_->cost(b, d))) {
            exchange(a, b, c, d);
            return true;
        }
    }
    return false;
}

/// Moves up to three cities, from `first` on, to beside one of its candidates.
bool TourImprover::try_or_opt(City first, bool forwards) {
    constexpr std::size_t longest = 3;
    const City before = beside(first, !forwards);
    const std::span<const double> near = candidates_->costs_of(first);
    std::array<City, longest> stretch{};
    City last = first;
    for (std::size_t size = 1; size <= longest && size + 4 < tour_.size(); ++size, last = beside(last, forwards)) {
        stretch.at(size - 1) = last;
        const City after = beside(last, forwards);
        const auto is_involved = [&](City city) {
            return city == before || city == after || std::ranges::count(std::span(stretch).first(size), city) > 0;
        };
        const double cut = costs_->cost(before, first) + costs_->cost(last, after);
        const double bridge = costs_->cost(before, after);
        for (std::size_t rank = 0; rank < near.size() && near[rank] < cut - bridge; ++rank) {
            const City host = candidates_->of(first)[rank];
            for (const bool keeps_direction : {true, false}) {
                const City other = beside(host, keeps_direction == forwards);
                if (is_involved(host) || is_involved(other) ||
                    !is_gain(cut + costs_->cost(host, other), bridge + near[rank] + costs_->cost(last, other))) {
                    continue;
                }
                // Two exchanges put it there backwards, and a third turns it round.
                const auto [nearer, further] = keeps_direction ? std::pair{host, other} : std::pair{other, host};
                exchange(before, first, nearer, further);
                exchange(before, nearer, after, last);
                if (keeps_direction && size > 1) {
                    exchange(nearer, last, first, further);
                }
                return true;
            }
        }
    }
    return false;
}

void TourImprover::improve(std::vector<City>& tour, std::span<const City> settled) {
    tour_.swap(tour);
    places_.resize(tour_.size());
    is_awake_.assign(tour_.size(), 0);
    for (std::size_t place = 0; place < tour_.size(); ++place) {
        places_[tour_[place]] = place;
    }
    for (std::size_t place = 0; place < tour_.size(); ++place) {
        const std::span<const City> model = settled.empty() ? tour_ : settled;
        const City city = model[place];
        const City next = model[(place + 1) % model.size()];
        if (settled.empty() || (beside(city, true) != next && beside(city, false) != next)) {
            wake({city, next});
        }
    }
    while (!awake_.empty()) {
        const City city = awake_.front();
        awake_.pop_front();
        is_awake_[city] = 0;
        std::ignore = try_two_opt(city, true) || try_two_opt(city, false) ||
                      (moves_stretches_ && (try_or_opt(city, true) || try_or_opt(city, false)));
    }
    tour_.swap(tour);
}

}  // namespace brood
