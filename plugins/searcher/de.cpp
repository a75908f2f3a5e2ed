#include <brood/searcher.hpp>

#include <algorithm>
#include <array>

namespace brood {
namespace {

/// Differential evolution (Storn and Price 1997). Each member competes with a trial genome that takes some genes from
/// base + weight * (a - b), where a and b are other members.
class De final : public Searcher {
public:
    static constexpr Integer population{.name = "population", .fallback = 50, .range = {4, 1e12}, .help = "Members."};
    static constexpr Real weight{
        .name = "weight", .fallback = 0.5, .range = {0, 2}, .help = "Of the difference; often called F."};
    static constexpr Real crossover_rate{.name = "crossover_rate",
                                         .fallback = 0.9,
                                         .range = {0, 1},
                                         .help = "The chance of each gene to change; one always does."};
    static constexpr Choice base{.name = "base",
                                 .fallback = "random",
                                 .options = "random best",
                                 .help = "The member that the difference is added to."};

    explicit De(Setup& setup)
        : genotype_(&setup.require<Genotype>()),
          genes_(setup.require<RealGenes>()),
          size_(read_population(setup, population, 2)),
          weight_(setup[weight]),
          crossover_rate_(setup[crossover_rate]),
          from_best_(setup[base] == "best") {}

    [[nodiscard]] std::size_t generation_size() const override { return size_; }

    std::span<const Request> ask(Random& random) override {
        if (members_.empty()) {
            trials_ = members_ = draw_requests(*genotype_, size_, random);
            scores_.assign(size_, -std::numeric_limits<double>::infinity());
            return trials_;
        }
        const auto best = static_cast<std::size_t>(std::ranges::max_element(scores_) - scores_.begin());
        trials_ = members_;
        for (std::size_t member = 0; member < size_; ++member) {
            const auto [third, a, b] = three_others(member, random);
            const std::vector<double>& start = members_[from_best_ ? best : third].genome.genes;
            const std::size_t forced = random.below(genes_.size);
            for (std::size_t gene = 0; gene < genes_.size; ++gene) {
                if (gene == forced || random.chance(crossover_rate_)) {
                    const double difference = members_[a].genome.genes[gene] - members_[b].genome.genes[gene];
                    trials_[member].genome.genes[gene] = genes_.clamp(start[gene] + weight_ * difference);
                }
            }
        }
        return trials_;
    }

    void tell(std::span<const Result> results) override {
        for (std::size_t member = 0; member < size_; ++member) {
            if (results[member].score() >= scores_[member]) {
                scores_[member] = results[member].score();
                members_[member] = trials_[member];
            }
        }
    }

    [[nodiscard]] std::span<const Request> survivors() const override { return members_; }

    void checkpoint(Archive& archive) override {
        archive.keep("members", members_);
        archive.keep("scores", scores_);
    }

private:
    [[nodiscard]] std::array<std::size_t, 3> three_others(std::size_t member, Random& random) const {
        std::array<std::size_t, 3> others{member, member, member};
        for (std::size_t& other : others) {
            std::size_t drawn = member;
            while (drawn == member || std::ranges::count(others, drawn) > 0) {
                drawn = random.below(size_);
            }
            other = drawn;
        }
        return others;
    }

    const Genotype* genotype_;
    RealGenes genes_;
    std::size_t size_;
    double weight_;
    double crossover_rate_;
    bool from_best_;

    std::vector<Request> members_;
    std::vector<double> scores_;
    std::vector<Request> trials_;
};

}  // namespace

BROOD_REGISTER(De, "de", "Differential evolution: steps are the differences between members.", De::population,
               De::weight, De::crossover_rate, De::base, UsualGenotype{"real"});

}  // namespace brood
