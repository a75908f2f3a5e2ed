#pragma once

#include <brood/component.hpp>
#include <brood/genotype.hpp>
#include <brood/random.hpp>

#include <bit>
#include <cstddef>
#include <memory>
#include <span>

namespace brood {

class Selection : public Component {
public:
    static constexpr Kind kind{.name = "selection", .summary = "Chooses parents.", .family = "operator"};

    /// Fills `parents` with indices into `fitness`, which is finite, not empty, and sorted with the best first.
    virtual void select(std::span<const double> fitness, std::span<std::size_t> parents, Random& random) const = 0;
};

class Crossover : public Component {
public:
    static constexpr Kind kind{.name = "crossover", .summary = "Mixes two genomes.", .family = "operator"};

    /// Turns two parents into their two children.
    virtual void cross(Genome& first, Genome& second, Random& random) const = 0;

    /// Declares a searcher's `crossover`.
    static constexpr Child child() {
        return {.name = "crossover",
                .kind = "crossover",
                .fallback = "uniform",
                .optional = true,
                .help = "How two parents are mixed. Unset: a way that suits the genotype."};
    }

    static std::unique_ptr<Crossover> make(Setup& setup, const Child& parameter);
};

class Mutation : public Component {
public:
    static constexpr Kind kind{.name = "mutation", .summary = "Changes a genome a little.", .family = "operator"};

    virtual void mutate(Genome& genome, Random& random) const = 0;

    /// Declares a searcher's `mutation`.
    static constexpr Child child(std::string_view help) {
        return {.name = "mutation", .kind = "mutation", .fallback = "gaussian", .optional = true, .help = help};
    }

    /// Builds it. Unless the config names one, it is the one that suits the genotype.
    static std::unique_ptr<Mutation> make(Setup& setup, const Child& parameter);
};

/// The first of two parents' children.
Genome child_of(Genome first, Genome second, const Crossover& crossover, Random& random);

/// A mutation may change nothing, so this tries several times for a genome that differs.
Genome mutant_of(const Genome& parent, const Mutation& mutation, Random& random);

/// Whether any gene can be changed by itself, which those of a structure or a permutation cannot.
bool has_flat_genomes(const Setup& setup);

/// Refuses other genomes, for a component that pairs them by their places.
void require_flat_genomes(const Setup& setup);

/// Calls `change(gene)` for each gene with some probability.
template <class Change>
void for_some_genes(Genome& genome, double probability, Random& random, Change change) {
    // Each draw serves two genes, and the picks of 64 are gathered in a word, as a branch on each could not be
    // predicted.
    constexpr std::size_t word_bits = 64;
    const auto threshold = static_cast<std::uint64_t>(probability * 0x1p32);
    for (std::size_t first = 0; first < genome.genes.size(); first += word_bits) {
        const std::size_t count = std::min(word_bits, genome.genes.size() - first);
        std::uint64_t picked = 0;
        for (std::size_t bit = 0; bit < count; bit += 2) {
            const std::uint64_t draw = random();
            picked |= (std::uint64_t{draw >> 32U < threshold} + 2 * std::uint64_t{(draw & 0xffffffffU) < threshold})
                      << bit;
        }
        for (picked &= ~std::uint64_t{0} >> (word_bits - count); picked != 0; picked &= picked - 1) {
            change(genome.genes[first + static_cast<std::size_t>(std::countr_zero(picked))]);
        }
    }
}

/// A mutation that adds a random step to some real genes, and keeps them within their bounds.
class StepMutation : public Mutation {
public:
    static constexpr Real rate{.name = "rate",
                               .range = {0, 1},
                               .help = "The probability that a gene changes. Unset: 0.2, or less for over 25 genes."};

    explicit StepMutation(Setup& setup);

    void mutate(Genome& genome, Random& random) const final;

protected:
    /// 1 for a short genome, and falling with the length of a long one. In a good long genome, most changes do harm.
    static double shortness(const Setup& setup);

private:
    /// One step, as a share of the distance between the bounds.
    [[nodiscard]] virtual double draw_step(Random& random) const = 0;

    RealGenes genes_;
    double rate_ = 0;
};

/// Fills `chosen` with indices, each drawn in proportion to its weight. If all weights are zero, all are as likely.
void draw_weighted(std::span<const double> weights, std::span<std::size_t> chosen, Random& random);

}  // namespace brood
