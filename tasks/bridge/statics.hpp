#pragma once

#include <span>

namespace brood {

/// In studs from the edge of a table. Level 0 rests on the table, which lies left of x = 0.
struct Brick {
    int x;
    int level;
    int width;

    /// The studs that the two share, if they are on neighbouring levels; less than 1 for none.
    [[nodiscard]] int overlap(const Brick& other) const;
};

inline constexpr Brick table_top{-1000, -1, 1000};

/// The torque on the worst joint as a share of its limit, when the load is shared among the joints as well as it can be
/// (Funes and Pollack 1998). Up to 1, the structure stands. It is infinite if a brick hangs on nothing.
///
/// `limits` are for joints of 1, 2, ... studs, and the last for all wider ones, in stud weights times stud widths.
double stress_of(std::span<const Brick> bricks, std::span<const double> limits);

}  // namespace brood
