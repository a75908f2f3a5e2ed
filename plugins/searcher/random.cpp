#include <brood/searcher.hpp>

namespace brood {
namespace {

class RandomSearch final : public Searcher {
public:
    static constexpr Integer population{
        .name = "population", .fallback = 100, .range = {1, 1e12}, .help = "Genomes in each generation."};

    explicit RandomSearch(Setup& setup)
        : genotype_(&setup.require<Genotype>()), size_(read_population(setup, population, 2)) {
        if (!setup.require<ParameterSpace>().start.empty() && setup.all<RealGenes>().empty()) {
            throw InputError("random search would only score the given controller, again and again", setup.origin(),
                             "leave the controller's start out, or use a searcher that mutates");
        }
    }

    [[nodiscard]] std::size_t generation_size() const override { return size_; }

    std::span<const Request> ask(Random& random) override {
        requests_ = draw_requests(*genotype_, size_, random);
        return requests_;
    }

    void tell(std::span<const Result> /*results*/) override {}
    void checkpoint(Archive& /*archive*/) override {}

private:
    const Genotype* genotype_;
    std::size_t size_;
    std::vector<Request> requests_;
};

}  // namespace

BROOD_REGISTER(RandomSearch, "random", "Fresh random genomes every time: the baseline that a search must beat.",
               RandomSearch::population);

}  // namespace brood
