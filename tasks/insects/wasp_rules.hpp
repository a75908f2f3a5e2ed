#pragma once

#include <brood/data_table.hpp>
#include <brood/lattice.hpp>

#include <cstdint>
#include <span>
#include <string>
#include <unordered_map>
#include <vector>

namespace brood {

/// The cells round an empty one: the layer below, its own layer and the layer above. Each layer is its ring and then
/// any centre. A pattern has two bits for each of them: 0 for nothing, or the type of brick.
class Surroundings {
public:
    using Pattern = std::uint64_t;

    explicit Surroundings(bool hexagonal);

    [[nodiscard]] bool is_hexagonal() const { return ring_ == 6; }
    [[nodiscard]] std::span<const Site> offsets() const { return offsets_; }
    [[nodiscard]] std::span<const Site> ring() const { return offsets().subspan(ring_ + 1, ring_); }

    /// The least of its rotations about the vertical, which a wasp cannot tell apart.
    [[nodiscard]] Pattern upright(Pattern pattern) const;

    /// As a line of a rule file has it.
    [[nodiscard]] std::string text(Pattern pattern) const;

private:
    std::size_t ring_;
    std::vector<Site> offsets_;
};

struct RuleSet {
    struct Rule {
        std::uint8_t brick = 0;
        double chance = 0;
    };

    /// A line is a pattern, a type of brick and perhaps a chance. Its length says which lattice it is for.
    explicit RuleSet(const TextFile& file);

    Surroundings surroundings{true};
    std::unordered_map<Surroundings::Pattern, Rule> rules;  ///< By their upright patterns.
};

}  // namespace brood
