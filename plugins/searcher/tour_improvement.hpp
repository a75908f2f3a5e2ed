#pragma once

#include <brood/tour.hpp>

#include <deque>
#include <span>
#include <vector>

namespace brood {

/// For each city, the few that are nearest, in order.
class Candidates {
public:
    Candidates(const EdgeCosts& costs, std::size_t count);

    [[nodiscard]] std::span<const City> of(City city) const {
        return std::span(cities_).subspan(city * count_, count_);
    }
    [[nodiscard]] std::span<const double> costs_of(City city) const {
        return std::span(costs_).subspan(city * count_, count_);
    }

private:
    std::size_t count_;
    std::vector<City> cities_;
    std::vector<double> costs_;
};

/// 2-opt, and perhaps Or-opt, until no move towards a candidate helps. A city is looked at again only when one of its
/// edges has changed (Bentley 1992).
class TourImprover {
public:
    TourImprover(const EdgeCosts& costs, const Candidates& candidates, bool moves_stretches)
        : costs_(&costs), candidates_(&candidates), moves_stretches_(moves_stretches) {}

    /// `settled` is a tour that is improved already, or nothing. Where the two agree there is little to find.
    void improve(std::vector<City>& tour, std::span<const City> settled);

private:
    [[nodiscard]] City beside(City city, bool forwards) const;
    void wake(std::initializer_list<City> cities);
    void exchange(City a, City b, City c, City d);
    bool try_two_opt(City a, bool forwards);
    bool try_or_opt(City first, bool forwards);

    const EdgeCosts* costs_;
    const Candidates* candidates_;
    bool moves_stretches_;
    std::vector<City> tour_;
    std::vector<std::size_t> places_;
    std::deque<City> awake_;
    std::vector<std::uint8_t> is_awake_;
};

}  // namespace brood
