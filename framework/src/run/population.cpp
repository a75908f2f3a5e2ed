#include "run/population.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <functional>
#include <tuple>

namespace brood {
namespace {

bool holds(std::span<const Request> requests, const Genome& genome) {
    return std::ranges::find(requests, genome, &Request::genome) != requests.end();
}

/// A searcher passes on what its operators and the genotype made, so any of them may be at fault.
std::string suspects(const Experiment& experiment, const Team& team) {
    const std::vector<const Entry*>& built = experiment.blueprint.components;
    std::string text;
    for (auto entry = std::ranges::find(built, &team.fitness->entry()) + 1; entry < built.end(); ++entry) {
        if (!(*entry)->plugin.empty() && *entry != &team.searcher->entry()) {
            text += fmt::format("; it may come from {}", (*entry)->title());
        }
    }
    return text;
}

/// Two in each doubling, so that a report can show any run's whole course from a few genomes.
bool is_milestone(std::size_t generation) {
    return generation == 0 || std::has_single_bit(generation) ||
           (generation % 3 == 0 && std::has_single_bit(generation / 3));
}

/// NaN if a gene is not finite.
double diversity_of(std::span<const Request> requests) {
    const std::vector<double>& first = requests.front().genome.genes;
    std::vector<double> sums(first.size());
    std::vector<double> squares(first.size());
    for (const Request& request : requests) {
        for (std::size_t gene = 0; gene < first.size(); ++gene) {
            const double offset = request.genome.genes[gene] - first[gene];
            sums[gene] += offset;
            squares[gene] += offset * offset;
        }
    }
    const auto count = static_cast<double>(requests.size());
    double total = 0;
    for (std::size_t gene = 0; gene < first.size(); ++gene) {
        total += std::sqrt(std::abs(squares[gene] - sums[gene] * sums[gene] / count) / count);
    }
    return first.empty() ? 0 : total / static_cast<double>(first.size());
}

/// Between each genome and the one half the population away, which is seldom its sibling.
double mean_distance(const Genotype& genotype, std::span<const Request> requests) {
    const std::size_t half = requests.size() / 2;
    double sum = 0;
    for (std::size_t index = 0; index < half; ++index) {
        sum += call(genotype, &Genotype::distance, requests[index].genome, requests[index + half].genome);
    }
    return half > 0 ? sum / static_cast<double>(half) : 0;
}

}  // namespace

void Population::take_up(const Experiment& experiment, std::size_t team) {
    experiment_ = &experiment;
    team_ = &experiment.teams[team];
    requests_ = {};
    forget_record();
}

double Population::ask(Random& random) {
    requests_ = call(*team_->searcher, &Searcher::ask, random);
    if (team_->heirs) {
        team_->heirs->close();
    }
    check_genomes(requests_);
    const double diversity =
        team_->has_structure ? mean_distance(*team_->genotype, requests_) : diversity_of(requests_);
    if (std::isnan(diversity)) {
        throw ComponentError(team_->searcher->entry(),
                             "asked for a genome with NaN or infinity in it" + suspects(*experiment_, *team_));
    }
    return diversity;
}

void Population::check_genomes(std::span<const Request> requests) const {
    const Entry& searcher = team_->searcher->entry();
    if (requests.empty()) {
        throw ComponentError(searcher, "asked for no genomes");
    }
    const Genotype& genotype = *team_->genotype;
    for (const Request& request : requests) {
        if (!call(genotype, &Genotype::fits, request.genome)) {
            const std::string fault =
                team_->has_structure || request.genome.genes.size() == genotype.length()
                    ? "with a broken structure"
                    : fmt::format("of {} genes instead of {}", request.genome.genes.size(), genotype.length());
            throw ComponentError(searcher,
                                 fmt::format("asked for a genome {}{}", fault, suspects(*experiment_, *team_)));
        }
    }
}

bool Population::take_stock(std::span<const Result> results, Generation& generation) {
    const Result* best = nullptr;
    double total = 0;
    double finite = 0;
    generation.worst = std::numeric_limits<double>::infinity();
    for (const Result& result : results) {
        if (std::isfinite(result.fitness)) {
            best = best == nullptr || result.fitness > best->fitness ? &result : best;
            generation.worst = std::min(generation.worst, result.fitness);
            total += result.fitness;
            ++finite;
        } else {
            ++generation.non_finite;
        }
    }
    if (best == nullptr) {
        return false;
    }
    generation.progress.best = best->fitness;
    generation.mean = total / finite;
    generation.best_figures = best->figures;
    scores_ = scores_of(results);
    choose_finalists();
    if (best->fitness > record_fitness_) {
        record_fitness_ = best->fitness;
        record_holder_ = finalists_.front().genome;
    }
    return true;
}

/// Any generation may turn out to be the last, so its best few different genomes are noted each time.
void Population::choose_finalists() {
    std::vector<std::pair<double, std::size_t>> costs;
    for (std::size_t index = 0; index < scores_.size(); ++index) {
        if (std::isfinite(scores_[index])) {
            costs.emplace_back(-scores_[index], index);
        }
    }
    finalists_.clear();
    // A heap gives the first few without sorting them all.
    std::ranges::make_heap(costs, std::greater{});
    while (!costs.empty() && finalists_.size() < experiment_->finalists) {
        if (const Genome& genome = requests_[costs.front().second].genome; !holds(finalists_, genome)) {
            finalists_.push_back({genome});
        }
        std::ranges::pop_heap(costs, std::greater{});
        costs.pop_back();
    }
}

void Population::remember(std::size_t generation, bool has_rivals) {
    if (is_milestone(generation)) {
        milestones_.push_back(finalists_.front());
        milestone_generations_.push_back(generation);
    }
    if (has_rivals) {
        hall_of_fame_.push_back(finalists_.front());
    }
}

void Population::tell(std::span<const Result> results) {
    call(*team_->searcher, &Searcher::tell, results);
}

std::map<std::size_t, Genome> Population::milestones(std::size_t generations) const {
    std::map<std::size_t, Genome> genomes;
    for (std::size_t index = 0; index < std::min(milestones_.size(), milestone_generations_.size()); ++index) {
        genomes[milestone_generations_[index]] = milestones_[index].genome;
    }
    if (!finalists_.empty()) {
        genomes[generations - 1] = finalists_.front().genome;
    }
    return genomes;
}

std::vector<Request> Population::candidates() const {
    std::vector<Request> all = finalists_;
    std::vector<Genome> others = call(*team_->searcher, &Searcher::favourites);
    others.push_back(record_holder_);
    for (const Genome& genome : others) {
        if (!holds(all, genome)) {
            all.push_back({genome});
        }
    }
    check_genomes(all);
    return all;
}

/// After a restore there are no requests, and the elders are those that were saved.
std::vector<Genome> Population::elders() {
    if (!requests_.empty()) {
        elders_.clear();
        for (const Genome& favourite : call(*team_->searcher, &Searcher::favourites)) {
            elders_.push_back({favourite});
        }
        const std::span<const Request> survivors = call(*team_->searcher, &Searcher::survivors);
        for (const std::size_t index : ranking(scores_)) {
            elders_.push_back({requests_[index].genome});
        }
        elders_.resize(survivors.empty() ? elders_.size() : 1);
        elders_.insert(elders_.end(), survivors.begin(), survivors.end());
    }
    std::vector<Genome> genomes;
    std::ranges::transform(elders_, std::back_inserter(genomes), &Request::genome);
    return genomes;
}

void Population::checkpoint(Archive& archive) {
    if (!archive.restoring()) {
        std::ignore = elders();
    }
    archive.keep("finalists", finalists_);
    archive.keep("elders", elders_);
    archive.keep("hall_of_fame", hall_of_fame_);
    archive.keep("milestones", milestones_);
    archive.keep("milestone_generations", milestone_generations_);
    archive.keep("record_holder", record_holder_.genes);
    archive.keep("record_fitness", record_fitness_);

    Archive own = archive.part("searcher");  // NOLINT(misc-const-correctness): checkpoint changes it.
    call(*team_->searcher, &Searcher::checkpoint, own);
    if (archive.restoring() && team_->heirs) {
        team_->heirs->close();
    }
}

}  // namespace brood
