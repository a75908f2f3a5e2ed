#include "analysis/landscape.hpp"
#include "run/evolution.hpp"

#include "run/config.hpp"

#include <brood/operators.hpp>

#include <boost/math/statistics/bivariate_statistics.hpp>

#include <algorithm>
#include <cmath>
#include <numeric>

namespace brood {
namespace {

/// Two figures for each sample in which both are finite.
struct Pairs {
    void add(double one, double other) {
        if (std::isfinite(one) && std::isfinite(other)) {
            first.push_back(one);
            second.push_back(other);
        }
    }

    [[nodiscard]] double correlation() const {
        const auto varies = [](const std::vector<double>& values) {
            return std::ranges::adjacent_find(values, std::not_equal_to{}) != values.end();
        };
        return varies(first) && varies(second) ? boost::math::statistics::correlation_coefficient(first, second) : NAN;
    }

    [[nodiscard]] double share_equal() const {
        return std::inner_product(first.begin(), first.end(), second.begin(), 0.0, std::plus{}, std::equal_to{}) /
               static_cast<double>(first.size());
    }

    std::vector<double> first;
    std::vector<double> second;
};

std::unique_ptr<Mutation> mutation_of(Experiment& experiment) {
    constexpr Child key = Mutation::child({});
    const Value* own = experiment.config.find(keys::searcher.name)->find(key.name);
    Value table = table_of(key.name, own != nullptr ? *own : Value{});
    Setup setup(table, experiment.config, experiment.blueprint, Seed());
    return Mutation::make(setup, key);
}

double parameter_distance(const Experiment& experiment, const Genome& first, const Genome& second) {
    std::vector<float> one(experiment.lead().space.size);
    std::vector<float> other(experiment.lead().space.size);
    experiment.lead().decode(first, one);
    experiment.lead().decode(second, other);
    return std::inner_product(one.begin(), one.end(), other.begin(), 0.0, std::plus{},
                              [](double a, double b) { return std::abs(a - b); });
}

/// Two random genomes and a mutant of the first. If they are flat, the two follow again with one gene swapped.
std::vector<Request> draw_sample(const Experiment& experiment, const Mutation& mutation, Random& random) {
    std::vector<Request> sample = draw_requests(*experiment.lead().genotype, 2, random);
    sample.push_back({mutant_of(sample[0].genome, mutation, random)});
    if (experiment.lead().is_flat) {
        const std::size_t gene = random.below(experiment.lead().genotype->length());
        sample.insert(sample.end(), {sample[0], sample[1]});
        std::swap(sample[3].genome.genes[gene], sample[4].genome.genes[gene]);
    }
    return sample;
}

}  // namespace

Landscape survey(Experiment& experiment, std::size_t samples, const Execution& execution) {
    constexpr std::size_t samples_at_once = 50;
    const std::unique_ptr<Mutation> mutation = mutation_of(experiment);
    const std::vector<Seed> trials = experiment.trials_for("landscape", 0, experiment.search_trials);
    Evaluator evaluator(experiment, execution);
    Random random(Seed(experiment.seed).branch("landscape"));
    const Lineup others = experiment.draw(random);
    Pairs mutants;
    Pairs effects;
    double near = 0;
    double far = 0;
    for (std::size_t done = 0; done < samples; done += samples_at_once) {
        std::vector<Request> requests;
        std::vector<std::size_t> firsts;
        while (firsts.size() < std::min(samples_at_once, samples - done)) {
            firsts.push_back(requests.size());
            const std::vector<Request> sample = draw_sample(experiment, *mutation, random);
            far += parameter_distance(experiment, sample[0].genome, sample[1].genome);
            near += parameter_distance(experiment, sample[0].genome, sample[2].genome);
            requests.insert(requests.end(), sample.begin(), sample.end());
        }
        const std::span<const Result> results = evaluator.evaluate(requests, trials, casting_of(others));
        for (const std::size_t first : firsts) {
            const auto fitness = [&](std::size_t index) { return results[first + index].fitness; };
            mutants.add(fitness(0), fitness(2));
            if (experiment.lead().is_flat) {
                effects.add(fitness(3) - fitness(0), fitness(1) - fitness(4));
            }
        }
    }
    return {.autocorrelation = mutants.correlation(),
            .plateaus = mutants.share_equal(),
            .causality = 1 - near / far,
            .context_dependence = 1 - effects.correlation()};
}

}  // namespace brood
