#include "run/curriculum.hpp"

#include "run/config.hpp"
#include "run/phases.hpp"

#include <brood/names.hpp>

#include <fmt/core.h>

#include <algorithm>

namespace brood {
namespace {

/// A searcher that trusts old scores must start afresh whenever the task changes, so the task waits for it.
constexpr std::size_t generations_between_restarts = 10;

bool have_same_changes(const Phase& first, const Phase& second) {
    return std::ranges::equal(first.changes, second.changes, [](const Change& one, const Change& other) {
        return one.key == other.key && one.value == other.value;
    });
}

void keep_phase(Archive archive, Phase& phase) {
    std::size_t count = phase.changes.size();
    archive.keep("changes", count);
    phase.changes.resize(count);
    for (std::size_t index = 0; index < count; ++index) {
        archive.keep(fmt::format("key{}", index), phase.changes[index].key);
        archive.keep(fmt::format("value{}", index), phase.changes[index].value);
    }
    archive.keep("trains", phase.trains);
    archive.keep("stage", phase.stage);
    archive.keep("level", phase.level);
}

void keep_genomes(Archive& archive, const std::string& name, std::vector<Genome>& genomes) {
    std::vector<Request> requests;
    for (const Genome& genome : genomes) {
        requests.push_back({genome});
    }
    archive.keep(name, requests);
    genomes.clear();
    std::ranges::transform(requests, std::back_inserter(genomes), &Request::genome);
}

/// A saved change has lost its origin, which says where a path in it starts from.
void restore_origins(Phase& phase, const Experiment& final) {
    for (const std::unique_ptr<Schedule>& schedule : final.schedules) {
        for (const Phase& sample : call(*schedule, &Schedule::samples)) {
            for (Change& change : phase.changes) {
                const auto found = std::ranges::find(sample.changes, change.key, &Change::key);
                change.origin = found != sample.changes.end() ? found->origin : change.origin;
            }
        }
    }
}

void require_same_genome(const Experiment& stage, const Experiment& final, const Phase& phase, const Origin& origin) {
    const auto have_same_genome = [](const Team& one, const Team& other) {
        return &one.genotype->entry() == &other.genotype->entry() &&
               one.genotype->length() == other.genotype->length() && one.space.size == other.space.size &&
               (one.searcher == nullptr) == (other.searcher == nullptr);
    };
    const auto part = std::ranges::find(final.blueprint.frozen, phase.trains, &FrozenPart::name);
    if (part != final.blueprint.frozen.end() ? stage.lead().gene_count - stage.lead().body_genes != part->rows.size()
                                             : !std::ranges::equal(stage.teams, final.teams, have_same_genome)) {
        throw InputError(
            "a schedule cannot change the genome", origin,
            "a stage may leave inputs and outputs out, but the controller and genotype are the final task's");
    }
}

}  // namespace

Curriculum::Curriculum(Experiment& final) : final_(&final) {
    if (final.schedules.empty()) {
        return;
    }
    // A run that is repeated from its folder trains its parts again.
    for (const std::unique_ptr<Schedule>& schedule : final.schedules) {
        for (const Phase& sample : call(*schedule, &Schedule::samples)) {
            if (!sample.trains.empty()) {
                final.install(sample.trains, {});
            }
        }
    }
    searched_ = played_ = wanted();
    heirs_ = played_.trains.empty() ? final.heirs : heirs_;
    build_searching(config_for(searched_, final));
}

Phase Curriculum::wanted() const {
    Phase all;
    for (const std::unique_ptr<Schedule>& schedule : final_->schedules) {
        const Phase one = call(*schedule, &Schedule::phase);
        all.changes.insert(all.changes.end(), one.changes.begin(), one.changes.end());
        all.trains = all.trains.empty() ? one.trains : all.trains;
        all.stage += one.stage;
        all.level = schedule == final_->schedules.front() ? one.level : all.level;
    }
    return all;
}

Curriculum::Move Curriculum::next_move() const {
    const Phase next = wanted();
    if (next.stage != played_.stage || next.trains != played_.trains) {
        return Move::restart;
    }
    if (have_same_changes(next, played_)) {
        return Move::none;
    }
    const auto keeps_scores = [](const Team& team) {
        return team.searcher && !call(*team.searcher, &Searcher::survivors).empty();
    };
    if (std::ranges::none_of(searching().teams, keeps_scores)) {
        return Move::adjust;
    }
    return generations_since_restart_ >= generations_between_restarts ? Move::restart : Move::none;
}

std::string Curriculum::finished_part() const {
    return wanted().trains != played_.trains ? played_.trains : "";
}

void Curriculum::adjust() {
    played_ = wanted();
    build_playing();
}

void Curriculum::restart(std::vector<std::vector<Genome>> elders) {
    const Phase next = wanted();
    const Value config = config_for(next, *final_);
    if (next.trains != played_.trains) {
        elders = next.trains.empty() ? final_->heirs : decltype(elders){};
    } else if (next.trains.empty()) {
        silence_new_inputs(elders.front(), *final_, playing().config, config);
    }
    heirs_ = std::move(elders);
    searched_ = played_ = next;
    generations_since_restart_ = 0;
    build_searching(config);
}

void Curriculum::build_searching(const Value& config) {
    heirs_.resize(final_->teams.size());
    playing_.reset();
    searching_ = std::make_unique<Experiment>(config, *final_->blueprint.registry,
                                              Derivation{.heirs = heirs_, .files = final_->blueprint.files});
}

void Curriculum::build_playing() {
    playing_ = std::make_unique<Experiment>(config_for(played_, *final_), *final_->blueprint.registry,
                                            Derivation{.files = final_->blueprint.files});
}

void Curriculum::reward(std::span<Result> results) const {
    for (const std::unique_ptr<Schedule>& schedule : final_->schedules) {
        call(*schedule, &Schedule::reward, results);
    }
}

void Curriculum::observe(const Standing& standing) {
    ++generations_since_restart_;
    for (const std::unique_ptr<Schedule>& schedule : final_->schedules) {
        call(*schedule, &Schedule::observe, standing);
    }
}

void Curriculum::checkpoint(Archive& archive) {
    if (final_->schedules.empty()) {
        return;
    }
    for (std::size_t index = 0; index < final_->schedules.size(); ++index) {
        Archive own = archive.part(std::to_string(index));  // NOLINT(misc-const-correctness): checkpoint changes it.
        call(*final_->schedules[index], &Schedule::checkpoint, own);
    }
    keep_phase(archive.part("searched"), searched_);
    keep_phase(archive.part("played"), played_);
    archive.keep("generations_since_restart", generations_since_restart_);
    for (std::size_t team = 0; team < heirs_.size(); ++team) {
        keep_genomes(archive, fmt::format("heirs{}", team), heirs_[team]);
    }
    for (const Value& part : std::vector(final_->config.find(keys::trained.name)->items)) {
        std::vector<double> weights = part.reals();
        archive.keep("trained_" + part.key, weights);
        final_->install(part.key, weights);
    }
    if (archive.restoring()) {
        restore_origins(searched_, *final_);
        restore_origins(played_, *final_);
        build_searching(config_for(searched_, *final_));
        build_playing();
    }
}

void check_phases(Experiment& final) {
    for (const std::unique_ptr<Schedule>& schedule : final.schedules) {
        const Origin origin = final.config.find(keys::schedule.name)->origin;
        for (const Phase& phase : call(*schedule, &Schedule::samples)) {
            try {
                const Experiment stage(config_for(phase, final), *final.blueprint.registry);
                require_same_genome(stage, final, phase, phase.changes.empty() ? origin : phase.changes.front().origin);
                std::ranges::copy(stage.blueprint.files, std::back_inserter(final.blueprint.files));
                std::ranges::copy(stage.blueprint.components, std::back_inserter(final.blueprint.components));
            } catch (const InputError& error) {
                throw error.with_note(fmt::format("This is at stage {:g} of the schedule.", phase.level));
            }
        }
    }
}

}  // namespace brood
