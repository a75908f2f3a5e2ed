#include "world/blueprint.hpp"

#include <brood/symmetry.hpp>

#include <unordered_map>

namespace brood {

void pair_rows(Setup& setup, Row first, Row second) {
    std::vector<std::size_t>& mirrors = setup.blueprint().mirrors;
    while (mirrors.size() <= std::max(first.index, second.index)) {
        mirrors.push_back(mirrors.size());
    }
    mirrors[first.index] = second.index;
    mirrors[second.index] = first.index;
}

Row mirror_of(const Setup& setup, Row row) {
    const std::vector<std::size_t>& mirrors = setup.blueprint().mirrors;
    return row.index < mirrors.size() ? Row{mirrors[row.index]} : row;
}

void pair_units(Setup& setup, Rows units, Rows model) {
    for (std::size_t unit = 0; unit < units.count; ++unit) {
        const std::size_t image = unit < model.count ? mirror_of(setup, model[unit]).index - model.first
                                                     : units.count - 1 - (unit - model.count);
        pair_rows(setup, units[unit], units[image]);
    }
}

std::vector<std::size_t> mirror_places(const Setup& setup, std::span<const Row> rows) {
    std::unordered_map<std::size_t, std::size_t> places;
    for (std::size_t place = 0; place < rows.size(); ++place) {
        places.emplace(rows[place].index, place);
    }
    std::vector<std::size_t> images;
    for (std::size_t place = 0; place < rows.size(); ++place) {
        const auto image = places.find(mirror_of(setup, rows[place]).index);
        images.push_back(image != places.end() && places[rows[place].index] == place ? image->second : place);
    }
    return images;
}

void pair_weights(Setup& setup, const Matrix& weights, Rows units, std::span<const Row> sources, std::size_t depth) {
    setup.blueprint().weight_blocks.push_back({weights, {sources.begin(), sources.end()}, depth});
    const std::vector<std::size_t> images = mirror_places(setup, sources);
    for (std::size_t unit = 0; unit < units.count; ++unit) {
        const Rows other_line = weights[mirror_of(setup, units[unit]).index - units.first];
        for (std::size_t cell = 0; cell < weights.width; ++cell) {
            const std::size_t source = cell / depth;
            const std::size_t image = source < images.size() ? images[source] * depth + cell % depth : cell;
            pair_rows(setup, weights[unit][cell], other_line[image]);
        }
    }
}

}  // namespace brood
