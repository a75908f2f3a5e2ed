#include <brood/operators.hpp>
#include <brood/searcher.hpp>

#include <algorithm>
#include <cmath>

namespace brood {
namespace {

/// Cooperative synapse neuroevolution (Gomez, Schmidhuber and Miikkulainen 2008). The values of each gene are a
/// population of their own. The best quarter of the genomes breeds over the worst, and then the other genomes trade
/// values, so that each value is tried in new company.
class Cosyne final : public Searcher {
public:
    static constexpr Integer population{
        .name = "population", .fallback = 30, .range = {4, 1e12}, .help = "Values of each gene."};
    static constexpr Child crossover{
        .name = "crossover", .kind = "crossover", .fallback = "one_point", .help = "How two parents are mixed."};
    static constexpr Child mutation =
        Mutation::child("How every child is then changed. Unset: one that suits the genotype.");

    explicit Cosyne(Setup& setup)
        : genotype_(&setup.require<Genotype>()),
          size_(read_population(setup, population, 2)),
          crossover_(setup.make<Crossover>(crossover)),
          mutation_(Mutation::make(setup, mutation)) {
        require_flat_genomes(setup);
    }

    [[nodiscard]] std::size_t generation_size() const override { return size_; }

    std::span<const Request> ask(Random& random) override {
        if (population_.empty()) {
            population_ = draw_requests(*genotype_, size_, random);
            return population_;
        }
        const std::vector<std::size_t> order = ranking(scores_);
        const std::size_t quarter = size_ / 4;
        for (const std::size_t loser : std::span(order).last(quarter)) {
            const Genome& parent = population_[order[random.below(quarter)]].genome;
            const Genome& mate = population_[order[random.below(quarter)]].genome;
            population_[loser].genome = child_of(parent, mate, *crossover_, random);
            call(*mutation_, &Mutation::mutate, population_[loser].genome, random);
        }
        permute(std::span(order).first(size_ - quarter), random);
        return population_;
    }

    void tell(std::span<const Result> results) override { scores_ = scores_of(results); }

    void checkpoint(Archive& archive) override {
        archive.keep("population", population_);
        archive.keep("scores", scores_);
    }

private:
    /// A value moves with probability 1 - merit^(1 / genes), where merit runs from 0 for the worst genome to 1 for the
    /// best. So its merit is a genome's chance to stay whole.
    void permute(std::span<const std::size_t> survivors, Random& random) {
        const double best = scores_[survivors.front()];
        double worst = best;
        for (const double score : scores_) {
            worst = std::isfinite(score) ? std::min(worst, score) : worst;
        }
        const std::size_t genes = genotype_->length();
        std::vector<double> chances;
        for (const std::size_t index : survivors) {
            const double merit = best > worst ? std::max((scores_[index] - worst) / (best - worst), 0.0) : 0;
            chances.push_back(1 - std::pow(merit, 1 / static_cast<double>(genes)));
        }
        std::vector<double*> marked;
        for (std::size_t gene = 0; gene < genes; ++gene) {
            marked.clear();
            for (std::size_t rank = 0; rank < survivors.size(); ++rank) {
                if (random.chance(chances[rank])) {
                    marked.push_back(&population_[survivors[rank]].genome.genes[gene]);
                    std::swap(*marked.back(), *marked[random.below(marked.size())]);
                }
            }
        }
    }

    const Genotype* genotype_;
    std::size_t size_;
    std::unique_ptr<Crossover> crossover_;
    std::unique_ptr<Mutation> mutation_;

    std::vector<Request> population_;
    std::vector<double> scores_;
};

}  // namespace

BROOD_REGISTER(Cosyne, "cosyne", "Co-evolves a population of values for each gene.", Cosyne::population,
               Cosyne::crossover, Cosyne::mutation, UsualGenotype{"real"});

}  // namespace brood
