#pragma once

#include <brood/arena/geometry.hpp>
#include <brood/data_table.hpp>
#include <brood/random.hpp>

#include <cstddef>
#include <span>
#include <string>
#include <vector>

namespace brood {

/// An undirected graph.
class Network {
public:
    static constexpr std::size_t most_nodes = 20'000;

    struct Link {
        std::size_t node;
        std::size_t edge;
    };

    explicit Network(std::size_t nodes) : places(nodes), names(nodes), links_(nodes) {}

    /// Each line is the names of two nodes, and anything after them is ignored. Nodes go round a circle.
    static Network read(const TextFile& file);

    static Network grid(std::size_t columns, std::size_t rows);

    /// Random places in the unit square, joined by their shortest tree and then each to its nearest until it has
    /// `degree`.
    static Network scattered(std::size_t nodes, std::size_t degree, Random& random);

    /// It does nothing for a loop, or for an edge that is there already.
    void join(std::size_t first, std::size_t second);

    [[nodiscard]] std::size_t size() const { return links_.size(); }
    [[nodiscard]] std::span<const Link> links(std::size_t node) const { return links_[node]; }
    [[nodiscard]] std::span<const std::pair<std::size_t, std::size_t>> edges() const { return edges_; }

    /// To each node, the fewest edges from one; or `size()` if there is no way.
    [[nodiscard]] std::vector<std::size_t> hops_from(std::size_t start) const;

    /// Joins the nodes by the shortest tree through their places.
    void join_by_shortest_tree();

    [[nodiscard]] double length_of(std::size_t edge) const {
        return length(places[edges_[edge].first] - places[edges_[edge].second]);
    }

    std::vector<Point> places;
    std::vector<std::string> names;

private:
    std::vector<std::vector<Link>> links_;
    std::vector<std::pair<std::size_t, std::size_t>> edges_;
};

}  // namespace brood
