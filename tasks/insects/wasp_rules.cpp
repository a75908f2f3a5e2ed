#include "wasp_rules.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

namespace brood {

Surroundings::Surroundings(bool hexagonal) : ring_(hexagonal ? 6 : 8) {
    constexpr std::array<Site, 6> hexagon{{{-1, 1}, {0, 1}, {1, 0}, {1, -1}, {0, -1}, {-1, 0}}};
    for (const int z : {-1, 0, 1}) {
        for (const Site step : hexagonal ? std::span<const Site>(hexagon) : Lattice::ring()) {
            offsets_.push_back({step.x, step.y, z});
        }
        offsets_.insert(offsets_.end(), z != 0 ? 1 : 0, {0, 0, z});
    }
}

Surroundings::Pattern Surroundings::upright(Pattern pattern) const {
    // A quarter turn of a square moves its ring on by two cells.
    const std::size_t shift = is_hexagonal() ? 2 : 4;
    const Pattern mask = (Pattern{1} << (2 * ring_)) - 1;
    Pattern least = pattern;
    for (std::size_t turned = shift; turned < 2 * ring_; turned += shift) {
        for (const std::size_t first : {std::size_t{0}, 2 * (ring_ + 1), 2 * (2 * ring_ + 1)}) {
            const Pattern cells = pattern >> first & mask;
            pattern ^= (cells ^ ((cells << shift | cells >> (2 * ring_ - shift)) & mask)) << first;
        }
        least = std::min(least, pattern);
    }
    return least;
}

std::string Surroundings::text(Pattern pattern) const {
    std::string line;
    for (std::size_t cell = 0; cell < offsets_.size(); ++cell) {
        line += fmt::format("{}{}", pattern >> (2 * cell) & 3U,
                            cell + 1 == offsets_.size() || offsets_[cell + 1].z != offsets_[cell].z ? ' ' : ',');
    }
    return line;
}

RuleSet::RuleSet(const TextFile& file) {
    for (std::size_t line = 0; const std::string_view text : file.lines()) {
        ++line;
        const std::vector<std::string_view> words = words_of(text.substr(0, text.find('#')), " \t,;\"");
        if (words.empty() || (rules.empty() && std::ranges::count_if(words, [](std::string_view word) {
                                                   return number_in(word).has_value();
                                               }) < 5)) {
            continue;
        }
        surroundings = rules.empty() ? Surroundings(words.size() < 26) : surroundings;
        const std::size_t cells = surroundings.offsets().size();
        const std::optional<double> chance = words.size() == cells + 2 ? number_in(words.back()) : 1;
        const auto is_type = [](std::string_view word) { return word == "0" || word == "1" || word == "2"; };
        if (words.size() < cells + 1 || words.size() > cells + 2 ||
            !std::ranges::all_of(std::span(words).first(cells + 1), is_type) || words[cells] == "0" || !chance ||
            *chance < 0 || *chance > 1) {
            file.refuse(
                line,
                fmt::format("a rule is {} cells of 0, 1 or 2, then a brick of 1 or 2, and perhaps a chance from 0 to 1",
                            cells),
                "a hexagonal lattice has 20 cells round each, and a cubic one 26");
        }
        Surroundings::Pattern pattern = 0;
        for (std::size_t cell = 0; cell < cells; ++cell) {
            pattern |= static_cast<Surroundings::Pattern>(words[cell][0] - '0') << (2 * cell);
        }
        const Rule rule{static_cast<std::uint8_t>(words[cells][0] - '0'), *chance};
        const Rule& kept = rules.emplace(surroundings.upright(pattern), rule).first->second;
        if (pattern == 0 || kept.brick != rule.brick || kept.chance != rule.chance) {
            file.refuse(line, pattern == 0
                                  ? "a rule must need some brick"
                                  : "an earlier rule has the same pattern, perhaps turned round, and another outcome");
        }
    }
    if (rules.empty()) {
        file.refuse(0, "it holds no rule");
    }
}

}  // namespace brood
