#include "support/command.hpp"
#include "support/property.hpp"
#include "support/structures.hpp"

#include <fmt/core.h>

namespace brood::test {
namespace {

TEST_CASE("a Boolean network follows its tables, with inputs and outputs in Gray code") {
    const std::string config = R"toml(
        task.steps = 16
        controller = {type = "rbn", inputs = ["time / 1.6 + 0.01"], input_bits = 3, output_bits = 2, nodes = 7})toml";
    for_all(20, [&] {
        const Genome genome = grown(*build(config), 10, Seed(any_integer(0, 9999)));
        on_every_instruction_set([&] {
            const Recording run(config, {}, genome);
            std::array<std::size_t, 10> state{};
            for (std::size_t step = 0; step < 16; ++step) {
                const std::size_t gray = (step / 2) ^ (step / 4);
                state[7] = gray / 4;
                state[8] = gray / 2 % 2;
                state[9] = gray % 2;
                const std::array before = state;
                for (std::size_t node = 0; node < 7; ++node) {
                    const auto gene = [&](std::size_t index) {
                        return static_cast<std::size_t>(genome.genes[11 * node + index]);
                    };
                    state.at(node) = gene(3 + before.at(gene(0)) + 2 * before.at(gene(1)) + 4 * before.at(gene(2)));
                }
                const auto level = static_cast<double>(2 * state[2] + (state[2] ^ state[3]));
                expect(std::abs(run.at("motor_1", step) - (2 * level / 3 - 1)) < 1e-6, "output");
            }
        });
    });
}

TEST_CASE("analysis finds the attractors of a latch beside a blinker, and the machine that it is") {
    // Node 0 is itself or the input, and node 1 is not itself. The input is on in the fifth of ten steps.
    const Sandbox sandbox;
    write("latch.toml", R"toml(
        task.steps = 10
        [controller]
        type = "rbn"
        inputs = ["abs(time - 0.4) < 0.01"]
        nodes = 2
        sources = 2
        weights = [0, 2, 0, 1, 1, 1,  1, 1, 1, 0, 0, 0])toml");
    CHECK(command({"analyse", "attractors", "latch.toml"}).out ==
          "input_nodes,attractor,period,output_nodes,basin,time\n"
          "[0],0,2,[00 01],0.5,0.4\n[0],1,2,[10 11],0.5,0.5\n[1],1,2,[10 11],1,0.1\n");
    CHECK(command({"analyse", "states", "latch.toml", "--trials", "2"}).out ==
          "from,output_nodes,to,chance,steps,input_nodes\n"
          "0,[00 01],0,0.75,6,[0]\n0,[00 01],1,0.25,2,[1]\n1,[10 11],1,1,10,[0]\n");
    check_mentions(command({"export", "latch.toml"}).out, {"motor_0 = 0111[motor_0, in0]"});
    check_mentions(command({"analyse", "attractors", "phototaxis"}).log, {"no analysis 'attractors'"});
}

TEST_CASE("a Boolean network that cannot be built is refused") {
    const auto fault = [](const std::string& keys) { return refusal("controller = {type = 'rbn', " + keys + "}"); };
    check_mentions(fault("nodes = 1"), {"outputs alone take 2"});
    check_mentions(fault("input_bits = 7"), {"limit of 64"});
    check_mentions(fault("input_bits = [1, 2]"), {"one number, or 8"});
    check_mentions(refusal("controller.type = 'rbn'\nlearner.type = 'hit'"), {"has a structure"});
}

}  // namespace
}  // namespace brood::test
