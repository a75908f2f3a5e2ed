#include <brood/local_search.hpp>

namespace brood {
namespace {

/// Tabu search (Glover 1989) takes the best neighbour even if it is worse. A gene may not go back to a value that it
/// has lately left, unless that makes the best genome so far.
class Tabu final : public LocalSearch {
public:
    static constexpr Integer tenure{
        .name = "tenure", .fallback = 7, .range = {0, 1e9}, .help = "Generations for which a value stays forbidden."};

    explicit Tabu(Setup& setup)
        : LocalSearch(setup), attributes_(setup), tenure_(setup.count(tenure)), free_after_(attributes_.size()) {}

    void checkpoint(Archive& archive) override {
        LocalSearch::checkpoint(archive);
        archive.keep("generation", generation_);
        archive.keep("free_after", free_after_);
    }

private:
    [[nodiscard]] Genome move(Random& /*random*/) override {
        ++generation_;
        std::size_t chosen = current;
        for (std::size_t candidate = 1; candidate <= size(); ++candidate) {
            const bool aspires = score(candidate) > score(best_place());
            if ((chosen == current || score(candidate) > score(chosen)) && (aspires || !is_tabu(genome(candidate)))) {
                chosen = candidate;
            }
        }
        for (std::size_t gene = 0; gene < genome(chosen).genes.size(); ++gene) {
            if (const std::size_t left = attributes_.of(genome(current), gene);
                left != attributes_.of(genome(chosen), gene)) {
                free_after_[left] = generation_ + tenure_;
            }
        }
        return genome(chosen);
    }

    [[nodiscard]] bool is_tabu(const Genome& neighbour) const {
        for (std::size_t gene = 0; gene < neighbour.genes.size(); ++gene) {
            const std::size_t attribute = attributes_.of(neighbour, gene);
            if (free_after_[attribute] >= generation_ && attribute != attributes_.of(genome(current), gene)) {
                return true;
            }
        }
        return false;
    }

    Attributes attributes_;
    std::size_t tenure_;
    std::size_t generation_ = 0;
    std::vector<std::size_t> free_after_;
};

}  // namespace

BROOD_REGISTER(Tabu, "tabu", "Tabu search: always moves, but not back to where it has just been.", Tabu::tenure,
               Attributes::parts, LocalSearch::neighbours, LocalSearch::mutation, UsualGenotype{"real"});

}  // namespace brood
