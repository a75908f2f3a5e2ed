#include <brood/searcher.hpp>
#include <brood/slots.hpp>

#include <cmath>

namespace brood {
namespace {

/// The evolution strategy of Salimans et al. (2017). Mirrored pairs round one genome estimate the gradient of the
/// fitness's rank, and Adam follows it.
class OpenAiEs final : public Searcher {
public:
    static constexpr Integer pairs{
        .name = "pairs", .fallback = 50, .range = {1, 1e12}, .help = "A generation has twice as many genomes."};
    static constexpr Real sigma{.name = "sigma",
                                .range = {1e-12, 1},
                                .help =
                                    "The deviation of a gene, as a share of the genotype's range. Unset: 0.02, or 0.2 "
                                    "for a structure's slots."};
    static constexpr Real rate{
        .name = "rate", .fallback = 0.01, .range = {0, 1}, .help = "Adam's step, as a share of that range."};
    static constexpr Real decay{
        .name = "decay", .fallback = 0, .range = {0, 1}, .help = "The share of each gene that a generation takes off."};

    explicit OpenAiEs(Setup& setup)
        : genotype_(&setup.require<Genotype>()),
          genes_(setup.require<RealGenes>()),
          pairs_(read_population(setup, pairs, 3)),

          rate_(setup[rate] * (genes_.bounds.high - genes_.bounds.low)),
          decay_(setup[decay]),
          momentum_(genes_.size),
          energy_(genes_.size) {
        setup.suggest(sigma, setup.all<SlotStructure>().empty() ? 0.02 : 0.2);
        sigma_ = setup[sigma] * (genes_.bounds.high - genes_.bounds.low);
    }

    [[nodiscard]] std::size_t generation_size() const override { return 2 * pairs_; }

    std::span<const Request> ask(Random& random) override {
        if (steps_ == 0) {
            centre_ = call(*genotype_, &Genotype::draw, random);
        }
        requests_.assign(2 * pairs_, {centre_});
        noise_.resize(pairs_ * genes_.size);
        for (std::size_t pair = 0; pair < pairs_; ++pair) {
            for (std::size_t gene = 0; gene < genes_.size; ++gene) {
                const double offset = sigma_ * (noise_[pair * genes_.size + gene] = random.normal());
                requests_[2 * pair].genome.genes[gene] = genes_.clamp(centre_.genes[gene] + offset);
                requests_[2 * pair + 1].genome.genes[gene] = genes_.clamp(centre_.genes[gene] - offset);
            }
        }
        return requests_;
    }

    void tell(std::span<const Result> results) override {
        std::vector<double> merit(results.size());
        const std::vector<std::size_t> order = ranking(results);
        for (std::size_t rank = 0; rank < order.size(); ++rank) {
            merit[order[rank]] = -static_cast<double>(rank) / static_cast<double>(order.size());
        }
        std::vector<double> gradient(genes_.size);
        for (std::size_t pair = 0; pair < pairs_; ++pair) {
            // A tie says nothing, although one of the two has the better rank.
            const bool tie = results[2 * pair].score() == results[2 * pair + 1].score();
            const double lead = tie ? 0 : (merit[2 * pair] - merit[2 * pair + 1]) / static_cast<double>(pairs_);
            for (std::size_t gene = 0; gene < genes_.size; ++gene) {
                gradient[gene] += lead * noise_[pair * genes_.size + gene];
            }
        }
        follow(gradient);
    }

    [[nodiscard]] std::vector<Genome> favourites() const override { return {centre_}; }

    void checkpoint(Archive& archive) override {
        archive.keep("centre", centre_.genes);
        archive.keep("momentum", momentum_);
        archive.keep("energy", energy_);
        archive.keep("steps", steps_);
    }

private:
    /// Adam (Kingma and Ba 2015).
    void follow(std::span<const double> gradient) {
        constexpr double momentum_kept = 0.9;
        constexpr double energy_kept = 0.999;
        constexpr double tiny = 1e-8;
        const auto steps = static_cast<double>(++steps_);
        const double rate_now =
            rate_ * std::sqrt(1 - std::pow(energy_kept, steps)) / (1 - std::pow(momentum_kept, steps));
        for (std::size_t gene = 0; gene < genes_.size; ++gene) {
            momentum_[gene] = momentum_kept * momentum_[gene] + (1 - momentum_kept) * gradient[gene];
            energy_[gene] = energy_kept * energy_[gene] + (1 - energy_kept) * gradient[gene] * gradient[gene];
            const double step = rate_now * momentum_[gene] / (std::sqrt(energy_[gene]) + tiny);
            centre_.genes[gene] = genes_.clamp((1 - decay_) * centre_.genes[gene] + step);
        }
    }

    const Genotype* genotype_;
    RealGenes genes_;
    std::size_t pairs_;
    double sigma_ = 0;
    double rate_;
    double decay_;

    Genome centre_;
    std::vector<double> momentum_;
    std::vector<double> energy_;
    std::size_t steps_ = 0;
    std::vector<double> noise_;
    std::vector<Request> requests_;
};

}  // namespace

BROOD_REGISTER(OpenAiEs, "openai_es", "Follows an estimate of the gradient. It suits long genomes and noisy scores.",
               OpenAiEs::pairs, OpenAiEs::sigma, OpenAiEs::rate, OpenAiEs::decay, UsualGenotype{"real"});

}  // namespace brood
