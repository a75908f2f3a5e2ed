#include "run/config.hpp"
#include "support/command.hpp"
#include "support/property.hpp"
#include "support/structures.hpp"

#include <brood/brood.hpp>

#include <fmt/core.h>

#include <algorithm>

namespace brood::test {
namespace {

constexpr double first_hidden = 0x1p40;

Words neat(const std::string& keys = "recurrent=false") {
    return {"controller={type='neat', inputs=['sin(7 * time)', 'cos(3 * time)'], " + keys + "}", "task.steps=6"};
}

/// The value of a node of a network with no loops, straight from its list of links. Nodes 0 and 1 are inputs, and 2 the
/// bias.
double value_of(double node, const Genome& genome, double time) {
    if (node < 3) {
        return std::array{std::sin(7 * time), std::cos(3 * time), 1.0}.at(static_cast<std::size_t>(node));
    }
    double sum = 0;
    double squares = 0;
    double sharpness = 0;
    for (std::size_t first = 0; first < genome.genes.size(); first += 4) {
        const double from = genome.genes[first];
        const double weight = genome.genes[first + 2];
        if (genome.genes[first + 1] == node && genome.genes[first + 3] == 1) {
            const double heard = value_of(from, genome, time);
            sum += weight * heard;
            squares += from == 2 ? 0 : (heard - weight) * (heard - weight);
            sharpness += from == 2 ? weight * weight : 0;
        }
    }
    return node >= first_hidden && std::fmod(node, 2) == 1 ? std::exp(-sharpness * squares)
                                                           : 1 / (1 + std::exp(-4.9 * sum));
}

TEST_CASE("whatever grows is legal, and computes what its links say") {
    std::size_t longest = 0;
    for_all(40, [&] {
        const Words settings = neat("add_node=0.3, add_radial=0.1, most_hidden=6, step=0.2");
        Random random{Seed(any_integer(0, 1000))};
        const Genome genome = grown(*build(quiet_robot, settings), any_integer(0, 60), Seed(random()));
        longest = std::max(longest, genome.genes.size() / 4);
        const Recording run(quiet_robot, settings, genome);
        for (std::size_t step = 0; step < run.steps(); ++step) {
            expect(std::abs(run.at("motor_0", step) - (2 * value_of(3, genome, 0.1 * static_cast<double>(step)) - 1)) <
                       2e-3,
                   "left");
            expect(std::abs(run.at("motor_1", step) - (2 * value_of(4, genome, 0.1 * static_cast<double>(step)) - 1)) <
                       2e-3,
                   "right");
        }
    });
    CHECK(longest > 25);
}

TEST_CASE("a loop carries a value into the next step") {
    const Recording run(quiet_robot, neat("recurrent=true"), {{3, 3, -0.5, 1}});
    double value = 0;
    for (std::size_t step = 0; step < run.steps(); ++step) {
        value = 1 / (1 + std::exp(4.9 * 0.5 * value));
        CHECK(run.at("motor_0", step) == Near{2 * value - 1, 1e-5});
    }
}

TEST_CASE("a network can be written by hand") {
    const Words words{"eval", "xor", "--json", "--set"};
    const auto with = [&](const std::string& weights) {
        Words all = words;
        all.push_back("controller.weights=" + weights);
        return command(all);
    };
    // Or: it is wrong only when both bits are set.
    check_mentions(with("[0, 3, 2, 1,  1, 3, 2, 1,  2, 3, -1, 1]").out, {"\"correct\": 3.0"});
    check_mentions(with("[0, 3, 2]").log, {"not a genome of this controller"});
}

TEST_CASE("distance counts unmatched links, and weighs the others") {
    const std::unique_ptr<Experiment> experiment = build(quiet_robot, neat());
    const Genome first{{0, 3, 1, 1, 1, 3, 2, 1, 2, 3, 0, 1}};
    const Genome second{{0, 3, 2, 1, 0, 4, 0, 1, 2, 3, 3, 0}};
    CHECK(experiment->lead().genotype->distance(first, second) == Near{2 + 0.4 * 2, 1e-12});
}

TEST_CASE("a champion with a broken structure is refused") {
    const Sandbox sandbox;
    REQUIRE(command({"run", "xor", "--out", "run"}).status == 0);
    check_mentions(command({"eval", "run", "--json"}).out, {"\"correct\": 4.0"});
    for (const char* genome : {"[0, 3, 1]", "[0, 9, 1, 1]", "[0, 1, 1, 1]", "[-1, 3, 1, 1]", "[0, 3, 1, 1, 0, 3, 1, 1]",
                               "[0, 3, 1e300, 1]"}) {
        write("run/champion.json", fmt::format(R"({{"format": 1, "genome": {}}})", genome));
        check_mentions(command({"eval", "run"}).log, {"not a structure that this controller can have"});
    }
}

TEST_CASE("both kinds of NEAT solve exclusive or, which no network without hidden nodes can") {
    for (const char* searcher : {"neat", "rtneat"}) {
        CHECK(run(registry(), Config::load("xor").set("searcher.type", searcher).set("stop.evaluations", 30'000))
                  .score.measures.at("correct") == 4);
    }
    CHECK(run(registry(), Config::load("xor").set("controller.most_hidden", 0).set("stop.evaluations", 9000))
              .score.measures.at("correct") < 4);
}

}  // namespace
}  // namespace brood::test
