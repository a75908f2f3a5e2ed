#pragma once

// Statistics that assume nothing about the shape of a distribution, since the results of evolution are seldom normal.
// Samples are sorted, not empty, and free of NaN.

#include <span>
#include <vector>

namespace brood {

using Sample = std::span<const double>;

/// These two take any values. The deviation is that of a sample, so it is NaN for one value.
double mean_of(std::span<const double> values);
double deviation_of(std::span<const double> values);

/// Interpolates between the two nearest values, as NumPy and R do by default.
double quantile(Sample sorted, double share);

struct Interval {
    double low = 0;
    double high = 0;
};

/// A 95% percentile interval for the median, from 10,000 resamples that are the same every time.
Interval bootstrap_median(Sample sorted);

struct RankTest {
    double u = 0;       ///< The pairs in which the first sample's value is the larger; a tie counts half.
    double p = 1;       ///< Two-sided.
    double effect = 0;  ///< Vargha and Delaney's A: the share of such pairs.
};

/// Exact if there are no ties and one sample has at most eight values. Otherwise it uses the normal approximation,
/// corrected for ties and continuity. SciPy chooses in the same way.
RankTest mann_whitney(Sample first, Sample second);

/// Holm's correction for testing several hypotheses.
std::vector<double> holm(std::span<const double> p_values);

}  // namespace brood
