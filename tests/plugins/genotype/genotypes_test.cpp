#include "support/command.hpp"
#include "support/components.hpp"
#include "support/property.hpp"
#include "support/structures.hpp"

#include <brood/operators.hpp>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <map>
#include <numeric>
#include <set>

namespace brood::test {
namespace {

std::unique_ptr<Experiment> with(const std::string& genotype, int genes) {
    return build("task.type = 'function'", {"genotype=" + genotype, fmt::format("task.dimensions={}", genes)});
}

std::vector<float> decoded(const Experiment& experiment, const Genome& genome) {
    std::vector<float> parameters(experiment.lead().space.size);
    experiment.lead().genotype->decode(genome, parameters);
    return parameters;
}

TEST_CASE("binary numbers decode by the book") {
    CHECK(decoded(*with("{type='binary', bits=3, gray=false, range=[0,7]}", 2), {{1, 1, 0, 0, 1, 1}}) ==
          std::vector<float>{6, 3});
    CHECK(decoded(*with("{type='binary', bits=3, range=[0,7]}", 2), {{1, 1, 0, 0, 1, 1}}) == std::vector<float>{4, 2});
}

TEST_CASE("every genome is legal, and every point is within half a step of some genome's") {
    for_all(60, [] {
        const int bits = any_integer(1, 12);
        const std::string genotype = any_flag() ? fmt::format("{{type='binary', bits={}, gray={}}}", bits, any_flag())
                                                : fmt::format("{{type='integer', levels={}}}", 1 << bits);
        const std::unique_ptr<Experiment> experiment = with(genotype, 3);
        Random random{Seed(any_integer(0, 1000))};
        for (const float parameter : decoded(*experiment, experiment->lead().genotype->draw(random))) {
            expect(std::abs(parameter) <= 5, "legal");
        }
        const std::vector<double> point{any_real(-5, 5), any_real(-5, 5), any_real(-5, 5)};
        const std::vector<float> nearest =
            decoded(*experiment, experiment->lead().genotype->encode(point).value_or(Genome{}));
        for (std::size_t axis = 0; axis < 3; ++axis) {
            expect(std::abs(nearest[axis] - point[axis]) <= 5.0 / ((1 << bits) - 1) + 1e-6, "complete");
        }
    });
}

TEST_CASE("in Gray code, neighbouring values differ in one bit") {
    const std::unique_ptr<Experiment> experiment = with("{type='binary', bits=5, range=[0,31]}", 1);
    const auto code = [&](double value) {
        return experiment->lead().genotype->encode(std::array{value}).value_or(Genome{}).genes;
    };
    for (int value = 0; value < 31; ++value) {
        const std::vector<double> next = code(value + 1);
        const std::vector<double> own = code(value);
        CHECK(std::inner_product(own.begin(), own.end(), next.begin(), 0, std::plus{}, std::not_equal_to{}) == 1);
    }
}

TEST_CASE("hand-written weights are scored as they are, and a run starts round them") {
    const Sandbox sandbox;
    write("c.toml", "task = {type = 'function', dimensions = 2}\ncontroller.weights = [3, 4]\nstop.generations = 1");
    check_mentions(command({"eval", "c.toml", "--json"}).out, {"\"fitness\": -25.0"});
    check_mentions(command({"eval", "c.toml", "--json", "--set", "genotype.type=integer"}).out, {"\"fitness\": -25.0"});
    const Outcome outcome = evolve(*build(contents("c.toml")), {}, [](const Generation&) {});
    CHECK(outcome.champions[0].genes[0] == Near{2.95, 0.05});
    check_mentions(refusal(contents("c.toml"), {"controller.weights=[1]"}), {"1 weights for 2 genes"});
    check_mentions(refusal(contents("c.toml"), {"controller.weights=[1, 9]"}), {"within genotype.range"});
}

TEST_CASE("permutations stay legal, and each mutation reaches all of them") {
    for (const std::string type : {"swap", "inversion", "insertion"}) {
        Workbench bench({"genotype.type=permutation", "searcher.mutation=" + type, "searcher.crossover=order"}, 4);
        const std::unique_ptr<Mutation> mutation = bench.make<Mutation>();
        const std::unique_ptr<Crossover> crossover = bench.make<Crossover>();
        Random random{Seed(1)};
        const Genome first{{0, 1, 2, 3}};
        Genome genome = first;
        std::set<std::vector<double>> seen;
        for (int step = 0; step < 1000; ++step) {
            mutation->mutate(genome, random);
            seen.insert(genome.genes);
            CHECK(std::ranges::is_permutation(child_of(first, genome, *crossover, random).genes, first.genes));
        }
        CHECK(seen.size() == 24);
    }
    const std::unique_ptr<Experiment> experiment = with("{type='permutation', range=[0,4]}", 3);
    CHECK(decoded(*experiment, {{2, 0, 1}}) == std::vector<float>{4, 0, 2});
    CHECK(!experiment->lead().genotype->fits({{2, 0, 2}}));
    check_mentions(refusal("genotype.type = 'permutation'\nsearcher.crossover = 'uniform'"), {"stand alone"});
}

TEST_CASE("under mirror, a robot in a mirrored world drives a mirrored path") {
    for (const std::string controller :
         {"'braitenberg'", "{recurrent=true}", "{hidden=[3,2], layers='elman'}", "{hidden=[3], layers='gru'}",
          "{hidden=[3], layers='ctrnn'}", "{hidden=[2], layers='full', plasticity=0.01}"}) {
        INFO(controller);
        const auto settings = [&](int side) {
            return Words{"controller=" + controller, "genotype={type='mirror', half={range=[-1,1]}}", "task.steps=15",
                         fmt::format("arena.cylinders=[[1.05,{},0.02]]", 1 + side * 0.04)};
        };
        Random random{Seed(3)};
        const std::unique_ptr<Experiment> experiment = build(quiet_robot, settings(1));
        const Genome genome = experiment->lead().genotype->draw(random);
        CHECK(genome.genes.size() < experiment->lead().space.size * 3 / 5);
        const Recording left(quiet_robot, settings(1), genome);
        const Recording right(quiet_robot, settings(-1), genome);
        CHECK(std::abs(left.last("heading")) > 1e-3);
        CHECK(left.last("heading") == Near{-right.last("heading"), 1e-4});
        CHECK(left.last("x") == Near{right.last("x"), 1e-4});
    }
    check_mentions(refusal("genotype.type = 'mirror'\ncontroller.inputs = ['max(proximity)']"), {"left and a right"});
}

TEST_CASE("any values of a flat genotype spell a legal structure, and every structure has a spelling") {
    for (const std::string controller : {"fsm", "rbn", "program", "gep"}) {
        const std::unique_ptr<Experiment> own = build("controller.type = '" + controller + "'");
        const std::unique_ptr<Experiment> flat = build("genotype.type = 'real'", {"controller.type=" + controller});
        for_all(10, [&] {
            Random random{Seed(any_integer(0, 9999))};
            std::vector<float> values(flat->lead().space.size);
            flat->lead().decode(flat->lead().genotype->draw(random), values);
            expect(own->lead().genotype->fits({{values.begin(), values.end()}}), "legal");
            const Genome wanted = own->lead().genotype->draw(random);
            const std::string weights = fmt::format("controller.weights=[{}]", fmt::join(wanted.genes, ","));
            flat->lead().decode(given("genotype.type = 'real'", {"controller.type=" + controller, weights}), values);
            expect(std::ranges::equal(values, wanted.genes, [](double a, double b) { return std::abs(a - b) < 1e-5; }),
                   "complete");
        });
    }
}

/// The tables in docs/search.md.
bool can_work(const std::string& controller, const std::string& genotype, const std::string& searcher) {
    using Names = std::set<std::string>;
    const bool is_network = Names{"ann", "braitenberg", "emergent_modular"}.contains(controller);
    const bool has_structure = Names{"neat", "fsm", "program", "gep", "rbn"}.contains(controller);
    if ((genotype == "structure" && !has_structure) || (genotype != "structure" && controller == "neat") ||
        (genotype == "mirror" && !is_network)) {
        return false;
    }
    if (Names{"cmaes", "de", "openai_es", "pso"}.contains(searcher)) {
        return genotype == "real" || genotype == "mirror";
    }
    if (searcher == "aco") {
        return genotype == "binary" || genotype == "integer";
    }
    if (searcher == "cosyne") {
        return genotype != "structure" && genotype != "permutation";
    }
    if (searcher == "race") {
        return genotype != "permutation";
    }
    return genotype != "structure" || (searcher != "tabu" && searcher != "dynamic_local_search");
}

void check_pairings(const std::string& controller, const Words& more = {}) {
    const std::string config = R"toml(
        task.steps = 10
        arena.size = [2, 2]
        robot.start = [1, 1]
        fitness.step = "-hypot(motor[0] - 0.9, motor[1] - 0.7 - 0.3 * sin(6 * time))"
        stop.evaluations = 700
        champion = {validation_trials = 1, test_trials = 1})toml";
    for (const std::string& genotype : types_of("genotype")) {
        for (const std::string& searcher : types_of("searcher")) {
            INFO(controller, " ", genotype, " ", searcher);
            Words settings{"controller.type=" + controller,
                           "controller.inputs=['0.6', 'sin(6 * time)', 'proximity[2:4]']", "genotype.type=" + genotype,
                           "searcher.type=" + searcher};
            settings.insert(settings.end(), more.begin(), more.end());
            if (!can_work(controller, genotype, searcher)) {
                const std::string message = refusal(config, settings);
                CHECK((message.find("needs ") != std::string::npos ||
                       message.find("cannot encode") != std::string::npos));
                continue;
            }
            // A single start may lie on a plateau.
            double gain = 0;
            for (const std::string seed : {"1", "2", "3"}) {
                settings.push_back("seed=" + seed);
                std::vector<double> means;
                const Outcome outcome = evolve(*build(config, settings), {.threads = 1},
                                               [&](const Generation& generation) { means.push_back(generation.mean); });
                gain += outcome.assessment.fitness - means.front();
            }
            CHECK(gain > 0.03);
        }
    }
}

TEST_CASE("every controller, genotype and searcher together improves, or is refused with the reason") {
    // With few states, the first table could be the best already.
    const Words table{"controller.behaviours=['stop', 'exploration']",
                      "controller.inputs=['time > 0.45', 'time % 0.4 > 0.15', 'time % 0.2 > 0.05']"};
    const std::map<std::string, Words> needs{
        {"q_table", table},
        {"hierarchy",
         {"controller.primitives=[{type='ann', inputs='0.6'}, 'constant']", "controller.arbitrator.inputs=['time']"}},
        {"modular",
         {"controller.modules=[{type='ann', inputs='0.6', drives='motor_0'}, {type='ann', inputs='0.6', "
          "drives='motor_1'}]"}}};
    for (const std::string& controller : types_of("controller")) {
        const Entry& entry = registry().get("controller", controller);
        if (entry.plugin.empty() && controller != "constant" && controller != "formula") {
            check_pairings(controller, needs.contains(controller) ? needs.at(controller) : Words{});
        }
    }
}

TEST_CASE("left unnamed, the genotype is one that the searcher can take") {
    for (const std::string controller : {"ann", "fsm"}) {
        for (const std::string& searcher : types_of("searcher")) {
            CHECK(refusal("", {"controller.type=" + controller, "searcher.type=" + searcher}).empty());
        }
    }
}

TEST_CASE("every searcher gets past a handful of genomes that all have a non-finite fitness") {
    // A fifth of all genomes have a finite fitness, scattered over the landscape.
    const std::string config = R"toml(
        task = {type = "function", dimensions = 5}
        fitness.final = "-value + 0 * sqrt(sin(1000 * value) - 0.8)"
        stop.evaluations = 600)toml";
    const std::set<std::string> small{"cmaes", "cosyne", "de", "ga", "neat", "nsga2", "pso", "random", "rtneat"};
    const std::map<std::string, Words> needs{
        {"aco", {"genotype.type=binary"}},
        {"novelty", {"searcher.inner.population=6", "searcher.descriptor=['value']"}},
        {"map_elites", {"searcher.population=6", "searcher.descriptor=['value']", "searcher.ranges=[[0, 1000]]"}}};
    for (const std::string& searcher : types_of("searcher")) {
        for (const std::string seed : {"1", "2", "3", "4", "5", "6", "7", "8"}) {
            INFO(searcher, " ", seed);
            Words settings{"seed=" + seed, "searcher.type=" + searcher};
            if (small.contains(searcher)) {
                settings.emplace_back("searcher.population=6");
            }
            if (const auto needed = needs.find(searcher); needed != needs.end()) {
                settings.insert(settings.end(), needed->second.begin(), needed->second.end());
            }
            std::size_t non_finite = 0;
            const Outcome outcome = evolve(*build(config, settings), {.threads = 1},
                                           [&](const Generation& generation) { non_finite += generation.non_finite; });
            CHECK(std::isfinite(outcome.assessment.fitness));
            CHECK(outcome.non_finite == non_finite);
            CHECK(non_finite > 0);
        }
    }
}

TEST_CASE("mirror pairs the two sides at which a robot smells") {
    CHECK(refusal("genotype.type = 'mirror'\ncontroller.inputs = ['trail']",
                  {"arena.features.trail={type='pheromone', deposit='1'}"})
              .empty());
}

}  // namespace
}  // namespace brood::test
