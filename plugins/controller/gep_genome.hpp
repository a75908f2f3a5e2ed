#pragma once

#include "instructions.hpp"

namespace brood {

/// The chromosomes of gene expression programming (Ferreira 2001), and their operators. A gene is a head of any
/// symbols and a tail of terminals, long enough that reading it breadth first always gives a whole tree. Each place
/// is two numbers: a symbol, and the value that it has if it is a constant.
class Chromosome final : public SlotStructure {
public:
    static constexpr Integer head{
        .name = "head", .fallback = 4, .range = {1, 200}, .help = "Symbols in a gene's head."};
    static constexpr Real point_mutations{
        .name = "point_mutations", .fallback = 3, .range = {0, 1000}, .help = "In a mutation, on average."};
    static constexpr Real transposition{
        .name = "transposition",
        .fallback = 0.1,
        .range = {0, 1},
        .help = "The chance of each of inversion, and the transposition of a sequence, a root and a gene."};

    /// One of a function, an input, or neither for a constant.
    struct Node {
        std::optional<Opcode> function{};
        std::optional<std::size_t> input{};
        std::size_t constant = 0;  ///< Its place in the genome.
        std::size_t first_child = 0;
    };

    Chromosome(Setup& setup, std::vector<Opcode> functions, std::size_t genes);

    [[nodiscard]] std::size_t head_size() const { return head_; }

    /// The part of a gene that is expressed, with the root first and the children of each node side by side.
    [[nodiscard]] std::vector<Node> tree_of(const Genome& genome, std::size_t gene) const;

    [[nodiscard]] Genome draw(Random& random) const override;
    void mutate(Genome& genome, Random& random) const override;
    [[nodiscard]] Genome cross(const Genome& first, const Genome& second, Random& random) const override;

private:
    [[nodiscard]] std::span<double> gene_in(Genome& genome, std::size_t gene) const;
    [[nodiscard]] double draw_symbol(std::size_t place, Random& random) const;
    void insert_in_head(std::span<double> gene, std::size_t place, std::span<const double> from, Random& random) const;
    void transpose(Genome& genome, Random& random) const;

    std::vector<Opcode> functions_;
    std::size_t inputs_;
    std::size_t terminals_;  ///< The inputs, and then a few symbols that all stand for a constant.
    std::size_t genes_;
    std::size_t head_;
    std::size_t places_;
    double point_mutations_;
    double transposition_;
};

}  // namespace brood
