#include <brood/searcher.hpp>

#include <algorithm>

namespace brood {
namespace {

/// Particle swarm optimisation with Clerc and Kennedy's constriction (2002). For each gene, with fresh uniform r and s:
///
///     velocity = inertia * velocity + pull * r * (own best - gene) + pull * s * (neighbours' best - gene)
class Pso final : public Searcher {
public:
    static constexpr Integer population{.name = "population", .fallback = 50, .range = {2, 1e12}, .help = "Particles."};
    static constexpr Real inertia{.name = "inertia",
                                  .fallback = 0.7298,
                                  .range = {0, 1},
                                  .help = "The share of its velocity that a particle keeps."};
    static constexpr Real pull{
        .name = "pull", .fallback = 1.49618, .range = {0, 4}, .help = "Of each of the two best places."};
    static constexpr Integer reach{.name = "reach",
                                   .fallback = 3,
                                   .range = {1, 1e12},
                                   .help = "The particles stand in a ring, and each hears this many on either side."};
    static constexpr Real max_speed{.name = "max_speed",
                                    .fallback = 0.1,
                                    .range = {0, 1},
                                    .help = "Of a gene, as a share of the genotype's range."};

    explicit Pso(Setup& setup)
        : genotype_(&setup.require<Genotype>()),
          genes_(setup.require<RealGenes>()),
          size_(read_population(setup, population, 3)),
          inertia_(setup[inertia]),
          pull_(setup[pull]),
          reach_(std::min(setup.count(reach), size_ / 2)),
          max_speed_(setup[max_speed] * (genes_.bounds.high - genes_.bounds.low)) {}

    [[nodiscard]] std::size_t generation_size() const override { return size_; }

    std::span<const Request> ask(Random& random) override {
        // Without a finite score to fly towards, the swarm would stand still.
        if (std::ranges::none_of(best_scores_, [](double score) { return std::isfinite(score); })) {
            particles_ = bests_ = draw_requests(*genotype_, size_, random);
            velocities_.resize(size_ * genes_.size);
            best_scores_.assign(size_, -std::numeric_limits<double>::infinity());
            return particles_;
        }
        for (std::size_t particle = 0; particle < size_; ++particle) {
            fly(particle, random);
        }
        return particles_;
    }

    void tell(std::span<const Result> results) override {
        for (std::size_t particle = 0; particle < size_; ++particle) {
            if (results[particle].score() >= best_scores_[particle]) {
                best_scores_[particle] = results[particle].score();
                bests_[particle] = particles_[particle];
            }
        }
    }

    [[nodiscard]] std::span<const Request> survivors() const override { return bests_; }

    void checkpoint(Archive& archive) override {
        archive.keep("particles", particles_);
        archive.keep("velocities", velocities_);
        archive.keep("bests", bests_);
        archive.keep("best_scores", best_scores_);
    }

private:
    [[nodiscard]] std::size_t leader_of(std::size_t particle) const {
        std::size_t leader = particle;
        for (std::size_t offset = 0; offset <= 2 * reach_; ++offset) {
            const std::size_t other = (particle + size_ - reach_ + offset) % size_;
            leader = best_scores_[other] > best_scores_[leader] ? other : leader;
        }
        return leader;
    }

    void fly(std::size_t particle, Random& random) {
        const std::vector<double>& own = bests_[particle].genome.genes;
        const std::vector<double>& theirs = bests_[leader_of(particle)].genome.genes;
        std::vector<double>& place = particles_[particle].genome.genes;
        const std::span<double> velocity = std::span(velocities_).subspan(particle * genes_.size, genes_.size);
        for (std::size_t gene = 0; gene < genes_.size; ++gene) {
            // The two halves of one draw.
            const std::uint64_t bits = random();
            const double r = static_cast<std::uint32_t>(bits) * 0x1p-32;
            const double s = static_cast<std::uint32_t>(bits >> 32U) * 0x1p-32;
            const double wanted =
                inertia_ * velocity[gene] + pull_ * (r * (own[gene] - place[gene]) + s * (theirs[gene] - place[gene]));
            const double next = genes_.clamp(place[gene] + std::min(std::max(wanted, -max_speed_), max_speed_));
            velocity[gene] = next - place[gene];
            place[gene] = next;
        }
    }

    const Genotype* genotype_;
    RealGenes genes_;
    std::size_t size_;
    double inertia_;
    double pull_;
    std::size_t reach_;
    double max_speed_;

    std::vector<Request> particles_;
    std::vector<double> velocities_;
    std::vector<Request> bests_;
    std::vector<double> best_scores_;
};

}  // namespace

BROOD_REGISTER(Pso, "pso", "Particle swarm optimisation: genomes fly towards their own and their neighbours' best.",
               Pso::population, Pso::inertia, Pso::pull, Pso::reach, Pso::max_speed, UsualGenotype{"real"});

}  // namespace brood
