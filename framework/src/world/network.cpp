#include <brood/names.hpp>
#include <brood/network.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <numeric>
#include <set>

namespace brood {
namespace {

/// Names may be in quotes. With a comma, semicolon or tab in the line, they may hold spaces.
std::vector<std::string> names_in(std::string_view line) {
    line = line.substr(0, line.find_first_of("#%"));
    const bool has_cells = line.find_first_of(",;\t") != std::string_view::npos;
    std::vector<std::string> names;
    for (const std::string_view cell : words_of(line, has_cells ? ",;\t" : " ")) {
        if (const std::vector<std::string_view> words = words_of(cell, " \""); !words.empty()) {
            names.push_back(canonical({words.front().begin(), words.back().end()}));
        }
    }
    return names;
}

bool is_header(const std::vector<std::string>& names) {
    const std::set<std::string> usual{"source", "from", "u", "src", "node1", "node_1", "node 1", "vertex1", "id1"};
    return usual.contains(names[0]) || (names[0] == "target" && names.back() == "source");
}

}  // namespace

Network Network::read(const TextFile& file) {
    std::vector<std::pair<std::size_t, std::vector<std::string>>> rows;
    const std::string wrong_size = fmt::format("a network needs from 2 to {} nodes", most_nodes);
    std::set<std::string> seen;
    for (std::size_t number = 0; const std::string_view line : file.lines()) {
        ++number;
        if (const std::vector<std::string> names = names_in(line); !names.empty()) {
            rows.emplace_back(number, names);
            seen.insert({names.front(), names[names.size() > 1 ? 1 : 0]});
        }
        // So that a huge file is not read to its end. The first rows may not be edges, so the count proper comes later.
        if (seen.size() > 2 * most_nodes) {
            file.refuse(0, wrong_size);
        }
    }
    // A header ends any title. Without one, numbers for names still show where the edges begin.
    const auto is_numbered = [](const auto& row) {
        return row.second.size() > 1 && number_in(row.second[0]) && number_in(row.second[1]);
    };
    const auto top = rows.begin() + std::min<std::ptrdiff_t>(std::ssize(rows), 3);
    // A node may be called `u` too, but then it or its neighbour turns up again.
    const auto stands_alone = [&](const auto& row) {
        const auto ends = std::span(row.second).first(std::min<std::size_t>(row.second.size(), 2));
        return std::ranges::count_if(rows, [&](const auto& other) {
                   return std::ranges::find_first_of(other.second, ends) != other.second.end();
               }) == 1;
    };
    const auto is_heading = [&](const auto& row) { return is_header(row.second) && stands_alone(row); };
    if (const auto header = std::find_if(rows.begin(), top, is_heading); header != top) {
        rows.erase(rows.begin(), header + 1);
    } else if (const auto first = std::find_if(rows.begin(), top, is_numbered);
               first != top && std::all_of(first, rows.end(), is_numbered)) {
        rows.erase(rows.begin(), first);
    }
    if (rows.size() > 2 && stands_alone(rows.front()) && !is_numbered(rows.front())) {
        file.refuse(rows.front().first, "these names occur nowhere else, so this may be a header and not an edge",
                    "start a header with #, or move an edge further down");
    }
    std::map<std::string, std::size_t> numbers;
    for (const auto& [line, names] : rows) {
        if (names.size() < 2 || names.size() != rows.back().second.size()) {
            file.refuse(line, "each line must name two nodes, and have as many columns as the last",
                        "start a title or a comment with #");
        }
        numbers.emplace(names[0], numbers.size());
        numbers.emplace(names[1], numbers.size());
    }
    if (numbers.size() < 2 || numbers.size() > most_nodes) {
        file.refuse(0, wrong_size);
    }
    Network network(numbers.size());
    for (const auto& [name, node] : numbers) {
        network.names[node] = name;
        network.places[node] =
            Point{0.5, 0.5} + direction(360 * static_cast<double>(node) / static_cast<double>(numbers.size())) * 0.5;
    }
    for (const auto& [line, names] : rows) {
        network.join(numbers[names[0]], numbers[names[1]]);
    }
    return network;
}

Network Network::grid(std::size_t columns, std::size_t rows) {
    Network network(columns * rows);
    for (std::size_t node = 0; node < network.size(); ++node) {
        const std::size_t row = node / columns;
        network.places[node] = Point{static_cast<double>(node % columns), static_cast<double>(row)} *
                               (1 / static_cast<double>(std::max(columns, rows) - 1));
        network.join(node, node % columns > 0 ? node - 1 : node);
        network.join(node, row > 0 ? node - columns : node);
    }
    return network;
}

Network Network::scattered(std::size_t nodes, std::size_t degree, Random& random) {
    Network network(nodes);
    for (Point& place : network.places) {
        place = {random.uniform(), random.uniform()};
    }
    network.join_by_shortest_tree();
    std::vector<std::size_t> others(nodes);
    std::iota(others.begin(), others.end(), 0);
    for (std::size_t node = 0; node < nodes; ++node) {
        std::ranges::sort(others, {},
                          [&](std::size_t other) { return length(network.places[other] - network.places[node]); });
        for (std::size_t rank = 1; rank < nodes && network.links(node).size() < degree; ++rank) {
            network.join(node, others[rank]);
        }
    }
    return network;
}

void Network::join(std::size_t first, std::size_t second) {
    const auto [fewer, more] =
        std::minmax(first, second, [&](std::size_t a, std::size_t b) { return links_[a].size() < links_[b].size(); });
    if (first != second && std::ranges::count(links_[fewer], more, &Link::node) == 0) {
        links_[first].push_back({second, edges_.size()});
        links_[second].push_back({first, edges_.size()});
        edges_.emplace_back(first, second);
    }
}

std::vector<std::size_t> Network::hops_from(std::size_t start) const {
    std::vector<std::size_t> hops(size(), size());
    std::vector<std::size_t> order{start};
    hops[start] = 0;
    for (std::size_t next = 0; next < order.size(); ++next) {
        for (const Link& link : links_[order[next]]) {
            if (hops[link.node] == size()) {
                hops[link.node] = hops[order[next]] + 1;
                order.push_back(link.node);
            }
        }
    }
    return hops;
}

/// Prim's algorithm.
void Network::join_by_shortest_tree() {
    std::vector<std::size_t> nearest(size(), 0);
    std::vector<std::size_t> outside(size() - 1);
    std::iota(outside.begin(), outside.end(), 1);
    const auto gap = [&](std::size_t node) { return length(places[node] - places[nearest[node]]); };
    while (!outside.empty()) {
        const std::size_t node = std::ranges::min(outside, {}, gap);
        std::erase(outside, node);
        join(nearest[node], node);
        for (const std::size_t other : outside) {
            nearest[other] = length(places[other] - places[node]) < gap(other) ? node : nearest[other];
        }
    }
}

}  // namespace brood
