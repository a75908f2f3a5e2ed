#include "targets.hpp"

#include "config/toml.hpp"
#include "run/config.hpp"
#include "run/course.hpp"
#include "run/json.hpp"
#include "run/packing.hpp"
#include "system/embedded.hpp"
#include "tasks/insects/wasp_rules.hpp"
#include "tasks/tsp/tsplib.hpp"

#include <brood/network.hpp>
#include <brood/registry.hpp>

#include <array>
#include <numeric>

namespace brood::fuzz {
namespace {

using Texts = std::vector<std::string>;

const Registry& registry() {
    static const Registry components = built_in_components();
    return components;
}

Value loaded(const std::string& toml, const Texts& settings = {}) {
    return load_config({.name = "fuzzed.toml", .text = toml}, settings, registry());
}

std::function<Texts()> given(const Texts& examples) {
    return [examples] { return examples; };
}

/// What a parser lets through must also be safe to run.
void play(const Experiment& experiment, const Lineup& lineup) {
    Evaluator evaluator(experiment, {.threads = 1});
    assess(experiment, evaluator, lineup, 1);
}

/// For a text that is the value of one key.
Target of_key(const std::string& toml, const std::string& table, const std::string& key, const Texts& examples) {
    const auto read = [=, config = loaded(toml)](const std::string& text) {
        const Override change{.keys = {table, key}, .value = Value::of_text(text)};
        const Experiment experiment(changed(config, {change}, registry()), registry());
        Random random{Seed{1}};
        play(experiment, experiment.draw(random));
    };
    return {.read = read, .examples = given(examples)};
}

/// A config that is written out must come back the same.
void read_back(const Value& config) {
    const std::string text = to_toml(config);
    if (to_toml(loaded(text)) != text) {
        throw std::logic_error("this config changed when it was read again:\n" + text);
    }
}

Texts shipped_texts() {
    Texts texts;
    for (const ShippedConfig& config : shipped_configs()) {
        texts.emplace_back(config.text);
    }
    return texts;
}

void read_problem(const std::string& text) {
    const Cities cities = read_tsplib({"fuzzed.tsp", text});
    std::vector<City> tour(cities.costs.cities);
    std::iota(tour.begin(), tour.end(), City{0});
    if (const double length = cities.costs.length_of(tour); std::isnan(length) || length < 0) {
        throw std::logic_error("a tour has no length");
    }
}

void read_table(const std::string& text) {
    const DataTable table({"fuzzed.csv", text});
    for (const std::string& name : table.names()) {
        for (const std::size_t column : table.columns(name)) {
            for (std::size_t row = 0; row < table.size(); ++row) {
                std::ignore = table.number(row, column);
            }
        }
    }
}

/// The first byte of a stored file's text chooses the experiment that it is from.
constexpr std::array stored_from{"task.steps = 3",
                                 "task.steps = 3\ncontroller.type = 'neat'\nsearcher.type = 'neat'",
                                 "task.steps = 3\ncontroller.type = 'fsm'\nsearcher.type = 'race'",
                                 "task.steps = 3\ncontroller.type = 'program'\nsearcher.type = 'ils'",
                                 "task.steps = 3\ncontroller.type = 'gep'",
                                 "task.steps = 3\ncontroller.type = 'rbn'",
                                 "task.steps = 3\ngenotype.type = 'binary'\nsearcher.type = 'tabu'",
                                 "task.steps = 3\nrobot.count = 2\nsearcher.type = 'cmaes'\n[teams.a]\n[teams.b]",
                                 "task = { type = 'tsp', cities = 8 }\nsearcher.type = 'aco'",
                                 "task = { type = 'golem', steps = 3 }",
                                 "task.type = 'bridge'"};

Experiment experiment_for(char choice) {
    static const std::vector<Value> configs = [] {
        std::vector<Value> all;
        for (const char* toml : stored_from) {
            all.push_back(loaded(toml));
        }
        return all;
    }();
    return {configs[static_cast<unsigned char>(choice) % configs.size()], registry()};
}

Target of_stored(const std::function<std::string(Experiment&)>& write,
                 const std::function<void(Experiment&, std::string_view)>& read) {
    const auto read_text = [read](const std::string& text) {
        if (!text.empty()) {
            Experiment experiment = experiment_for(text.front());
            read(experiment, std::string_view(text).substr(1));
        }
    };
    const auto examples = [write] {
        Texts texts;
        for (char choice = 0; texts.size() < stored_from.size(); ++choice) {
            Experiment experiment = experiment_for(choice);
            texts.push_back(choice + write(experiment));
        }
        return texts;
    };
    return {.read = read_text, .examples = examples};
}

std::string write_champion(Experiment& experiment) {
    Random random{Seed{1}};
    return champion_json(experiment, experiment.draw(random));
}

void read_champion(Experiment& experiment, std::string_view text) {
    Lineup lineup;
    for (const std::vector<Genome>& genomes : parse_populations(text, "champion.json", experiment.teams)) {
        lineup.push_back(genomes.front());
    }
    play(experiment, lineup);
}

// These leave out a checkpoint's checksum, which no mutation would get past.

std::string write_state(Experiment& experiment) {
    const std::unique_ptr<Course> course = Course::of(experiment, {.threads = 1});
    course->advance();
    return pack(save(*course));
}

void read_state(Experiment& experiment, std::string_view bytes) {
    if (std::optional<Archive::Contents> contents = unpack(bytes)) {
        try {
            restore(*Course::of(experiment, {.threads = 1}), *contents);
        } catch (const std::runtime_error& error) {
            throw InputError(error.what());
        }
    }
}

}  // namespace

std::map<std::string, Target> targets() {
    std::map<std::string, Target> all;
    all["expression"] = of_key("task.steps = 2\nrobot.count = 2", "fitness", "step",
                               {"speed * (1 - sqrt(turn)) * (1 - max(proximity))", "mean(abs(wheels[0:2])) ^ 2 / -1e-3",
                                "x > 0.1 and not (y <= 2 or heading == 0)", "sum(proximity[1:4]) + swarm_mean(x)"});
    all["machine"] = of_key("base = 'automode_foraging'\ntask.steps = 2\nrobot.count = 2", "controller", "machine",
                            {"--nstates 2 --s0 0 --rwm0 4 --n0 1 --n0x0 0 --c0x0 3 --p0x0 2 --w0x0 1.5 --s1 4 --att1 2 "
                             "--n1 1 --n1x0 0 --c1x0 2 --p1x0 0.25"});
    all["program"] = of_key("task.steps = 2\ncontroller.type = 'program'", "controller", "code",
                            {"r0 = proximity_2 + proximity_3\nmotor_0 = 1 # ahead\nif r0 > 0.3: motor_1 = -1"});
    all["set"] = {.read = [](const std::string& text) { read_back(loaded("base = 'phototaxis'", {text})); },
                  .examples = given({"arena.features.lamp.reach=0.2", "arena.cylinders.0.2=1e-1", "searcher.type=pso",
                                     "controller={type='ann', hidden=[2, 3]}", "study.vary.robot.motor_lag=[0, 1]"})};
    all["config"] = {.read = [](const std::string& text) { read_back(loaded(text)); }, .examples = shipped_texts};
    all["tsplib"] = {
        .read = read_problem,
        .examples = given({"TYPE: TSP\nDIMENSION: 4\nEDGE_WEIGHT_TYPE: GEO\nNODE_COORD_SECTION\n1 0 0\n2 1.5 0\n"
                           "3 1e1 4\n4 -3 2\nEOF",
                           "DIMENSION : 4\nEDGE_WEIGHT_TYPE : EXPLICIT\nEDGE_WEIGHT_FORMAT : UPPER_ROW\n"
                           "EDGE_WEIGHT_SECTION\n1 2 3\n4 5 6\nDISPLAY_DATA_SECTION\n1 0 0\n2 1 0\n3 1 1\n4 0 1"})};
    all["tour"] = {.read = [](const std::string& text) { read_tour({"fuzzed.tour", text}, 4); },
                   .examples = given({"TYPE: TOUR\nDIMENSION: 4\nTOUR_SECTION\n1 3\n2\n4\n-1\nEOF"})};
    all["rules"] = {.read = [](const std::string& text) { std::ignore = RuleSet({"fuzzed.rules", text}); },
                    .examples = given({"# A stalk\n0,0,0,0,0,0,0,0,1 0,0,0,0,0,0,0,0 0,0,0,0,0,0,0,0,0 2",
                                       "0,0,0,0,0,0,1 0,0,0,0,0,0 0,0,0,0,0,0,0 2 0.5"})};
    all["edges"] = {.read = [](const std::string& text) { Network::read({"fuzzed.edges", text}); },
                    .examples = given({"source,target\na,b\nb,c # the last\n", "1 2 0.5\r\n2 3 1\r\n"})};
    all["table"] = {.read = read_table, .examples = given({"a,b_0,b_1\n1,2,3\n", "Title\n\nA;\"B\"\r\n0,5;1e2\r\n"})};
    all["champion"] = of_stored(write_champion, read_champion);
    all["checkpoint"] = of_stored(write_state, read_state);
    return all;
}

}  // namespace brood::fuzz
