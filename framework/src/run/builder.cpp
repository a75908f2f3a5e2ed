#include "run/builder.hpp"

#include "run/config.hpp"
#include "run/encoding.hpp"
#include "run/json.hpp"

#include <brood/names.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <utility>

namespace brood {
namespace {

constexpr Signal team_number{.name = "team", .help = "The number of its team, from 0. Each side counts as one."};
constexpr std::array team_tables{keys::controller, keys::genotype, keys::fitness, keys::searcher};

class Builder {
public:
    Builder(Experiment& experiment, const Derivation& derivation)
        : experiment_(&experiment),
          blueprint_(&experiment.blueprint),
          derivation_(&derivation),
          root_(experiment.config, experiment.config, experiment.blueprint, Seed()) {}

    void build() {
        experiment_->teams = read_teams(root_);
        build_schedules();
        build_task();
        if (derivation_->only_the_task) {
            return;
        }
        borrow_tables();
        for_each_team(&Builder::build_team);
        experiment_->parameters.connect(root_, experiment_->teams, experiment_->config, derivation_->varied);
        if (root_.has(keys::learner)) {
            build_learner(root_.child(keys::learner));
        }
        build_measures();
        read_heirs();
        for_each_team(&Builder::build_searcher);
        return_tables();
        for (Setup& table : root_.children(keys::plots)) {
            experiment_->plots.emplace_back(table);
        }
        list_taps();
    }

private:
    /// They come first, since the parts that they train are built frozen.
    void build_schedules() {
        Setup owner = root_;
        for (Child key = keys::schedule; owner.has(key); key = Schedule::also) {
            owner = owner.child(key);
            experiment_->schedules.push_back(owner.make<Schedule>());
            for (const Phase& phase : call(*experiment_->schedules.back(), &Schedule::samples)) {
                if (!phase.trains.empty()) {
                    blueprint_->trained_parts.push_back(phase.trains);
                }
            }
        }
        for (const Value& part : experiment_->config.find(keys::trained.name)->items) {
            blueprint_->trained_parts.push_back(part.key);
        }
    }

    void read_parameters() {
        std::deque<Team>& teams = experiment_->teams;
        experiment_->parameters.read(root_, experiment_->config, std::nullopt);
        teams.front().genes = std::exchange(blueprint_->genes, {});
        std::size_t index = 0;
        for (Setup& table : root_.children(keys::teams)) {
            blueprint_->prefix = teams[index].name + "_";
            experiment_->parameters.read(table, experiment_->config, index);
            std::ranges::copy(std::exchange(blueprint_->genes, {}), std::back_inserter(teams[index++].genes));
        }
        blueprint_->prefix.clear();
        for (Team& team : teams) {
            team.body_genes = team.genes.size();
        }
    }

    void build_task() {
        if (experiment_->teams.size() > 1 || experiment_->lead().sides > 1) {
            experiment_->team_numbers = root_.provide(team_number);
        }
        read_parameters();
        const auto earlier_signals = std::ssize(blueprint_->signals);

        Setup table = root_.child(keys::task);
        experiment_->task = table.make<Task>();
        // A trace starts with the task's own signals.
        std::ranges::rotate(blueprint_->signals, blueprint_->signals.begin() + earlier_signals);
        experiment_->length.steps = call(*experiment_->task, &Task::steps);
        if (experiment_->length.steps == 0) {
            throw ComponentError(experiment_->task->entry(), "has episodes of no steps");
        }
        root_.offer(experiment_->length);
        experiment_->search_trials = table.count(Task::trials);
        seat_teams(experiment_->teams, root_);

        // A task's own genes belong to the first team.
        std::ranges::copy(std::exchange(blueprint_->genes, {}), std::back_inserter(experiment_->teams.front().genes));
        for (Team& team : experiment_->teams) {
            team.capabilities = blueprint_->capabilities;
        }
    }

    /// A named team builds from a copy of its table, filled up from the top level.
    void borrow_tables() {
        for (const Value& own : experiment_->config.find(keys::teams.name)->items) {
            Value& tables = borrowed_.emplace_back(own);
            for (const Child& key : team_tables) {
                if (own.find(key.name)->is(Value::Type::unset)) {
                    tables.put(key.name, *experiment_->config.find(key.name));
                }
            }
        }
    }

