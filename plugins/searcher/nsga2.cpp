#include <brood/drawing.hpp>
#include <brood/operators.hpp>
#include <brood/searcher.hpp>

#include <algorithm>
#include <cmath>
#include <numeric>

namespace brood {
namespace {

/// NSGA-II (Deb et al. 2002). Each term of the fitness is an objective. Parents and children are sorted into fronts,
/// each beaten in every way only by genomes of earlier fronts; within a front, a lonely genome comes before a crowded
/// one.
class Nsga2 final : public Searcher {
public:
    static constexpr Integer population{
        .name = "population", .fallback = 100, .range = {2, 1e5}, .help = "Parents, and as many children."};
    static constexpr Real crossover_rate{
        .name = "crossover_rate", .fallback = 0.9, .range = {0, 1}, .help = "The share of children with two parents."};
    static constexpr Flag diversity{.name = "diversity",
                                    .help =
                                        "A further objective: the mean distance of its descriptor from all the others' "
                                        "(Mouret and Doncieux 2009)."};
    static constexpr Child crossover = Crossover::child();
    static constexpr Child mutation =
        Mutation::child("How every child is then changed. Unset: one that suits the genotype.");

    explicit Nsga2(Setup& setup)
        : genotype_(&setup.require<Genotype>()),
          objectives_(&setup.require<Objectives>()),
          names_(objectives_->names),
          size_(read_population(setup, population, 4)),
          crossover_rate_(setup[crossover_rate]),
          crossover_(Crossover::make(setup, crossover)),
          mutation_(Mutation::make(setup, mutation)) {
        if (setup[diversity]) {
            descriptor_.emplace(setup);
            names_.emplace_back("diversity");
        }
        count_ = names_.size();
    }

    [[nodiscard]] std::size_t generation_size() const override { return size_; }
    [[nodiscard]] bool heeds_fitness() const override { return false; }

    std::span<const Request> ask(Random& random) override {
        if (members_.empty()) {
            children_ = members_ = draw_requests(*genotype_, size_, random);
            return children_;
        }
        // The parents are in order, so the lower of two places wins a tournament.
        const auto parent = [&] { return members_[std::min(random.below(size_), random.below(size_))].genome; };
        while (members_.size() < 2 * size_) {
            Genome child = parent();
            if (random.chance(crossover_rate_)) {
                child = child_of(child, parent(), *crossover_, random);
            }
            call(*mutation_, &Mutation::mutate, child, random);
            members_.push_back({child});
        }
        children_.assign(members_.end() - static_cast<std::ptrdiff_t>(size_), members_.end());
        return children_;
    }

    void tell(std::span<const Result> results) override {
        for (const Result& result : results) {
            for (std::size_t objective = 0; objective < objectives_->weights.size(); ++objective) {
                const double value = objectives_->weights[objective] * result.figures[objectives_->first + objective];
                values_.push_back(std::isfinite(result.fitness) ? value : -HUGE_VAL);
            }
            if (descriptor_) {
                values_.push_back(0);
                const std::size_t end = behaviours_.size() + descriptor_->size();
                std::ranges::copy(descriptor_->of(result), std::back_inserter(behaviours_));
                behaviours_.resize(end, NAN);
            }
        }
        if (descriptor_) {
            rate_diversity();
        }
        std::vector<double> behaviours;
        std::vector<Request> members;
        std::vector<double> values;
        const std::vector<Front> fronts = sort_into_fronts();
        first_front_ = std::min(fronts.front().size(), size_);
        for (const Front& front : fronts) {
            const std::vector<std::size_t> order = ranking(loneliness(front));
            for (const std::size_t place : std::span(order).first(std::min(order.size(), size_ - members.size()))) {
                members.push_back(members_[front[place]]);
                std::ranges::copy(values_of(front[place]), std::back_inserter(values));
                std::ranges::copy(behaviour_of(front[place]), std::back_inserter(behaviours));
            }
        }
        members_ = std::move(members);
        values_ = std::move(values);
        behaviours_ = std::move(behaviours);
    }

    void illustrate(Figures& figures) const override {
        for (std::size_t other = 1; other < count_; ++other) {
            Series chart{.title = "Pareto front: " + names_[other],
                         .x_label = names_[0] + ", weighted",
                         .y_label = names_[other] + ", weighted",
                         .lines = {{.name = "front", .x = {}, .y = {}, .dots = true},
                                   {.name = "the others", .x = {}, .y = {}, .dots = true}}};
            for (std::size_t member = 0; member < members_.size(); ++member) {
                chart.lines[member < first_front_ ? 0 : 1].x.push_back(values_of(member)[0]);
                chart.lines[member < first_front_ ? 0 : 1].y.push_back(values_of(member)[other]);
            }
            figures.add(chart);
        }
    }

