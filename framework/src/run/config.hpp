#pragma once

#include "config/overrides.hpp"
#include "config/value.hpp"
#include "run/stop.hpp"

#include <brood/registry.hpp>
#include <brood/tally.hpp>

#include <span>
#include <string>
#include <string_view>

namespace brood {

/// The keys of a config that belong to no component.
namespace keys {

inline constexpr Integer seed{
    .name = "seed", .fallback = 1, .range = {0, 9e18}, .help = "The same seed gives the same results, bit for bit."};

inline constexpr Text base{
    .name = "base", .help = "A shipped config, or a path from this file, which the other keys change as --set would."};

inline constexpr Texts plugins{
    .name = "plugins",
    .help = "The plugins that it needs. They are only named in an error: a config never loads code."};

inline constexpr Texts plugin_checksums{
    .name = "plugin_checksums", .help = "Written by a run, so that it is not resumed with plugins that have changed."};

inline constexpr Child task{.name = "task", .kind = "task", .fallback = "arena", .help = "What the robots face."};
inline constexpr Child controller{
    .name = "controller", .kind = "controller", .fallback = "ann", .help = "What evolves."};
inline constexpr Child genotype{.name = "genotype",
                                .kind = "genotype",
                                .fallback = "real",
                                .optional = true,
                                .help = "How it is encoded. Unset: real, or structure for a controller that has one."};
inline constexpr Child fitness{
    .name = "fitness", .kind = "fitness", .fallback = "expression", .help = "How it is scored."};
inline constexpr Child learner{.name = "learner",
                               .kind = "learner",
                               .fallback = "hit",
                               .optional = true,
                               .help = "What improves it while the robots live."};
inline constexpr Child searcher{
    .name = "searcher",
    .kind = "searcher",
    .fallback = "ga",
    .help = "What improves it between generations. With a learner, there is none unless given."};

inline constexpr Child schedule{.name = "schedule",
                                .kind = "schedule",
                                .fallback = "stages",
                                .optional = true,
                                .help = "Easier tasks that lead up to this one."};
inline constexpr Table trained{.name = "trained",
                               .fields = nullptr,
                               .optional = true,
                               .help = "Written by a run: the weights of the parts that its stages trained."};
inline constexpr Text first_generation{
    .name = "first_generation", .help = "The population.json or champion.json of an earlier run, to start from."};

inline constexpr Text varied_key{.name = "key",
                                 .help = "The dotted key of the number that it sets. Unset: it is only a signal."};
inline constexpr Reals evolve{
    .name = "evolve", .range = {-1e30, 1e30}, .length = {2, 2}, .help = "Makes it a gene, with this range."};
inline constexpr Reals draw{
    .name = "draw", .range = {-1e30, 1e30}, .length = {2, 2}, .help = "Each trial draws it from this range."};
inline constexpr Text formula{.name = "formula", .help = "An expression of the parameters before it."};
inline constexpr Reals within{
    .name = "within", .range = {-1e30, 1e30}, .length = {2, 2}, .help = "The range that a formula's value is kept in."};
inline constexpr Tables varied{.name = "parameters",
                               .fields = parameters<varied_key, evolve, draw, formula, within>,
                               .help = "Named numbers of the config that evolve, vary by trial or follow others."};

inline constexpr Choice composition{
    .name = "composition",
    .fallback = "clonal",
    .options = "clonal mixed joined",
    .help = "Its robots share one genome, each have their own from the population, or each have a part of one."};
inline constexpr Choice credit{
    .name = "credit",
    .fallback = "team",
    .options = "team individual",
    .help = "A genome of a mixed team gets the mean score of its side, or that of its own robot."};
inline constexpr Integer sides{
    .name = "sides",
    .fallback = 1,
    .range = {1, 1e8},
    .help = "Equal groups of its robots that compete, with genomes from the one population."};
inline constexpr Table team{
    .name = "team", .fields = parameters<composition, credit, sides>, .help = "How genomes are dealt to the robots."};

constexpr Child of_a_team(Child child) {
    child.optional = true;
    child.help = "Unset: the table of this name at the top level.";
    return child;
}

inline constexpr Integer team_size{
    .name = "count",
    .range = {1, 1e8},
    .help = "Its robots. Unset: those of the variant of its name, or else an equal share of the rest."};
inline constexpr Child team_controller = of_a_team(controller);
inline constexpr Child team_genotype = of_a_team(genotype);
inline constexpr Child team_fitness = of_a_team(fitness);
inline constexpr Child team_searcher = of_a_team(searcher);
inline constexpr Flag fixed{.name = "fixed",
                            .help = "It does not evolve, and keeps the weights that its controller is given."};
inline constexpr Tables teams{
    .name = "teams",
    .fields = parameters<team_size, composition, credit, sides, fixed, team_controller, team_genotype, team_fitness,
                         team_searcher, varied>,
    .help = "Teams that share the world and evolve apart. The first one's fitness is the run's."};
inline constexpr Choice opponents{
    .name = "opponents",
    .fallback = "hall_of_fame",
    .options = "hall_of_fame last peers",
    .help = "Whom each trial is against: any earlier generation's champion, one of the last few, or a contemporary."};

inline constexpr Text plot_x{.name = "x",
                             .help = "An expression; or over generations, the name of a term or a measure."};
inline constexpr Texts plot_y{.name = "y", .help = "The same, for each set of points."};
inline constexpr Choice plot_over{
    .name = "over",
    .fallback = "steps",
    .options = "steps generations",
    .help = "A point for each step of the first robot in a replay, or for the best genome of each generation."};
inline constexpr Tables plots{
    .name = "plots", .fields = parameters<plot_x, plot_y, plot_over>, .help = "Further charts for the report."};

inline constexpr Text measured_team{.name = "team", .help = "The team whose robots it is the mean of. Unset: all."};
inline constexpr Tables measures{
    .name = "measures",
    .fields = parameters<Tally::step, Tally::total, Tally::final, Tally::when, Tally::window, measured_team>,
    .help = "Named figures that are reported but not selected on."};

inline constexpr Integer generations{
    .name = "generations",
    .range = {.low = 1},
    .help = "Unset: no limit if evaluations, robot_steps or seconds is set, else 10000 if target is, else 100."};
inline constexpr Integer evaluations{
    .name = "evaluations", .range = {.low = 1}, .help = "Genomes scored by the search."};
inline constexpr Integer steps{
    .name = "steps",
    .range = {1, 1e9},
    .help = "Of an online run. Unset: no limit if robot_steps or seconds is set, else task.steps."};
inline constexpr Integer robot_steps{.name = "robot_steps",
                                     .range = {.low = 1},
                                     .help = "Steps that the robots of the search have lived, all together."};
inline constexpr Real seconds{.name = "seconds", .range = {.low = 0}, .unit = "s", .help = "By the clock."};
inline constexpr Real target{.name = "target", .help = "A fitness for the best of a generation to reach."};
inline constexpr Table stop{.name = "stop",
                            .fields = parameters<generations, evaluations, steps, robot_steps, seconds, target>,
                            .help = "The search ends with the first generation that reaches any of these."};

inline constexpr Integer finalists{.name = "finalists",
                                   .fallback = 5,
                                   .range = {1, 1e6},
                                   .help = "The best of the last generation. The best scorer of the run joins them."};
inline constexpr Integer validation_trials{
    .name = "validation_trials",
    .range = {1, 1e6},
    .help = "Fresh trials on which the finalists compete. Unset: 16, or fewer for a swarm of more than 32."};
inline constexpr Integer test_trials{
    .name = "test_trials",
    .range = {1, 1e6},
    .help = "Further trials that give the reported fitness. Unset: 32, or fewer for a swarm of more than 32."};
inline constexpr Table champion{.name = "champion",
                                .fields = parameters<finalists, validation_trials, test_trials>,
                                .help = "How the champion is chosen and judged."};

inline constexpr Integer seeds{
    .name = "seeds", .fallback = 30, .range = {1, 1e6}, .help = "Runs of each setting, with seed, seed + 1 and so on."};
inline constexpr Table vary{.name = "vary",
                            .fields = nullptr,
                            .help = "Dotted keys, each with a list of values. Every combination is a setting."};
inline constexpr Table labels{
    .name = "labels", .fields = nullptr, .help = "The same keys, each with a name for each of its values."};
inline constexpr Table study{.name = "study",
                             .fields = parameters<seeds, vary, labels>,
                             .optional = true,
                             .help = "Makes the config a study: many runs, to be compared."};

inline constexpr ParameterList all =
    parameters<base, seed, plugins, plugin_checksums, first_generation, opponents, task, varied, controller, genotype,
               fitness, team, teams, measures, plots, learner, searcher, schedule, stop, champion, study, trained>;

}  // namespace keys

/// Reads a file, the config of a run folder, or the shipped config of that name.
Source find_config(const std::string& path_or_name);

/// Whether a config, resolved or not, has a learner and no searcher.
bool is_online(const Value& config);

/// Checks a config and spells out its defaults.
Value resolved(Value config, const Registry& registry);

/// Whether two resolved configs differ at most in their circumstances and in when they stop. They are resolved again,
/// because one may be from a version that had fewer keys.
bool same_experiment(const std::string& first, const std::string& second, const Registry& registry);

/// Sets the keys `plugins` and `plugin_checksums` of a resolved config.
void list_plugins(Value& config, const std::vector<std::string>& plugins, const Registry& registry);

/// Whether the very builds of the plugins that a stored config lists are loaded.
bool has_same_plugins(const Value& config, const Registry& registry);

/// Refuses a resolved config that was run with plugins other than those loaded.
void require_same_plugins(const Value& config, const Registry& registry);

/// Whether a top-level key says only where or with which random numbers an experiment was run.
bool is_circumstance(std::string_view key);

/// The limits in a stored config, which need not be resolved.
StopRule stop_in(const Value& config);

/// A resolved config with some changes, resolved again.
Value changed(Value config, const std::vector<Override>& changes, const Registry& registry);

/// Parses a config, applies each `KEY=VALUE` and resolves it.
Value load_config(Source source, std::span<const std::string> overrides, const Registry& registry);

}  // namespace brood