    /// Records the defaults that its own components chose.
    void return_tables() {
        for (const Value& tables : borrowed_) {
            Value& own = *experiment_->config.find(keys::teams.name)->find(tables.key);
            for (const Child& key : team_tables) {
                if (!own.find(key.name)->is(Value::Type::unset)) {
                    own.put(key.name, *tables.find(key.name));
                }
            }
        }
    }

    /// Each sees the task's capabilities and its own. The first team's stay in view afterwards.
    void for_each_team(void (Builder::*part)(Team&, Setup&, const Value&)) {
        for (std::size_t index = 0; index < experiment_->teams.size(); ++index) {
            Team& team = experiment_->teams[index];
            Value& tables = borrowed_.empty() ? experiment_->config : borrowed_[index];
            Setup setup(tables, experiment_->config, *blueprint_, index == 0 ? Seed() : Seed().branch(index));
            blueprint_->capabilities = team.capabilities;
            blueprint_->prefix = team.name.empty() ? "" : team.name + "_";
            blueprint_->team = index;
            (this->*part)(team, setup, tables);
            team.capabilities = blueprint_->capabilities;
        }
        blueprint_->capabilities = experiment_->lead().capabilities;
        blueprint_->prefix.clear();
        blueprint_->team.reset();
    }

    void build_team(Team& team, Setup& setup, const Value& tables) {
        blueprint_->genes = team.genes;
        blueprint_->wiring = {};
        if (experiment_->teams.size() > 1) {
            blueprint_->wiring.members = setup.state();
        }
        Setup controller = setup.child(keys::controller);
        build_controller(team, controller);
        build_fitness(team, setup);
        team.wiring = blueprint_->wiring;
        team.genes = blueprint_->genes;
        team.gene_count = blueprint_->gene_count();
        build_genotype(team, setup, tables);
        if (team.is_fixed && team.space.size > 0 && !team.given) {
            throw InputError(fmt::format("the team '{}' is fixed, so its controller needs weights", team.name),
                             controller.origin());
        }
        team.is_fixed = team.is_fixed || (team.space.size == 0 && &team != &experiment_->lead());
    }

    /// Signals that were wanted before are set aside meanwhile, which shows those that the controller wants.
    void build_controller(Team& team, Setup& table) {
        std::vector<bool> were_wanted;
        for (NamedSignal& signal : blueprint_->signals) {
            were_wanted.push_back(std::exchange(signal.wanted, false));
        }
        team.controller = make_controller(table);
        were_wanted.resize(blueprint_->signals.size());
        for (std::size_t index = 0; NamedSignal & signal : blueprint_->signals) {
            team.reads.insert(team.reads.end(), signal.wanted ? 1 : 0, signal.name);
            signal.wanted = were_wanted[index++] || signal.wanted;
        }
    }

    void build_fitness(Team& team, Setup& setup) {
        const bool learns = root_.has(keys::learner);
        experiment_->scored_length.steps =
            learns ? root_.child(keys::learner).count(Learner::window) : experiment_->length.steps;
        setup.offer(experiment_->scored_length);
        team.objectives.first = blueprint_->terms.size();
        team.fitness = setup.make<Fitness>(keys::fitness);
        setup.offer(experiment_->length);
        for (Figure& term : std::span(blueprint_->terms).subspan(team.objectives.first)) {
            term.formula = term.formula.empty() ? "from " + team.fitness->entry().title() : term.formula;
            team.objectives.names.push_back(term.name);
            team.objectives.weights.push_back(term.weight);
        }
        if (team.objectives.names.empty()) {
            throw ComponentError(team.fitness->entry(), "has no term: its constructor must call setup.term()");
        }
    }

