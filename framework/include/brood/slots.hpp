#pragma once

#include <brood/genotype.hpp>

#include <span>
#include <vector>

namespace brood {

/// The values that one gene can have.
struct Slot {
    /// One of 0, 1, ..., count - 1.
    static constexpr Slot choice(std::size_t count) { return {0, static_cast<double>(count - 1), true}; }

    [[nodiscard]] bool holds(double value) const;

    /// The value that is a share, from 0 to 1, of the way through. All whole numbers get an equal part.
    [[nodiscard]] double at(double share) const;
    [[nodiscard]] double share_of(double value) const;

    [[nodiscard]] double draw(Random& random) const;

    /// Another whole number, or a real near this one.
    [[nodiscard]] double varied(double value, Random& random) const;

    double low = 0;
    double high = 1;
    bool whole = false;
};

/// A structure that is spelled as a fixed row of slots, of which some may lie unused. As any values in them are legal,
/// genotypes of reals, bits and integers can encode it too.
class SlotStructure : public Structure {
public:
    [[nodiscard]] std::span<const Slot> slots() const { return slots_; }

    /// The rows that hold the slots' values.
    [[nodiscard]] Rows genes() const { return genes_; }
    [[nodiscard]] Genome genome_of(Column robot) const;

    [[nodiscard]] std::size_t longest() const final { return slots_.size(); }
    [[nodiscard]] bool is_legal(const Genome& genome) const final;
    void decode(const Genome& genome, std::span<float> parameters) const final;

    [[nodiscard]] Genome draw(Random& random) const override;
    [[nodiscard]] double distance(const Genome& first, const Genome& second) const override;

protected:
    /// Call it once, in the constructor. It asks for the genes and offers the structure.
    void declare(Setup& setup, std::vector<Slot> slots);

    void vary(Genome& genome, std::size_t gene, Random& random) const;

    /// The first genome, with each stretch of `size` genes from `start` on taken from the second at even odds.
    static Genome mix_stretches(Genome first, const Genome& second, std::size_t start, std::size_t size,
                                Random& random);

private:
    std::vector<Slot> slots_;
    Rows genes_;
};

}  // namespace brood
