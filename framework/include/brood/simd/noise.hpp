#if defined(BROOD_SIMD_NOISE_HPP) == defined(HWY_TARGET_TOGGLE)
#ifdef BROOD_SIMD_NOISE_HPP
#undef BROOD_SIMD_NOISE_HPP
#else
#define BROOD_SIMD_NOISE_HPP
#endif

#include <brood/random.hpp>
#include <brood/simd/lanes.hpp>

HWY_BEFORE_NAMESPACE();
namespace brood::HWY_NAMESPACE {

/// One random number for each robot in the current step. It is a hash of the trial, the robot, the stream and the
/// step, so it has no state and does not depend on where in a batch the robot is.
class Noise {
public:
    HWY_INLINE Noise(const Batch& batch, Seed stream)
        : keys_(batch.noise_keys()), salt_(static_cast<std::uint32_t>(stream.branch(batch.step()).value())) {}

    /// Nearly normal with mean 0, but never beyond 3.5 deviations: it is the sum of four random bytes.
    [[nodiscard]] HWY_INLINE Floats bell(std::size_t column, float deviation) const {
        constexpr float sum_mean = 510;
        constexpr float sum_deviation = 147.8005F;
        const Words random = bits(column);
        const Words alternate_bytes = splat_word(0x00FF00FF);
        const Words pairs = (random & alternate_bytes) + (hn::ShiftRight<8>(random) & alternate_bytes);
        const Words sum = hn::ShiftRight<16>(pairs + hn::ShiftLeft<16>(pairs));
        return (hn::ConvertTo(FloatTag{}, hn::BitCast(IntTag{}, sum)) - sum_mean) * (deviation / sum_deviation);
    }

    /// From 0 up to, but not including, 1.
    [[nodiscard]] HWY_INLINE Floats uniform(std::size_t column) const { return share_of(bits(column)); }

    /// The same for a pair of robots: each lane's, and the one of that number in its world.
    [[nodiscard]] HWY_INLINE Floats uniform(std::size_t column, Floats other) const {
        return share_of(hashed(bits(column) + hn::BitCast(WordTag{}, hn::ConvertTo(IntTag{}, other))));
    }

private:
    static HWY_INLINE Floats share_of(Words random) {
        return hn::ConvertTo(FloatTag{}, hn::BitCast(IntTag{}, hn::ShiftRight<8>(random))) * 0x1p-24F;
    }

    [[nodiscard]] HWY_INLINE Words bits(std::size_t column) const {
        return hashed(hn::LoadU(WordTag{}, keys_ + column) ^ splat_word(salt_));
    }

    /// The constants are those of Wellons's hash lowbias32.
    static HWY_INLINE Words hashed(Words hash) {
        hash = hash * splat_word(0x7feb352d);
        hash = (hash ^ hn::ShiftRight<15>(hash)) * splat_word(0x846ca68b);
        return hash ^ hn::ShiftRight<16>(hash);
    }

    const std::uint32_t* keys_;
    std::uint32_t salt_;
};

}  // namespace brood::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