    void build_learner(Setup table) {
        const Team& team = experiment_->lead();
        if (!table.all<Structure>().empty()) {
            throw InputError("a learner changes weights, and this controller has a structure instead", table.origin());
        }
        if (blueprint_->has_plastic_weights) {
            throw InputError(
                "a learner changes genes, and a plastic network takes its weights from them only at the start",
                table.origin(), "set plasticity to 0");
        }
        if (experiment_->teams.size() > 1 || team.is_joined || team.body_genes > 0) {
            throw InputError("a learner needs a single team that is not joined, and whose body does not evolve",
                             table.origin());
        }
        if (!root_.has(keys::searcher) && (root_.has(keys::schedule) || root_.has(keys::first_generation))) {
            throw InputError("schedule and first_generation need a [searcher]", table.origin());
        }
        experiment_->assessment = std::make_unique<SelfAssessment>(table, *team.fitness, *team.genotype);
        table.offer(experiment_->assessment->self);
        experiment_->learner = table.make<Learner>();
        experiment_->sample_every = table.count(Learner::sample_every);
        experiment_->plotted_gene = table.count(Learner::plotted_gene);
        if (blueprint_->gene_count() != team.space.size) {
            throw ComponentError(experiment_->learner->entry(), "asked for genes, which only a controller can have");
        }
    }

    void build_measures() {
        std::vector<std::string> names;
        std::ranges::transform(experiment_->teams, std::back_inserter(names), &Team::name);
        for (Setup& table : root_.children(keys::measures)) {
            if (table.has(keys::measured_team)) {
                const auto found = std::ranges::find(names, canonical(table[keys::measured_team]));
                if (found == names.end()) {
                    throw InputError(fmt::format("there is no team '{}'", table[keys::measured_team]),
                                     table.origin(keys::measured_team));
                }
                blueprint_->team = static_cast<std::size_t>(found - names.begin());
            }
            experiment_->measures.push_back(
                Tally::measure(table, experiment_->learner ? experiment_->scored_length.steps : 0));
            blueprint_->team.reset();
        }
    }

    void read_heirs() {
        constexpr std::size_t most_bytes = std::size_t{1} << 30U;
        experiment_->heirs = derivation_->heirs;
        if (root_.has(keys::first_generation) && derivation_->varied == nullptr) {
            const std::string text = root_.input_file(keys::first_generation, most_bytes);
            experiment_->heirs = parse_populations(text, root_[keys::first_generation], experiment_->teams);
        }
        experiment_->heirs.resize(experiment_->teams.size());
    }

    void build_searcher(Team& team, Setup& setup, const Value& /*tables*/) {
        if (team.is_fixed || !setup.has(keys::searcher)) {
            return;
        }
        if (const std::vector<Genome>& heirs = experiment_->heirs[blueprint_->team.value_or(0)]; !heirs.empty()) {
            team.heirs = std::make_unique<Heirs>(setup, *team.genotype, heirs);
        }
        setup.offer(team.objectives);
        team.searcher = setup.make<Searcher>(keys::searcher);
    }

    void list_taps() {
        std::vector<Tap>& taps = blueprint_->taps;
        for (const std::vector<Figure>* figures : {&blueprint_->terms, &blueprint_->measures}) {
            for (const Figure& figure : *figures) {
                const Team* team = figure.team ? &experiment_->teams[*figure.team] : nullptr;
                taps.push_back(team != nullptr ? Tap{figure.row, team->first, team->count}
                                               : Tap{figure.row, 0, blueprint_->robots, figure.remainder});
            }
        }
        for (Team& team : experiment_->teams) {
            team.first_robot_figure = taps.size();
            for (std::size_t term = 0; term < team.objectives.names.size() && team.is_scored_by_robot(); ++term) {
                for (std::size_t robot = team.first; team.has(robot); ++robot) {
                    taps.push_back({blueprint_->terms[team.objectives.first + term].row, robot, 1});
                }
            }
        }
        for (const Guard& guard : blueprint_->guards) {
            taps.push_back({guard.alarm, 0, blueprint_->robots});
        }
    }

    Experiment* experiment_;
    Blueprint* blueprint_;
    const Derivation* derivation_;
    Setup root_;
    std::deque<Value> borrowed_;
};

}  // namespace

void build_components(Experiment& experiment, const Derivation& derivation) {
    Builder(experiment, derivation).build();
}

}  // namespace brood
