#include "statistics/statistics.hpp"

#include <brood/random.hpp>

#include <boost/math/distributions/normal.hpp>

#include <algorithm>
#include <cmath>
#include <numeric>

namespace brood {
namespace {

/// Works for infinite ends too.
double between(double low, double high, double share) {
    return low == high || share == 0 || std::isinf(low) ? low : low + (high - low) * share;
}

double median_of_resample(Sample sorted, std::vector<std::size_t>& counts, Random& random) {
    const std::size_t size = sorted.size();
    counts.assign(size, 0);
    for (std::size_t draw = 0; draw < size; ++draw) {
        ++counts[random.below(size)];
    }
    std::partial_sum(counts.begin(), counts.end(), counts.begin());
    const auto at_rank = [&](std::size_t rank) {
        return sorted[std::ranges::upper_bound(counts, rank) - counts.begin()];
    };
    return between(at_rank((size - 1) / 2), at_rank(size / 2), 0.5);
}

/// P(U <= u). The ways to get each U are the coefficients of the product of (1 - q^(large + i)) / (1 - q^i) over i
/// from 1 to small.
double exact_tail(std::size_t u, std::size_t small, std::size_t large) {
    std::vector<double> ways(u + 1);
    ways[0] = 1;
    double arrangements = 1;
    for (std::size_t i = 1; i <= small; ++i) {
        for (std::size_t power = u; power >= large + i; --power) {
            ways[power] -= ways[power - large - i];
        }
        for (std::size_t power = i; power <= u; ++power) {
            ways[power] += ways[power - i];
        }
        arrangements *= static_cast<double>(large + i) / static_cast<double>(i);
    }
    return std::accumulate(ways.begin(), ways.end(), 0.0) / arrangements;
}

/// The sum of t^3 - t over the groups of t equal values.
double tie_term(Sample first, Sample second) {
    std::vector<double> all;
    std::ranges::merge(first, second, std::back_inserter(all));
    double sum = 0;
    for (auto group = all.begin(); group != all.end();) {
        const auto end = std::upper_bound(group, all.end(), *group);
        const auto size = static_cast<double>(end - group);
        sum += size * size * size - size;
        group = end;
    }
    return sum;
}

double normal_tail(double u, double pairs, double total, double ties) {
    const double variance = pairs / 12 * (total + 1 - ties / (total * (total - 1)));
    return variance > 0 ? cdf(boost::math::normal(pairs / 2, std::sqrt(variance)), u + 0.5) : 1;
}

}  // namespace

double mean_of(std::span<const double> values) {
    return std::accumulate(values.begin(), values.end(), 0.0) / static_cast<double>(values.size());
}

double deviation_of(std::span<const double> values) {
    const double mean = mean_of(values);
    double squares = 0;
    for (const double value : values) {
        squares += (value - mean) * (value - mean);
    }
    return std::sqrt(squares / static_cast<double>(values.size() - 1));
}

double quantile(Sample sorted, double share) {
    const double place = share * static_cast<double>(sorted.size() - 1);
    const auto below = static_cast<std::size_t>(place);
    return between(sorted[below], sorted[std::min(below + 1, sorted.size() - 1)], place - std::floor(place));
}

Interval bootstrap_median(Sample sorted) {
    constexpr std::size_t resamples = 10'000;
    Random random{Seed{}};
    std::vector<std::size_t> counts;
    std::vector<double> medians(resamples);
    std::ranges::generate(medians, [&] { return median_of_resample(sorted, counts, random); });
    std::ranges::sort(medians);
    return {quantile(medians, 0.025), quantile(medians, 0.975)};
}

RankTest mann_whitney(Sample first, Sample second) {
    constexpr std::size_t largest_exact = 8;
    double u = 0;
    for (const double value : first) {
        const auto equal = std::ranges::equal_range(second, value);
        u += static_cast<double>(equal.begin() - second.begin()) + static_cast<double>(equal.size()) / 2;
    }
    const std::size_t small = std::min(first.size(), second.size());
    const std::size_t large = std::max(first.size(), second.size());
    const auto pairs = static_cast<double>(small * large);
    const double lesser = std::min(u, pairs - u);
    const double ties = tie_term(first, second);
    const double tail = ties == 0 && small <= largest_exact
                            ? exact_tail(static_cast<std::size_t>(lesser), small, large)
                            : normal_tail(lesser, pairs, static_cast<double>(small + large), ties);
    return {.u = u, .p = std::min(2 * tail, 1.0), .effect = u / pairs};
}

std::vector<double> holm(std::span<const double> p_values) {
    std::vector<std::size_t> order(p_values.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::sort(order, {}, [&](std::size_t index) { return p_values[index]; });
    std::vector<double> corrected(p_values.size());
    double floor = 0;
    auto remaining = static_cast<double>(p_values.size());
    for (const std::size_t index : order) {
        floor = std::clamp(p_values[index] * remaining--, floor, 1.0);
        corrected[index] = floor;
    }
    return corrected;
}

}  // namespace brood
