#pragma once

#include <cstddef>
#include <cstdint>
#include <limits>
#include <string_view>
#include <utility>

namespace brood {

/// Names a random stream. Seeds form a tree, such as run, purpose, generation, trial, so that what one part of an
/// experiment draws never depends on how much another drew, or on which thread.
class Seed {
public:
    constexpr explicit Seed(std::uint64_t value = 0) : value_(value) {}

    [[nodiscard]] constexpr Seed branch(std::uint64_t index) const {
        return Seed(scramble(scramble(value_ + golden_gamma) ^ index));
    }

    [[nodiscard]] constexpr Seed branch(std::string_view purpose) const {
        Seed seed = branch(purpose.size());
        for (const char letter : purpose) {
            seed = seed.branch(static_cast<unsigned char>(letter));
        }
        return seed;
    }

    [[nodiscard]] constexpr std::uint64_t value() const { return value_; }

    constexpr bool operator==(const Seed&) const = default;

private:
    friend class Random;

    // SplitMix64 (Steele, Lea and Flood 2014). Starting a stream costs nothing, and every trial starts several.
    static constexpr std::uint64_t golden_gamma = 0x9e3779b97f4a7c15;

    static constexpr std::uint64_t scramble(std::uint64_t bits) {
        bits = (bits ^ (bits >> 30U)) * 0xbf58476d1ce4e5b9;
        bits = (bits ^ (bits >> 27U)) * 0x94d049bb133111eb;
        return bits ^ (bits >> 31U);
    }

    std::uint64_t value_;
};

/// A stream of random numbers that is the same with every standard library.
class Random {
public:
    using result_type = std::uint64_t;

    explicit Random(Seed seed) : state_(seed.value()) {}

    static constexpr result_type min() { return 0; }
    static constexpr result_type max() { return std::numeric_limits<result_type>::max(); }

    result_type operator()() {
        state_ += Seed::golden_gamma;
        return Seed::scramble(state_);
    }

    /// From 0 up to, but not including, 1.
    double uniform() { return static_cast<double>((*this)() >> 11U) * 0x1p-53; }

    double uniform(double low, double high) { return low + (high - low) * uniform(); }

    bool chance(double probability) { return uniform() < probability; }

    /// One of 0, 1, ..., count - 1.
    std::size_t below(std::size_t count) { return static_cast<std::size_t>(uniform() * static_cast<double>(count)); }

    /// Fisher and Yates's. `std::shuffle` differs between libraries.
    void shuffle(auto& items) {
        for (std::size_t left = items.size(); left > 1; --left) {
            std::swap(items[left - 1], items[below(left)]);
        }
    }

    /// With mean 0 and standard deviation 1.
    double normal();

private:
    std::uint64_t state_;
};

}  // namespace brood
