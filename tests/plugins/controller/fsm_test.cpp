#include "run/config.hpp"
#include "support/command.hpp"
#include "support/property.hpp"
#include "support/structures.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace brood::test {
namespace {

const std::string forager =
    "--nstates 2 --s0 0 --rwm0 9 --n0 1 --n0x0 0 --c0x0 0 --p0x0 0.6 --s1 2 --n1 1 --n1x0 0 --c1x0 2 --p1x0 0.75";

Words with_machine(const std::string& machine, Words more = {}) {
    more.insert(more.begin(), {"controller.machine='''" + machine + "'''", "task.steps=300"});
    return more;
}

Recording run_machine(const std::string& machine, const Words& more = {}) {
    return Recording(find_config("automode_foraging").text, with_machine(machine, more),
                     given(find_config("automode_foraging").text, with_machine(machine, more)));
}

TEST_CASE("a machine spends its time as its Markov chain says") {
    // State 0 leaves for 1 if that fires, unless the other fires too and comes first.
    const Recording run = run_machine(
        "--nstates 3 --s0 1 --n0 2 --n0x0 0 --c0x0 5 --p0x0 0.8 --n0x1 1 --c0x1 5 --p0x1 0.4 "
        "--s1 1 --n1 1 --n1x0 0 --c1x0 5 --p1x0 0.25 --s2 1 --n2 1 --n2x0 0 --c2x0 5 --p2x0 1",
        {"task.steps=3000"});
    const double leaving = 1 - 0.2 * 0.6;
    const double to_first = 0.8 * (1 - 0.4 / 2) / leaving;
    // Each visit lasts a step in which nothing is tried, and then a geometric time.
    const std::array times{1 + 1 / leaving, to_first * (1 + 1 / 0.25), (1 - to_first) * 2};
    const std::vector<double>& states = run.all("state");
    for (std::size_t state = 0; state < 3; ++state) {
        const auto share = static_cast<double>(std::ranges::count(states, state)) / static_cast<double>(states.size());
        CHECK(share == Near{times.at(state) / (times[0] + times[1] + times[2]), 0.01});
    }
}

TEST_CASE("each behaviour does what its name says") {
    const auto alone = [](const std::string& state) { return run_machine("--nstates 1 --s0 " + state); };
    const auto at_end = [](const Recording& run, const std::string& signal) {
        return mean_of({run.all(signal).end() - 20, run.all(signal).end()});
    };
    CHECK(at_end(alone("0 --rwm0 5"), "travelled") > 2.5);
    CHECK(at_end(alone("1"), "travelled") == 0);
    CHECK(at_end(alone("2"), "y") < -0.8);
    CHECK(at_end(alone("3"), "y") > 0.8);
    CHECK(mean_of(alone("4 --att0 5").all("neighbours")) > 1.5 * mean_of(alone("5 --rep0 5").all("neighbours")));
}

TEST_CASE("conditions fire on their floor and at their count") {
    const auto state_after = [](const std::string& condition, const Words& more) {
        return run_machine("--nstates 2 --s0 1 --n0 1 --n0x0 0 --c0x0 " + condition + " --s1 1 --n1 0", more)
            .last("state");
    };
    const Words places{"[0.75, 0]", "[0, 0]", "[0, -0.9]"};
    for (std::size_t floor = 0; floor < 3; ++floor) {
        for (std::size_t id = 0; id < 3; ++id) {
            // Every floor counts as grey until the robot has seen enough of it.
            const Words alone{"robot.count=1", "robot.sensor_noise=0", "robot.start=" + places[floor]};
            CHECK(state_after(fmt::format("{} --p0x0 1", id), alone) == (id == floor || id == 1 ? 1 : 0));
        }
    }
    const Words trio{"robot.count=3", "robot.start=[[0,0],[0.2,0],[0,0.2]]", "robot.sensors.neighbours.loss=0"};
    CHECK(state_after("3 --p0x0 1 --w0x0 20", trio) == 1);
    CHECK(state_after("3 --p0x0 3 --w0x0 20", trio) == 0);
    CHECK(state_after("4 --p0x0 3 --w0x0 20", trio) == 1);
}

TEST_CASE("a forager delivers far more than a wanderer, under any genotype") {
    const Words whole{"task.steps=1200"};
    const double score = run_machine(forager, whole).assessment().fitness;
    CHECK(score > 2 * run_machine("--nstates 1 --s0 0 --rwm0 50", whole).assessment().fitness);
    CHECK(run_machine(forager, {"task.steps=1200", "genotype.type=real"}).assessment().fitness == score);
}

TEST_CASE("whatever evolves is legal, and its text gives the same robots") {
    const std::string config = find_config("automode_foraging").text;
    const Words settings{"task.steps=40", "genotype.type=structure", "searcher.type=ga", "controller.first_states=1",
                         "controller.add_state=0.3"};
    double most_states = 0;
    for_all(25, [&] {
        const Genome genome = grown(*build(config, settings), any_integer(0, 30), Seed(any_integer(0, 9999)));
        most_states = std::max(most_states, genome.genes[0]);
        Words again = settings;
        again.push_back("controller.machine='''" + listing(config, settings, genome) + "'''");
        expect(Recording(config, again, given(config, again)).all("x") == Recording(config, settings, genome).all("x"),
               "same");
    });
    CHECK(most_states == 4);
}

TEST_CASE("a machine's text may be laid out freely, and a fault in it is named") {
    const std::string config = find_config("automode_foraging").text;
    const std::string untidy =
        "--fsm-config --NSTATES 2\r\n\t--s1 2 --n1 1 --n1x0 0 --p1x0 0.75 --c1x0 2 # home\r\n"
        "--s0 0 --rwm0 9.0 --n0 1 --n0x0 0 --c0x0 0 --p0x0 .6 ";
    CHECK(given(config, with_machine(untidy)) == given(config, with_machine(forager)));
    check_mentions(command({"export", "automode_foraging", "--set", "controller.machine=" + forager}).out,
                   {forager + "\n", "to 1 on black_floor, p = 0.6"});

    const auto fault = [&](const std::string& machine, const Words& more = {}) {
        return refusal(config, with_machine(machine, more));
    };
    check_mentions(fault("--nstates 1"), {"lacks --s0"});
    check_mentions(fault("--nstates 1 --s0 9"), {"--s0 must be a whole number from 0 to 5"});
    check_mentions(fault("--nstates 1 --s0 1 --s0 1"), {"twice"});
    check_mentions(fault("--nstates 1 --s0 1 --s1 1"), {"--s1 belongs to no state"});
    check_mentions(fault("--nstates 5"), {"most_states"});
    check_mentions(fault("--nstates --s0 1"), {"not a flag with a value"});
    check_mentions(fault("--nstates 1 --s0 4 --att0 2,5"), {"'2,5'"});
    check_mentions(fault(forager, {"controller.without=['phototaxis']"}), {"leaves it out"});
    check_mentions(refusal("controller = {type='fsm', machine='--nstates 1 --s0 2'}"), {"lacks a light sensor"});
}

}  // namespace
}  // namespace brood::test
