#include <brood/drawing.hpp>
#include <brood/searcher.hpp>

#include <algorithm>
#include <cmath>
#include <numeric>

namespace brood {
namespace {

/// Novelty search (Lehman and Stanley 2011). Another searcher is told, in place of a genome's fitness, how far its
/// behaviour is from the nearest others in its generation and in an archive of earlier ones.
class Novelty final : public Searcher {
public:
    static constexpr Child inner{
        .name = "inner", .kind = "searcher", .fallback = "ga", .help = "What seeks the novelty."};
    static constexpr Integer neighbours{
        .name = "neighbours", .fallback = 15, .range = {1, 1e6}, .help = "Novelty is the mean distance to this many."};
    static constexpr Integer archived{.name = "archived",
                                      .fallback = 4,
                                      .range = {0, 1e6},
                                      .help = "The most novel behaviours of each generation join the archive."};
    static constexpr Integer capacity{.name = "capacity",
                                      .fallback = 2500,
                                      .range = {1, 1e7},
                                      .help = "Of the archive. When it is full, the oldest goes."};

    explicit Novelty(Setup& setup)
        : descriptor_(setup),
          neighbours_(setup.count(neighbours)),
          archived_(setup.count(archived)),
          capacity_(setup.count(capacity)),
          inner_(setup.make<Searcher>(inner)) {
        if (!inner_->heeds_fitness()) {
            throw InputError(inner_->entry().title() + " would ignore the novelty", setup.origin(inner),
                             "for novelty beside other objectives, use nsga2 with diversity = true");
        }
        setup.claim_memory(static_cast<double>(capacity_ * descriptor_.size() * sizeof(double)), "its archive",
                           setup.origin(capacity));
    }

    [[nodiscard]] std::size_t generation_size() const override { return inner_->generation_size(); }
    std::span<const Request> ask(Random& random) override { return call(*inner_, &Searcher::ask, random); }

    void tell(std::span<const Result> results) override {
        const std::size_t before = archive_.size();
        for (const Result& result : results) {
            std::ranges::copy(descriptor_.of(result), std::back_inserter(archive_));
        }
        if (archive_.size() == before && std::isfinite(std::ranges::max(scores_of(results)))) {
            throw std::runtime_error("no behaviour of a generation has a finite descriptor");
        }
        std::vector<Result> novel(results.begin(), results.end());
        for (Result& result : novel) {
            result.fitness = descriptor_.of(result).empty() ? -HUGE_VAL : novelty_of(descriptor_.of(result));
        }
        archive_.resize(before);
        const std::vector<std::size_t> order = ranking(novel);
        for (const std::size_t index : std::span(order).first(std::min(archived_, order.size()))) {
            std::ranges::copy(descriptor_.of(novel[index]), std::back_inserter(archive_));
        }
        archive_.erase(archive_.begin(), archive_.end() - static_cast<std::ptrdiff_t>(std::min(
                                                              archive_.size(), capacity_ * descriptor_.size())));
        call(*inner_, &Searcher::tell, novel);
    }

    void illustrate(Figures& figures) const override {
        const bool is_plane = descriptor_.size() > 1;
        Series::Line dots{.name = "archive", .x = {}, .y = {}, .dots = true};
        for (std::size_t first = 0; first < archive_.size(); first += descriptor_.size()) {
            dots.x.push_back(archive_[first]);
            dots.y.push_back(is_plane ? archive_[first + 1] : static_cast<double>(first));
        }
        figures.add(Series{
            "Archive of behaviours", descriptor_.labels()[0], is_plane ? descriptor_.labels()[1] : "order", {dots}});
        call(*inner_, &Searcher::illustrate, figures);
    }

    [[nodiscard]] std::span<const Request> survivors() const override { return call(*inner_, &Searcher::survivors); }

    void checkpoint(Archive& archive) override {
        archive.keep("archive", archive_);
        Archive own = archive.part("inner");  // NOLINT(misc-const-correctness): checkpoint changes it.
        call(*inner_, &Searcher::checkpoint, own);
    }

private:
    /// The behaviour itself is among the others, at a distance of 0.
    [[nodiscard]] double novelty_of(std::span<const double> behaviour) {
        nearest_.assign(std::min(neighbours_ + 1, archive_.size() / behaviour.size()), HUGE_VAL);
        for (std::size_t first = 0; first < archive_.size(); first += behaviour.size()) {
            double squared = 0;
            for (std::size_t axis = 0; axis < behaviour.size(); ++axis) {
                squared += (behaviour[axis] - archive_[first + axis]) * (behaviour[axis] - archive_[first + axis]);
            }
            if (squared < nearest_.front()) {
                std::ranges::pop_heap(nearest_);
                nearest_.back() = squared;
                std::ranges::push_heap(nearest_);
            }
        }
        std::ranges::sort(nearest_);
        const double sum = std::accumulate(nearest_.begin(), nearest_.end(), 0.0,
                                           [](double total, double squared) { return total + std::sqrt(squared); });
        return sum / static_cast<double>(std::max<std::size_t>(nearest_.size() - 1, 1));
    }

    Descriptor descriptor_;
    std::size_t neighbours_;
    std::size_t archived_;
    std::size_t capacity_;
    std::unique_ptr<Searcher> inner_;

    std::vector<double> archive_;  ///< Behaviour after behaviour, oldest first.
    std::vector<double> nearest_;  ///< A heap of squared distances, with the furthest on top.
};

}  // namespace

BROOD_REGISTER(Novelty, "novelty", "Seeks behaviours unlike those so far. The fitness only picks the champion.",
               Descriptor::expressions, Novelty::inner, Novelty::neighbours, Novelty::archived, Novelty::capacity);

}  // namespace brood
