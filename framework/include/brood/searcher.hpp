#pragma once

#include <brood/archive.hpp>
#include <brood/component.hpp>
#include <brood/genotype.hpp>
#include <brood/random.hpp>

#include <cmath>
#include <cstddef>
#include <limits>
#include <span>
#include <vector>

namespace brood {

/// One evaluation: a genome and the trials to score it on.
struct Request {
    Genome genome;
    std::vector<Seed> trials{};  ///< Empty for the trials that the whole generation shares.
};

/// The answer to a request. Its spans last until the next generation.
struct Result {
    double fitness = 0;               ///< The mean over the trials. It may be infinite or NaN.
    std::span<const double> trials;   ///< The fitness in each trial.
    std::span<const double> figures;  ///< The mean of each fitness term, then of each measure.

    /// The fitness, or minus infinity if that is not finite, so that it loses every comparison.
    [[nodiscard]] double score() const {
        return std::isfinite(fitness) ? fitness : -std::numeric_limits<double>::infinity();
    }
};

/// The terms of the fitness.
struct Objectives {
    static constexpr std::string_view description = "a fitness";

    std::vector<std::string> names{};
    std::vector<double> weights{};
    std::size_t first = 0;  ///< Their place among a result's figures.
};

/// Numbers that say what a genome does, as against how well. Each is also the measure `descriptor_N`.
class Descriptor {
public:
    static constexpr Texts expressions{
        .name = "descriptor",
        .help = "Expressions that describe a behaviour, as of the end of an episode. Unset: x and y."};

    explicit Descriptor(Setup& setup);

    [[nodiscard]] std::size_t size() const { return labels_.size(); }
    [[nodiscard]] const std::vector<std::string>& labels() const { return labels_; }

    /// It is empty if the fitness or a part of it is not finite.
    [[nodiscard]] std::span<const double> of(const Result& result) const;

private:
    std::size_t first_figure_;
    std::vector<std::string> labels_;
};

/// The indices of the results from best to worst. Non-finite ones come last, and ties keep their order.
std::vector<std::size_t> ranking(std::span<const Result> results);

/// Highest first, even if that is infinite. None may be NaN.
std::vector<std::size_t> ranking(std::span<const double> scores);

std::vector<double> scores_of(std::span<const Result> results);

/// Random genomes, as for a first generation.
std::vector<Request> draw_requests(const Genotype& genotype, std::size_t count, Random& random);

/// Reads the size of a population, and refuses one that cannot fit in memory so many times over.
std::size_t read_population(Setup& setup, const Integer& size, std::size_t copies);

/// Proposes genomes and learns from their results. One `ask` and one `tell` make a generation; the framework runs
/// the loop.
class Searcher : public Component {
public:
    static constexpr Kind kind{.name = "searcher", .summary = "Proposes genomes and learns from their results."};

    /// The most requests that one `ask` returns.
    [[nodiscard]] virtual std::size_t generation_size() const = 0;

    /// The requests must stay as they are until the next `ask`.
    virtual std::span<const Request> ask(Random& random) = 0;

    /// The results come in the order of the requests. Any of them, or all, can be non-finite.
    virtual void tell(std::span<const Result> results) = 0;

    /// Genomes that it believes in, whatever they scored last. They join the finalists for champion.
    [[nodiscard]] virtual std::vector<Genome> favourites() const { return {}; }

    /// The genomes whose old scores it still trusts. A schedule starts such a searcher afresh from them when the task
    /// changes.
    [[nodiscard]] virtual std::span<const Request> survivors() const { return {}; }

    /// False if it goes by a result's figures alone, so that a fitness put in place of the real one would not steer it.
    [[nodiscard]] virtual bool heeds_fitness() const { return true; }

    /// Adds charts about the state of the search to a report.
    virtual void illustrate(Figures& /*figures*/) const {}

    /// Names everything that lasts from one generation to the next, both to save it and to restore it.
    virtual void checkpoint(Archive& archive) = 0;
};

}  // namespace brood
