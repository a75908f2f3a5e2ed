// Arithmetic on several robots at once. A kernel's file is compiled once for each instruction set, and Highway picks
// the best at run time; so this header has Highway's toggling guard, and follows <hwy/foreach_target.h>.
//
// Kernels must give the same bits on every instruction set. So they add, multiply, divide and take square roots, but
// never fuse or approximate these, and never add across lanes.

#if defined(BROOD_SIMD_LANES_HPP) == defined(HWY_TARGET_TOGGLE)
#ifdef BROOD_SIMD_LANES_HPP
#undef BROOD_SIMD_LANES_HPP
#else
#define BROOD_SIMD_LANES_HPP
#endif

#include <brood/batch.hpp>

#include <hwy/highway.h>

#include <cstddef>
#include <cstdint>
#include <limits>

HWY_BEFORE_NAMESPACE();
namespace brood::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

using FloatTag = hn::ScalableTag<float>;
using WordTag = hn::RebindToUnsigned<FloatTag>;
using IntTag = hn::RebindToSigned<FloatTag>;
using Floats = hn::Vec<FloatTag>;
using Words = hn::Vec<WordTag>;
using Ints = hn::Vec<IntTag>;
using Mask = hn::Mask<FloatTag>;

inline constexpr std::size_t lanes = hn::MaxLanes(FloatTag{});
static_assert(Batch::block % lanes == 0);

inline constexpr float infinity = std::numeric_limits<float>::infinity();
inline constexpr float not_a_number = std::numeric_limits<float>::quiet_NaN();

HWY_INLINE Floats splat(float value) {
    return hn::Set(FloatTag{}, value);
}

HWY_INLINE Words splat_word(std::uint32_t value) {
    return hn::Set(WordTag{}, value);
}

HWY_INLINE Floats load(const float* from) {
    return hn::LoadU(FloatTag{}, from);
}

HWY_INLINE void store(Floats value, float* to) {
    hn::StoreU(value, FloatTag{}, to);
}

// Mixing in plain numbers lets a kernel read like its formula.
// clang-format off
HWY_INLINE Floats operator+(Floats a, float b) { return a + splat(b); }
HWY_INLINE Floats operator-(Floats a, float b) { return a - splat(b); }
HWY_INLINE Floats operator*(Floats a, float b) { return a * splat(b); }
HWY_INLINE Floats operator/(Floats a, float b) { return a / splat(b); }
HWY_INLINE Floats operator+(float a, Floats b) { return splat(a) + b; }
HWY_INLINE Floats operator-(float a, Floats b) { return splat(a) - b; }
HWY_INLINE Floats operator*(float a, Floats b) { return splat(a) * b; }
HWY_INLINE Floats operator/(float a, Floats b) { return splat(a) / b; }
HWY_INLINE Floats operator-(Floats a) { return hn::Neg(a); }
HWY_INLINE Mask operator<(Floats a, float b) { return a < splat(b); }
HWY_INLINE Mask operator>(Floats a, float b) { return a > splat(b); }
HWY_INLINE Mask operator<=(Floats a, float b) { return a <= splat(b); }
HWY_INLINE Mask operator>=(Floats a, float b) { return a >= splat(b); }
HWY_INLINE Mask operator==(Floats a, float b) { return a == splat(b); }
// clang-format on

HWY_INLINE Floats choose(Mask condition, Floats yes, Floats no) {
    return hn::IfThenElse(condition, yes, no);
}

HWY_INLINE Floats or_zero(Mask condition, Floats value) {
    return hn::IfThenElseZero(condition, value);
}

HWY_INLINE Floats one_if(Mask condition) {
    return or_zero(condition, splat(1));
}

HWY_INLINE bool any(Mask mask) {
    return !hn::AllFalse(FloatTag{}, mask);
}

HWY_INLINE Floats zero_if_nan(Floats value) {
    return hn::IfThenZeroElse(hn::IsNaN(value), value);
}

/// For numbers that cannot be NaN: instruction sets disagree on the minimum of one.
HWY_INLINE Floats clamp(Floats value, float low, float high) {
    return hn::Min(hn::Max(value, splat(low)), splat(high));
}

/// NaN stays NaN.
HWY_INLINE Floats clamp_any(Floats value, float low, float high) {
    return choose(value < low, splat(low), choose(value > high, splat(high), value));
}

/// Kahan's sum carries each addition's rounding into the next, so that a million steps add up as well as ten.
HWY_INLINE void add_to_sum(Floats value, float* sum, float* rounding) {
    const Floats before = load(sum);
    const Floats addend = value - load(rounding);
    const Floats after = before + addend;
    store((after - before) - addend, rounding);
    store(after, sum);
}

/// Loads each lane's number from a row of its own, given by its index. The batch must have under 2^31 numbers.
HWY_INLINE Floats load_from(const Batch& batch, Floats rows, std::size_t column) {
    const Ints starts = hn::ConvertTo(IntTag{}, rows) * hn::Set(IntTag{}, static_cast<std::int32_t>(batch.stride()));
    return hn::GatherIndex(FloatTag{}, batch[Row{}] + column, starts + hn::Iota(IntTag{}, 0));
}

/// A vector in the plane, for each lane.
struct Vectors {
    Floats x;
    Floats y;
};

HWY_INLINE Vectors splat(float x, float y) {
    return {splat(x), splat(y)};
}

/// Loads from a pair of rows.
HWY_INLINE Vectors load(const Batch& batch, Row x, Row y, std::size_t column) {
    return {load(batch[x] + column), load(batch[y] + column)};
}

HWY_INLINE void store(const Vectors& value, Batch& batch, Row x, Row y, std::size_t column) {
    store(value.x, batch[x] + column);
    store(value.y, batch[y] + column);
}

HWY_INLINE Vectors operator+(const Vectors& a, const Vectors& b) {
    return {a.x + b.x, a.y + b.y};
}

HWY_INLINE Vectors operator-(const Vectors& a, const Vectors& b) {
    return {a.x - b.x, a.y - b.y};
}

HWY_INLINE Vectors operator*(const Vectors& a, Floats scale) {
    return {a.x * scale, a.y * scale};
}

HWY_INLINE Vectors choose(Mask condition, const Vectors& yes, const Vectors& no) {
    return {choose(condition, yes.x, no.x), choose(condition, yes.y, no.y)};
}

HWY_INLINE Floats dot(const Vectors& a, const Vectors& b) {
    return a.x * b.x + a.y * b.y;
}

HWY_INLINE Floats cross(const Vectors& a, const Vectors& b) {
    return a.x * b.y - a.y * b.x;
}

HWY_INLINE Floats length(const Vectors& a) {
    return hn::Sqrt(dot(a, a));
}

/// Turns `a` by the angle whose cosine and sine are `angle`.
HWY_INLINE Vectors rotate(const Vectors& a, const Vectors& angle) {
    return {a.x * angle.x - a.y * angle.y, a.x * angle.y + a.y * angle.x};
}

/// `a` as seen when facing along the unit vector `heading`: how far ahead, and how far to the left.
HWY_INLINE Vectors seen_along(const Vectors& heading, const Vectors& a) {
    return {dot(heading, a), cross(heading, a)};
}

}  // namespace brood::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
