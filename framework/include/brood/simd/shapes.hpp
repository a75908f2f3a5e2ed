// Loads the shapes near each lane's robot. Every lane has a list of its own, and a kernel walks the lists in step.

#if defined(BROOD_SIMD_SHAPES_HPP) == defined(HWY_TARGET_TOGGLE)
#ifdef BROOD_SIMD_SHAPES_HPP
#undef BROOD_SIMD_SHAPES_HPP
#else
#define BROOD_SIMD_SHAPES_HPP
#endif

#include <brood/arena/crowd.hpp>
#include <brood/arena/shape_grid.hpp>
#include <brood/simd/lanes.hpp>

#include <algorithm>
#include <array>

HWY_BEFORE_NAMESPACE();
namespace brood::HWY_NAMESPACE {

/// A `Quad` for each lane: a point, and two more numbers.
struct Quads {
    Vectors first;
    Vectors second;
};

namespace detail {

#if HWY_TARGET != HWY_SCALAR
/// Fills each block of four lanes with one quad: those of lanes 0, 4, 8 and 12.
template <class Tag>
HWY_INLINE hn::Vec<Tag> every_fourth(Tag tag, const Quad* quads, const std::uint32_t* indices) {
    if constexpr (hn::MaxLanes(Tag{}) == 4) {
        return hn::LoadU(tag, quads[*indices].data());
    } else {
        const hn::Half<Tag> half;
        const auto upper = every_fourth(half, quads, indices + hn::MaxLanes(half));
        return hn::Combine(tag, upper, every_fourth(half, quads, indices));
    }
}
#endif

/// Whole quads and a transposition are several times faster than four gather instructions.
HWY_INLINE Quads gather(const Quad* quads, const std::uint32_t* indices) {
#if HWY_TARGET == HWY_SCALAR
    const Quad& quad = quads[*indices];
    return {splat(quad[0], quad[1]), splat(quad[2], quad[3])};
#else
    const FloatTag tag;
    const Floats a = every_fourth(tag, quads, indices);
    const Floats b = every_fourth(tag, quads, indices + 1);
    const Floats c = every_fourth(tag, quads, indices + 2);
    const Floats d = every_fourth(tag, quads, indices + 3);
    const Floats ac_low = hn::InterleaveLower(tag, a, c);
    const Floats bd_low = hn::InterleaveLower(tag, b, d);
    const Floats ac_high = hn::InterleaveUpper(tag, a, c);
    const Floats bd_high = hn::InterleaveUpper(tag, b, d);
    return {{hn::InterleaveLower(tag, ac_low, bd_low), hn::InterleaveUpper(tag, ac_low, bd_low)},
            {hn::InterleaveLower(tag, ac_high, bd_high), hn::InterleaveUpper(tag, ac_high, bd_high)}};
#endif
}

}  // namespace detail

/// The shapes of a grid that are near each lane. A lane with a short list runs on into shapes that are out of its
/// reach or that it has had, which changes no nearest hit or deepest contact.
class NearbyShapes {
public:
    HWY_INLINE NearbyShapes(const ShapeGrid& grid, const Vectors& position) : shapes_(grid.shapes()) {
        if (grid.empty()) {
            return;
        }
        const ShapeGrid::Frame& frame = grid.frame();
        const Ints column = index_along(position.x - frame.left, frame.cells_per_metre, frame.columns);
        const Ints row = index_along(position.y - frame.bottom, frame.cells_per_metre, frame.rows);
        std::array<std::int32_t, lanes> cells;
        hn::StoreU(row * hn::Set(IntTag{}, frame.columns) + column, IntTag{}, cells.data());
        for (std::size_t lane = 0; lane < lanes; ++lane) {
            const ShapeGrid::Cell cell = grid.cells()[cells[lane]];
            firsts_[lane] = cell.first;
            size_ = std::max(size_, cell.count);
        }
    }

    [[nodiscard]] HWY_INLINE std::size_t size() const { return size_; }

    HWY_INLINE Quads operator[](std::size_t slot) const { return detail::gather(shapes_ + slot, firsts_.data()); }

private:
    static HWY_INLINE Ints index_along(Floats offset, float cells_per_metre, std::int32_t count) {
        const Ints index = hn::ConvertTo(IntTag{}, offset * cells_per_metre);
        return hn::Min(hn::Max(index, hn::Zero(IntTag{})), hn::Set(IntTag{}, count - 1));
    }

    const Quad* shapes_;
    std::array<std::uint32_t, lanes> firsts_{};
    std::uint32_t size_ = 0;
};

/// Calls `meet(from, to)` for each side of a prop that is a polygon, with its ends as offsets from `origin`.
template <class Meet>
HWY_INLINE void for_each_side(const Prop& prop, const Batch& batch, std::size_t column, const Vectors& origin,
                              Meet meet) {
    const auto corner = [&](Point own) HWY_ATTR {
        return load(batch, prop.x, prop.y, column) - origin +
               rotate(splat(static_cast<float>(own.x), static_cast<float>(own.y)),
                      load(batch, prop.cos, prop.sin, column));
    };
    Vectors from = corner(prop.corners.back());
    for (const Point own : prop.corners) {
        const Vectors to = corner(own);
        meet(from, to);
        from = to;
    }
}

/// The lanes whose list reaches as far as `slot`.
HWY_INLINE Mask occupied(const ColumnLists& lists, std::size_t slot, std::size_t column) {
    const Ints counts = hn::LoadU(IntTag{}, lists.counts() + column);
    return hn::RebindMask(FloatTag{}, hn::Set(IntTag{}, static_cast<std::int32_t>(slot)) < counts);
}

HWY_INLINE Quads load(const ColumnLists& lists, std::size_t slot, std::size_t column) {
    Quads quads;
    hn::LoadInterleaved4(FloatTag{}, lists.slot(slot)[column].data(), quads.first.x, quads.first.y, quads.second.x,
                         quads.second.y);
    return quads;
}

}  // namespace brood::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
