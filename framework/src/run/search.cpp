#include "run/search.hpp"

#include "analysis/tournament.hpp"
#include "run/encoding.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <stdexcept>

namespace brood {
Search::Search(Experiment& experiment, const Execution& execution)
    : experiment_(&experiment), execution_(execution), curriculum_(experiment), populations_(experiment.teams.size()) {
    for (const Team& team : experiment.teams) {
        if (team.searcher) {
            evolving_.push_back(fixed_.size());
        }
        fixed_.push_back(team.given.value_or(Genome{}));
    }
    take_up(true);
}

void Search::take_up(bool new_searchers) {
    evaluator_ = std::make_unique<Evaluator>(curriculum_.playing(), execution_);
    for (const std::size_t team : evolving_) {
        if (new_searchers) {
            populations_[team].take_up(curriculum_.searching(), team);
        }
        populations_[team].forget_record();
    }
}

std::vector<std::vector<Genome>> Search::elders() {
    std::vector<std::vector<Genome>> genomes;
    std::ranges::transform(populations_, std::back_inserter(genomes), &Population::elders);
    return genomes;
}

void Search::follow_schedule() {
    const Curriculum::Move move = curriculum_.next_move();
    if (move == Curriculum::Move::none) {
        return;
    }
    if (move == Curriculum::Move::adjust) {
        curriculum_.adjust();
        take_up(false);
        return;
    }
    if (const std::string part = curriculum_.finished_part(); !part.empty()) {
        const std::uint64_t steps_before = evaluator_->robot_steps();
        const Genome champion = choose_champions(curriculum_.playing(), *evaluator_).front();
        progress_.robot_steps += evaluator_->robot_steps() - steps_before;
        experiment_->install(part, weights_of(curriculum_.playing().lead(), champion));
    }
    curriculum_.restart(elders());
    take_up(true);
}

/// All teams ask first, and remember their champions last, so that none is a generation ahead.
Generation Search::run_generation() {
    before_ = progress_;
    before_.best = curriculum_.is_final() ? populations_.front().record() : -HUGE_VAL;
    follow_schedule();
    const Experiment& stage = curriculum_.playing();
    const std::vector<Seed> trials = stage.trials_for("search", progress_.generations, stage.search_trials);
    // NOLINTNEXTLINE(misc-const-correctness): ask changes it.
    Random random(Seed(experiment_->seed).branch("searcher").branch(progress_.generations));
    std::vector<Generation> generations(evolving_.size());
    for (std::size_t index = 0; index < evolving_.size(); ++index) {
        generations[index].diversity = populations_[evolving_[index]].ask(random);
    }
    for (std::size_t index = 0; index < evolving_.size(); ++index) {
        run_team(evolving_[index], trials, random, generations[index]);
    }
    for (const std::size_t team : evolving_) {
        if (!curriculum_.trains_a_part()) {
            populations_[team].remember(progress_.generations, experiment_->is_competitive());
        }
    }

    Generation lead = generations.front();
    for (const Generation& rival : std::span(generations).subspan(1)) {
        lead.rivals.push_back({.best = rival.progress.best, .mean = rival.mean});
        lead.non_finite += rival.non_finite;
    }
    ++progress_.generations;
    progress_.seconds = seconds();
    progress_.best = lead.progress.best;
    lead.progress = progress_;
    lead.best_figures = figures_;
    lead.stage = curriculum_.level();
    curriculum_.observe(
        {.best = progress_.best, .mean = lead.mean, .evaluations = progress_.evaluations - before_.evaluations});
    return lead;
}

/// Some searchers ask for a few genomes at a time, and all of those can be non-finite by chance. They then ask again.
void Search::run_team(std::size_t team, std::span<const Seed> trials, Random& random, Generation& generation) {
    constexpr std::size_t most_non_finite = 100;
    Population& population = populations_[team];
    const Blueprint& blueprint = curriculum_.playing().blueprint;
    while (true) {
        const std::uint64_t steps_before = evaluator_->robot_steps();
        const std::span<Result> results = evaluator_->evaluate(population.requests(), trials, casting_for(team));
        progress_.robot_steps += evaluator_->robot_steps() - steps_before;
        progress_.evaluations += results.size();
        for (const Result& result : results) {
            if (!std::isfinite(result.fitness) && non_finite_++ == 0) {
                non_finite_cause_ = non_finite_cause(blueprint, result.figures);
            }
        }
        if (population.take_stock(results, generation)) {
            note_figures(team, generation.best_figures);
            curriculum_.reward(results);
            population.tell(results);
            return;
        }
        if (generation.non_finite >= most_non_finite) {
            throw std::runtime_error(
                fmt::format("every fitness of generation {} is non-finite: {}\n"
                            "Look for a division by zero, or the root or logarithm of a negative number.",
                            progress_.generations, non_finite_cause(blueprint, results.front().figures)));
        }
        population.tell(results);
        generation.diversity = population.ask(random);
    }
}

/// Before there are any champions, the opponents are peers.
Casting Search::casting_for(std::size_t team) const {
    const Seed seed = Seed(experiment_->seed).branch("matches").branch(progress_.generations).branch(team);
    Casting casting = casting_of(fixed_, team);
    casting.as_clones = false;
    casting.shuffle = seed.branch("shuffle");
    Random random(seed);
    for (const std::size_t other : evolving_) {
        const std::string& rule = curriculum_.playing().opponents;
        const std::vector<Request>& famous = populations_[other].hall_of_fame();
        const bool meets_peers = famous.empty() || rule == "peers";
        const std::span<const Request> pool = meets_peers ? populations_[other].requests() : famous;
        std::vector<const Genome*>& chosen = casting.opponents[other];
        chosen.clear();
        for (std::size_t trial = 0; trial < curriculum_.playing().search_trials && (!meets_peers || other != team);
             ++trial) {
            const bool in_turn = !meets_peers && rule == "last";
            chosen.push_back(&pool[in_turn ? pool.size() - 1 - trial % pool.size() : random.below(pool.size())].genome);
        }
    }
    return casting;
}

/// A figure comes from the best genome of the team that it is about. A stage may lack some.
void Search::note_figures(std::size_t team, std::span<const double> figures) {
    const Blueprint& stage = curriculum_.playing().blueprint;
    const Blueprint& final = experiment_->blueprint;
    figures_.resize(final.terms.size() + final.measures.size());
    auto noted = figures_.begin();
    for (const auto list : {&Blueprint::terms, &Blueprint::measures}) {
        for (const Figure& figure : final.*list) {
            const auto found = std::ranges::find(stage.*list, figure.name, &Figure::name);
            if (team == 0 || figure.team == team) {
                *noted = found == (stage.*list).end()
                             ? NAN
                             : figures[static_cast<std::size_t>(found - (stage.*list).begin())];
            }
            ++noted;
        }
        figures = figures.subspan((stage.*list).size());
    }
}

/// A target is a fitness in the final task.
std::optional<std::string_view> Search::reached_limit() {
    Progress progress = progress_;
    progress.best = curriculum_.is_final() ? progress.best : -HUGE_VAL;
    return experiment_->stop.reached(progress);
}

/// The best score of a noisy search is partly luck, so the finalists meet again on fresh trials. Their opponents are
/// spread over the whole run.
Lineup Search::choose_champions(const Experiment& experiment, Evaluator& evaluator) const {
    const std::vector<Seed> trials = experiment.trials_for("validation", 0, experiment.validation_trials);
    Casting casting = casting_of(fixed_);
    for (const std::size_t team : evolving_) {
        const std::vector<Request>& famous = populations_[team].hall_of_fame();
        casting.opponents[team].clear();
        for (const std::size_t generation : spread_over(famous.size(), trials.size())) {
            casting.opponents[team].push_back(&famous[generation].genome);
        }
        // While a part is trained, nobody becomes famous.
        if (famous.empty() && evolving_.size() > 1) {
            casting.opponents[team].push_back(&populations_[team].best());
        }
    }
    Lineup champions = fixed_;
    for (const std::size_t team : evolving_) {
        casting.team = team;
        const std::vector<Request> candidates = populations_[team].candidates();
        champions[team] =
            candidates[candidates.size() > 1 ? ranking(evaluator.evaluate(candidates, trials, casting)).front() : 0]
                .genome;
    }
    return champions;
}

Outcome Search::conclude(std::string_view stopped_by) {
    Evaluator judge(*experiment_, execution_);
    Outcome outcome{.champions = {},
                    .assessment = {},
                    .progress = progress_,
                    .stopped_by = stopped_by,
                    .non_finite = non_finite_,
                    .non_finite_cause = non_finite_cause_};
    if (curriculum_.trains_a_part()) {
        Random random{Seed{experiment_->seed}};  // NOLINT(misc-const-correctness): draw changes it.
        outcome.champions = experiment_->draw(random);
        outcome.unfinished_part = curriculum_.trained_part();
    } else {
        outcome.champions = choose_champions(*experiment_, judge);
        outcome.populations = elders();
    }
    outcome.assessment = assess(*experiment_, judge, outcome.champions, experiment_->test_trials);
    if (experiment_->is_competitive()) {
        outcome.arms_race = Tournament(*experiment_, populations_, judge).progress();
    }
    outcome.robot_steps = progress_.robot_steps + judge.robot_steps();
    outcome.progress.seconds = seconds();
    return outcome;
}

void Search::checkpoint(Archive& archive) {
    checkpoint_progress(archive);
    archive.keep("non_finite", non_finite_);
    archive.keep("non_finite_cause", non_finite_cause_);
    Archive schedule = archive.part("schedule");
    curriculum_.checkpoint(schedule);
    if (archive.restoring()) {
        take_up(true);
    }
    for (const std::size_t team : evolving_) {
        Archive own = archive.part(fmt::format("team{}", team));
        populations_[team].checkpoint(own);
    }
}

std::vector<Chart> Search::charts() const {
    Figures figures;  // NOLINT(misc-const-correctness): illustrate changes it.
    for (const std::size_t team : evolving_) {
        call(*curriculum_.searching().teams[team].searcher, &Searcher::illustrate, figures);
    }
    return figures.charts;
}

}  // namespace brood
