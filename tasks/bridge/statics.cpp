// In a tree of joints, each bears the torque of all that hangs on it. Every further joint closes a loop, and can carry
// any force and torque. Choosing those to make the worst joint least stressed is a Chebyshev fit.

#include "statics.hpp"

#include <brood/eigen.hpp>

#include <Eigen/Cholesky>

#include <algorithm>
#include <cmath>
#include <vector>

namespace brood {
namespace {

struct Joint {
    std::size_t first;  ///< The table is 0, and the bricks count from 1. In the tree, this one is nearer the table.
    std::size_t second;
    double x;
    double limit;
};

struct Frame {
    Frame(std::span<const Brick> bricks, std::span<const double> limits)
        : parts{table_top}, holders(bricks.size() + 1, none) {
        parts.insert(parts.end(), bricks.begin(), bricks.end());
        std::vector<std::size_t> order{0};
        for (std::size_t next = 0; next < order.size(); ++next) {
            const Brick& one = parts[order[next]];
            for (std::size_t other = 1; other < parts.size(); ++other) {
                const int studs = one.overlap(parts[other]);
                if (studs < 1 || std::ranges::count(std::span(order).first(next), other) > 0) {
                    continue;
                }
                if (holders[other] == none) {
                    holders[other] = joints.size();
                    order.push_back(other);
                } else {
                    loops.push_back(joints.size());
                }
                joints.push_back({order[next], other, std::max(one.x, parts[other].x) + studs / 2.0,
                                  limits[std::min(static_cast<std::size_t>(studs), limits.size()) - 1]});
            }
        }
        is_whole = order.size() == parts.size();
    }

    /// Adds what a downward force at x, and a torque, on one part do to each joint between it and the table.
    void carry(Eigen::Ref<Eigen::VectorXd> stresses, std::size_t part, double force, double x, double torque) const {
        for (; part != 0; part = joints[holders[part]].first) {
            const Joint& joint = joints[holders[part]];
            stresses[static_cast<Eigen::Index>(holders[part])] += (force * (x - joint.x) + torque) / joint.limit;
        }
    }

    static constexpr std::size_t none = ~std::size_t{0};
    std::vector<Brick> parts;
    std::vector<Joint> joints;
    std::vector<std::size_t> holders;  ///< For each part, its joint in the tree.
    std::vector<std::size_t> loops;
    bool is_whole = false;
};

/// The least largest entry of `loads + effects z`, by Lawson's (1961) reweighted least squares. Each round's largest
/// entry can be reached, so the answer never flatters; and each round's weighted mean is a bound from below.
double least_largest(const Eigen::VectorXd& loads, const Eigen::MatrixXd& effects) {
    constexpr int most_rounds = 150;
    constexpr double tolerance = 1.002;
    Eigen::ArrayXd weights = Eigen::ArrayXd::Ones(loads.size());
    double best = loads.cwiseAbs().maxCoeff();
    for (int round = 0; round < most_rounds && effects.cols() > 0 && best > 0; ++round) {
        weights = (weights / weights.sum()).max(1e-12);
        const Eigen::MatrixXd weighted = effects.transpose() * weights.matrix().asDiagonal();
        const Eigen::ArrayXd stresses =
            (loads - effects * (weighted * effects).ldlt().solve(weighted * loads)).array().abs();
        best = std::min(best, stresses.maxCoeff());
        if (best <= tolerance * std::sqrt((weights * stresses.square()).sum())) {
            break;
        }
        weights *= stresses;
    }
    return best;
}

}  // namespace

int Brick::overlap(const Brick& other) const {
    return std::abs(level - other.level) == 1 ? std::min(x + width, other.x + other.width) - std::max(x, other.x) : 0;
}

double stress_of(std::span<const Brick> bricks, std::span<const double> limits) {
    const Frame frame(bricks, limits);
    if (!frame.is_whole || bricks.empty()) {
        return bricks.empty() ? 0 : HUGE_VAL;
    }
    Eigen::VectorXd loads = Eigen::VectorXd::Zero(std::ssize(frame.joints));
    for (std::size_t index = 0; index < bricks.size(); ++index) {
        frame.carry(loads, index + 1, bricks[index].width, bricks[index].x + bricks[index].width / 2.0, 0);
    }
    Eigen::MatrixXd effects = Eigen::MatrixXd::Zero(loads.size(), 2 * std::ssize(frame.loops));
    for (Eigen::Index column = 0; const std::size_t loop : frame.loops) {
        const Joint& joint = frame.joints[loop];
        for (const auto& [part, sign] : {std::pair{joint.first, 1.0}, std::pair{joint.second, -1.0}}) {
            frame.carry(effects.col(column), part, sign, joint.x, 0);
            frame.carry(effects.col(column + 1), part, 0, 0, sign);
        }
        effects(static_cast<Eigen::Index>(loop), column + 1) = 1 / joint.limit;
        column += 2;
    }
    return least_largest(loads, effects);
}

}  // namespace brood
