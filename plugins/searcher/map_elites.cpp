#include <brood/drawing.hpp>
#include <brood/operators.hpp>
#include <brood/searcher.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <map>

namespace brood {
namespace {

/// MAP-Elites (Mouret and Clune 2015) keeps the best genome of each cell in a grid of behaviours, and breeds them all
/// alike.
class MapElites final : public Searcher {
public:
    static constexpr Tuples ranges{
        .name = "ranges",
        .form = "[low, high]",
        .width = {2, 2},
        .range = {-1e30, 1e30},
        .help = "Of each number of the descriptor; what lies outside goes in the edge cells. Empty: 0 to 1."};
    static constexpr Integer cells{.name = "cells", .fallback = 20, .range = {1, 1e6}, .help = "Along each axis."};
    static constexpr Integer population{
        .name = "population", .fallback = 100, .range = {1, 1e9}, .help = "Children in each generation."};
    static constexpr Real crossover_rate{
        .name = "crossover_rate", .fallback = 0.5, .range = {0, 1}, .help = "The share of children with two parents."};
    static constexpr Child crossover = Crossover::child();
    static constexpr Child mutation =
        Mutation::child("How every child is then changed. Unset: one that suits the genotype.");

    explicit MapElites(Setup& setup)
        : genotype_(&setup.require<Genotype>()),
          descriptor_(setup),
          ranges_(setup[ranges]),
          cells_(setup.count(cells)),
          size_(read_population(setup, population, 1)),
          crossover_rate_(setup[crossover_rate]),
          crossover_(Crossover::make(setup, crossover)),
          mutation_(Mutation::make(setup, mutation)) {
        ranges_.resize(ranges_.empty() ? descriptor_.size() : ranges_.size(), {0, 1});
        if (ranges_.size() != descriptor_.size() ||
            std::ranges::any_of(ranges_, [](const std::vector<double>& ends) { return ends[0] >= ends[1]; })) {
            throw InputError(
                fmt::format("ranges must have a low and a higher end for each of the descriptor's {} numbers",
                            descriptor_.size()),
                setup.origin(ranges));
        }
        const double total = std::pow(static_cast<double>(cells_), static_cast<double>(descriptor_.size()));
        setup.claim_memory(total * static_cast<double>(sizeof(Request) + (genotype_->length() + 2) * sizeof(double)),
                           fmt::format("{:.3g} cells", total), setup.origin(cells));
    }

    [[nodiscard]] std::size_t generation_size() const override { return size_; }

    std::span<const Request> ask(Random& random) override {
        if (elites_.empty()) {
            children_ = draw_requests(*genotype_, size_, random);
            return children_;
        }
        children_.resize(size_);
        for (Request& child : children_) {
            child = elites_[random.below(elites_.size())];
            if (random.chance(crossover_rate_)) {
                child.genome =
                    child_of(child.genome, elites_[random.below(elites_.size())].genome, *crossover_, random);
            }
            call(*mutation_, &Mutation::mutate, child.genome, random);
        }
        return children_;
    }

    void tell(std::span<const Result> results) override {
        for (std::size_t index = 0; index < results.size(); ++index) {
            if (const std::span<const double> behaviour = descriptor_.of(results[index]); !behaviour.empty()) {
                offer(children_[index], cell_of(behaviour), results[index].fitness);
            }
        }
    }

    /// With more than two axes, each square shows the best of all cells behind it.
    void illustrate(Figures& figures) const override {
        constexpr std::size_t most_cells = 200;
        if (cells_ == 0 || cells_ > most_cells) {
            return;
        }
        const std::size_t height = descriptor_.size() > 1 ? cells_ : 1;
        const std::string up = height > 1 ? descriptor_.labels()[1] + " over " : "";
        HeatMap map{.title = "Elites, by " + up + descriptor_.labels()[0],
                    .value_label = "fitness",
                    .values = std::vector<double>(height * cells_, NAN)};
        const auto middle = [&](std::size_t axis, std::size_t cell) {
            return fmt::format("{:.3g}", std::lerp(ranges_[axis][0], ranges_[axis][1],
                                                   (static_cast<double>(cell) + 0.5) / static_cast<double>(cells_)));
        };
        for (std::size_t cell = 0; cell < cells_; ++cell) {
            map.columns.push_back(middle(0, cell));
            if (cell < height) {
                map.rows.push_back(height > 1 ? middle(1, height - 1 - cell) : "");
            }
        }
        for (const auto& [cell, elite] : places_) {
            double& shown = map.values[(height - 1 - cell / cells_ % height) * cells_ + cell % cells_];
            shown = std::fmax(shown, scores_[elite]);
        }
        figures.add(map);
    }

    [[nodiscard]] std::vector<Genome> favourites() const override {
        return elites_.empty() ? std::vector<Genome>{} : std::vector{elites_[ranking(scores_).front()].genome};
    }

    [[nodiscard]] std::span<const Request> survivors() const override { return elites_; }

    void checkpoint(Archive& archive) override {
        archive.keep("elites", elites_);
        archive.keep("scores", scores_);
        archive.keep("homes", homes_);
        for (std::size_t elite = places_.size(); elite < homes_.size(); ++elite) {
            places_[homes_[elite]] = elite;
        }
    }

private:
    [[nodiscard]] std::size_t cell_of(std::span<const double> behaviour) const {
        std::size_t cell = 0;
        for (std::size_t axis = behaviour.size(); axis-- > 0;) {
            const double share = (behaviour[axis] - ranges_[axis][0]) / (ranges_[axis][1] - ranges_[axis][0]);
            cell = cell * cells_ + static_cast<std::size_t>(std::clamp(share * static_cast<double>(cells_), 0.0,
                                                                       static_cast<double>(cells_ - 1)));
        }
        return cell;
    }

    void offer(const Request& child, std::size_t cell, double score) {
        const auto [place, is_new] = places_.try_emplace(cell, elites_.size());
        if (is_new) {
            elites_.push_back(child);
            scores_.push_back(score);
            homes_.push_back(cell);
        } else if (score >= scores_[place->second]) {
            elites_[place->second] = child;
            scores_[place->second] = score;
        }
    }

    const Genotype* genotype_;
    Descriptor descriptor_;
    std::vector<std::vector<double>> ranges_;
    std::size_t cells_;
    std::size_t size_;
    double crossover_rate_;
    std::unique_ptr<Crossover> crossover_;
    std::unique_ptr<Mutation> mutation_;

    std::vector<Request> elites_;
    std::vector<double> scores_;
    std::vector<std::size_t> homes_;             ///< The cell of each elite,
    std::map<std::size_t, std::size_t> places_;  ///< and the elite of each cell.
    std::vector<Request> children_;
};

}  // namespace

BROOD_REGISTER(MapElites, "map_elites", "Fills a grid of behaviours, each cell with the best genome found for it.",
               Descriptor::expressions, MapElites::ranges, MapElites::cells, MapElites::population,
               MapElites::crossover_rate, MapElites::crossover, MapElites::mutation);

}  // namespace brood