    [[nodiscard]] std::span<const Request> survivors() const override { return members_; }

    void checkpoint(Archive& archive) override {
        archive.keep("members", members_);
        archive.keep("values", values_);
        archive.keep("behaviours", behaviours_);
        archive.keep("first_front", first_front_);
    }

private:
    using Front = std::vector<std::size_t>;

    [[nodiscard]] std::span<const double> values_of(std::size_t member) const {
        return std::span(values_).subspan(member * count_, count_);
    }

    [[nodiscard]] std::span<const double> behaviour_of(std::size_t member) const {
        const std::size_t size = descriptor_ ? descriptor_->size() : 0;
        return std::span(behaviours_).subspan(member * size, size);
    }

    /// It changes for the parents too, with each new generation. A genome with no descriptor counts as the least
    /// diverse.
    void rate_diversity() {
        const auto square = [](double one, double other) { return (one - other) * (one - other); };
        for (std::size_t member = 0; member < members_.size(); ++member) {
            const std::span<const double> own = behaviour_of(member);
            double sum = 0;
            for (std::size_t other = 0; other < members_.size(); ++other) {
                const double squared =
                    std::inner_product(own.begin(), own.end(), behaviour_of(other).begin(), 0.0, std::plus{}, square);
                sum += std::isnan(squared) ? 0 : std::sqrt(squared);
            }
            values_[(member + 1) * count_ - 1] = sum / static_cast<double>(members_.size());
        }
    }

    [[nodiscard]] bool dominates(std::size_t one, std::size_t other) const {
        return std::ranges::equal(values_of(one), values_of(other), std::greater_equal{}) &&
               !std::ranges::equal(values_of(one), values_of(other));
    }

    /// In falling order of their values, no member can dominate an earlier one. So each joins the first front that has
    /// nothing better (Zhang et al. 2015).
    [[nodiscard]] std::vector<Front> sort_into_fronts() const {
        std::vector<std::size_t> order(members_.size());
        std::iota(order.begin(), order.end(), 0);
        std::ranges::stable_sort(order, [&](std::size_t one, std::size_t other) {
            return std::ranges::lexicographical_compare(values_of(other), values_of(one));
        });
        std::vector<Front> fronts;
        for (const std::size_t member : order) {
            const auto beats_it = [&](const Front& front) {
                return std::ranges::any_of(front, [&](std::size_t rival) { return dominates(rival, member); });
            };
            const auto own = std::ranges::partition_point(fronts, beats_it);
            (own == fronts.end() ? fronts.emplace_back() : *own).push_back(member);
        }
        return fronts;
    }

    /// The crowding distance: the gap between a member's two neighbours, summed over the objectives.
    [[nodiscard]] std::vector<double> loneliness(const Front& front) const {
        std::vector<double> gaps(front.size());
        for (std::size_t objective = 0; objective < count_; ++objective) {
            std::vector<double> values;
            for (const std::size_t member : front) {
                values.push_back(values_of(member)[objective]);
            }
            const std::vector<std::size_t> order = ranking(values);
            const double width = values[order.front()] - values[order.back()];
            for (std::size_t rank = 1; rank + 1 < order.size() && width > 0; ++rank) {
                gaps[order[rank]] += (values[order[rank - 1]] - values[order[rank + 1]]) / width;
            }
            gaps[order.front()] = gaps[order.back()] = HUGE_VAL;
        }
        return gaps;
    }

    const Genotype* genotype_;
    const Objectives* objectives_;
    std::vector<std::string> names_;
    std::optional<Descriptor> descriptor_;
    std::size_t count_ = 0;
    std::size_t size_;
    double crossover_rate_;
    std::unique_ptr<Crossover> crossover_;
    std::unique_ptr<Mutation> mutation_;

    std::vector<Request> members_;  ///< The parents, best first; then any children.
    std::vector<double> values_;    ///< Of those that have been scored, member by member.
    std::vector<Request> children_;
    std::vector<double> behaviours_;
    std::size_t first_front_ = 0;
};

}  // namespace

BROOD_REGISTER(Nsga2, "nsga2", "Finds the best trade-offs among the terms of the fitness.", Nsga2::population,
               Nsga2::diversity, Descriptor::expressions, Nsga2::crossover_rate, Nsga2::crossover, Nsga2::mutation);

}  // namespace brood
