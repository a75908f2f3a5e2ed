#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

namespace brood {

/// A Boolean network by itself. A state has a bit for each node, and above those one for each clamped input node.
struct BooleanNetwork {
    using State = std::uint64_t;

    struct Node {
        std::vector<std::size_t> sources;  ///< The first is the lowest bit of the row in the table.
        std::vector<bool> table;
    };

    /// The input nodes keep their values.
    [[nodiscard]] State next(State state) const;

    std::vector<Node> nodes;
    std::size_t input_nodes = 0;
    std::size_t output_nodes = 0;  ///< They are the first.
};

/// The states of one robot through one trial. The input nodes of each are those that led to it.
using Trajectory = std::vector<BooleanNetwork::State>;

/// As CSV, the attractors under the commonest inputs that the robots met. A large network's basins are sampled.
std::string attractor_table(const BooleanNetwork& network, std::span<const Trajectory> trajectories);

/// As CSV, the chance in a step of passing from one attractor's basin to another's (Garattoni et al. 2013).
std::string transition_table(const BooleanNetwork& network, std::span<const Trajectory> trajectories);

}  // namespace brood
