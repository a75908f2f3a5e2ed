#include "species.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace brood {
namespace {

/// Real-time NEAT (Stanley, Bryant and Miikkulainen 2005). The genomes with the least fitness for each member of their
/// species make way for children, and all others live on.
class RtNeat final : public SpeciatedSearcher {
public:
    static constexpr Integer offspring{
        .name = "offspring", .range = {1, 1e9}, .help = "Genomes replaced in each generation. Unset: a tenth."};

    static constexpr Flag together{
        .name = "together",
        .help = "All genomes play in every generation, as a mixed team must, and a score is a running mean."};

    explicit RtNeat(Setup& setup) : SpeciatedSearcher(setup), together_(setup[together]) {
        setup.suggest(offspring, static_cast<std::int64_t>((size_ + 9) / 10));
        offspring_ = setup.count(offspring);
        if (offspring_ >= size_) {
            throw InputError(fmt::format("offspring must be fewer than the population of {}", size_),
                             setup.origin(offspring));
        }
    }

    std::span<const Request> ask(Random& random) override {
        if (start_if_barren(random)) {
            return population_;
        }
        const std::vector<Species> all = speciate();
        std::vector<double> merits;
        std::ranges::transform(all, std::back_inserter(merits), &Species::merit);
        std::vector<std::size_t> families(offspring_);
        draw_weighted(merits, families, random);

        std::vector<Request> children;
        for (const std::size_t family : families) {
            children.push_back({breed(all[family], random)});
        }
        std::vector<Request> next;
        std::vector<double> scores;
        const std::vector<std::size_t> order = ranking(shared_scores(all));
        for (const std::size_t survivor : std::span(order).first(size_ - offspring_)) {
            next.push_back(std::move(population_[survivor]));
            scores.push_back(scores_[survivor]);
        }
        std::ranges::move(children, std::back_inserter(next));
        population_ = std::move(next);
        scores_ = std::move(scores);
        return std::span(population_).last(together_ ? size_ : offspring_);
    }

    void tell(std::span<const Result> results) override {
        std::vector<double> latest = scores_of(results);
        if (together_) {
            const auto forget = [](double old, double fresh) { return std::isfinite(old) ? (old + fresh) / 2 : fresh; };
            std::ranges::transform(scores_, latest, latest.begin(), forget);
            scores_.clear();
        }
        std::ranges::copy(latest, std::back_inserter(scores_));
    }

    [[nodiscard]] std::span<const Request> survivors() const override { return population_; }

private:
    [[nodiscard]] std::vector<double> shared_scores(const std::vector<Species>& all) const {
        double worst = std::ranges::max(scores_);
        for (const Species& one : all) {
            worst = std::min(worst, scores_[one.members.back()]);
        }
        std::vector<double> shared = scores_;
        for (const Species& one : all) {
            for (const std::size_t member : one.members) {
                shared[member] = (scores_[member] - worst) / static_cast<double>(one.members.size());
            }
        }
        return shared;
    }

    bool together_;
    std::size_t offspring_ = 0;
};

}  // namespace

BROOD_REGISTER(RtNeat, "rtneat", "NEAT's species in a steady state: a few genomes are replaced at a time.",
               RtNeat::population, RtNeat::offspring, RtNeat::together, RtNeat::threshold, RtNeat::species,
               RtNeat::survival, RtNeat::crossover_rate, RtNeat::crossover, RtNeat::mutation);

}  // namespace brood
