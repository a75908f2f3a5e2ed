#pragma once

#include <brood/component.hpp>
#include <brood/random.hpp>

#include <algorithm>
#include <cstddef>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

namespace brood {

/// What a searcher varies.
struct Genome {
    std::vector<double> genes;

    bool operator==(const Genome&) const = default;
};

/// What a genome has to supply: the genes that the components of an experiment asked for.
struct ParameterSpace {
    static constexpr std::string_view description = "parameters to evolve";

    std::size_t size = 0;
    std::vector<double> start{};  ///< Values that the config gives them, if any.
    /// If set, the parameters span this, whatever range the config gives the genotype.
    std::optional<Range> range{};
    /// For each parameter, the one that does the same on the robot's other side. Empty if it has no sides.
    std::vector<std::size_t> mirrors{};
};

/// A genotype offers this when its genomes are vectors of bounded reals. Operators for such genomes require it.
struct RealGenes {
    static constexpr std::string_view description = "a genotype of real numbers, such as real";

    std::size_t size = 0;
    Range bounds;
    Range initial{};  ///< What the first genomes spread over.

    [[nodiscard]] double clamp(double gene) const { return std::clamp(gene, bounds.low, bounds.high); }
};

/// A genotype offers this when each gene is one of 0, 1, ..., levels - 1.
struct DiscreteGenes {
    static constexpr std::string_view description = "a genotype of bits or integers, such as binary or integer";

    std::size_t size = 0;
    std::size_t levels = 2;
};

/// A genotype offers this when a genome holds each of 0, 1, ..., size - 1 once.
struct OrderedGenes {
    static constexpr std::string_view description = "the genotype permutation";

    std::size_t size = 0;
};

/// A controller offers this when its genomes have a shape of their own, which only it knows how to vary. Such a genome
/// is still a list of numbers, of any length up to the limit. Threads call these methods at the same time.
class Structure {
public:
    static constexpr std::string_view description = "a controller whose structure evolves, such as neat";

    Structure() = default;
    Structure(const Structure&) = delete;
    Structure(Structure&&) = delete;
    Structure& operator=(const Structure&) = delete;
    Structure& operator=(Structure&&) = delete;
    virtual ~Structure() = default;

    [[nodiscard]] virtual std::size_t longest() const = 0;
    [[nodiscard]] virtual Genome draw(Random& random) const = 0;

    /// It may have come from a file. The other methods get only legal genomes, and make only such.
    [[nodiscard]] virtual bool is_legal(const Genome& genome) const = 0;

    virtual void mutate(Genome& genome, Random& random) const = 0;

    /// A child with the shape of the first parent.
    [[nodiscard]] virtual Genome cross(const Genome& first, const Genome& second, Random& random) const = 0;

    [[nodiscard]] virtual double distance(const Genome& first, const Genome& second) const = 0;
    virtual void decode(const Genome& genome, std::span<float> parameters) const = 0;
};

/// A genotype offers this when its genomes are those of the controller's `Structure`.
struct StructuredGenes {
    static constexpr std::string_view description = "the genotype structure";

    const Structure* structure = nullptr;
};

/// A controller offers this when the config spells it out in a language of its own.
struct HandWritten {
    Genome genome;
};

/// Reads a list of two numbers, and refuses one that has the higher first.
Range read_range(const Settings& settings, const Reals& parameter);

/// What a genotype's parameters span: that of its config, unless the `ParameterSpace` has its own.
Range parameter_range(const Setup& setup, const Reals& parameter);

/// Maps genomes of one encoding onto the `ParameterSpace`.
class Genotype : public Component {
public:
    static constexpr Kind kind{.name = "genotype", .summary = "Maps genomes onto a controller's parameters."};
    static constexpr std::string_view description = "a genotype";

    /// The number of genes in a genome; or the most, if that varies.
    [[nodiscard]] virtual std::size_t length() const = 0;

    /// Whether `decode` can take it.
    [[nodiscard]] virtual bool fits(const Genome& genome) const { return genome.genes.size() == length(); }

    /// How unlike two genomes are. By default it is the mean difference of a gene.
    [[nodiscard]] virtual double distance(const Genome& first, const Genome& second) const;

    /// A genome for the first generation.
    [[nodiscard]] virtual Genome draw(Random& random) const = 0;

    /// Threads call this at the same time.
    virtual void decode(const Genome& genome, std::span<float> parameters) const = 0;

    /// The genome that comes nearest to some parameters, if this genotype can find it.
    [[nodiscard]] virtual std::optional<Genome> encode(std::span<const double> /*parameters*/) const { return {}; }

    /// What its parameters span. An evolving part of the body maps this onto its own range.
    [[nodiscard]] virtual Range span() const { return {-1, 1}; }

    /// The types of operator that a searcher uses unless the config names them.
    [[nodiscard]] virtual std::string_view usual_crossover() const { return "uniform"; }
    [[nodiscard]] virtual std::string_view usual_mutation() const { return "gaussian"; }
};

}  // namespace brood
