#include "support/simulation.hpp"

#include <algorithm>
#include <numeric>

namespace brood::test {
namespace {

using Numbers = std::vector<double>;

double sigmoid(double x) {
    return 1 / (1 + std::exp(-x));
}

Numbers joined(Numbers first, const Numbers& second) {
    first.insert(first.end(), second.begin(), second.end());
    return first;
}

/// Reads a genome from its start, as each step of a plain network does.
struct Tape {
    Numbers take(std::size_t count) {
        next += count;
        return {genes->begin() + static_cast<std::ptrdiff_t>(next - count),
                genes->begin() + static_cast<std::ptrdiff_t>(next)};
    }

    Numbers layer(const Numbers& inputs, std::size_t units, double (*function)(double), bool biased = true) {
        Numbers values(units);
        for (double& value : values) {
            const Numbers weights = take(inputs.size());
            value =
                function(std::inner_product(inputs.begin(), inputs.end(), weights.begin(), biased ? take(1)[0] : 0));
        }
        return values;
    }

    const Numbers* genes;
    std::size_t next = 0;
};

/// The reference gets the genes and the inputs of each step, and returns the two outputs.
void check_against(const std::string& controller, const std::function<Numbers(Tape&, const Numbers&)>& reference) {
    const Words settings{"controller={inputs=['sin(7 * time)', 'cos(3 * time)'], " + controller + "}", "task.steps=25"};
    Genome genome{Numbers(build(quiet_robot, settings)->lead().space.size)};
    Random random{Seed{5}};
    std::ranges::generate(genome.genes, [&] { return random.uniform(-1, 1); });
    const Recording run(quiet_robot, settings, genome);
    for (std::size_t step = 0; step < run.steps(); ++step) {
        const double time = 0.1 * static_cast<double>(step);
        Tape tape{&genome.genes};
        const Numbers outputs = reference(tape, {std::sin(7 * time), std::cos(3 * time)});
        REQUIRE(tape.next == genome.genes.size());
        REQUIRE(run.at("motor_0", step) == Near{outputs[0], 1e-4});
        REQUIRE(run.at("motor_1", step) == Near{outputs[1], 1e-4});
    }
}

TEST_CASE("an Elman layer sees its own last values") {
    Numbers hidden(3);
    check_against("layers='elman', hidden=[3]", [&](Tape& tape, const Numbers& inputs) {
        hidden = tape.layer(joined(inputs, hidden), 3, std::tanh);
        return tape.layer(hidden, 2, std::tanh);
    });
}

TEST_CASE("in a fully recurrent network every unit sees all") {
    Numbers units(5);
    check_against("layers='full', hidden=[3], bias=false", [&](Tape& tape, const Numbers& inputs) {
        return units = tape.layer(joined(inputs, units), 5, std::tanh, false);
    });
}

TEST_CASE("a GRU follows Cho's equations") {
    Numbers hidden(3);
    check_against("layers='gru', hidden=[3]", [&](Tape& tape, const Numbers& inputs) {
        const Numbers update = tape.layer(joined(inputs, hidden), 3, sigmoid);
        Numbers gated = tape.layer(joined(inputs, hidden), 3, sigmoid);
        std::ranges::transform(gated, hidden, gated.begin(), std::multiplies{});
        const Numbers proposal = tape.layer(joined(inputs, gated), 3, std::tanh);
        for (std::size_t unit = 0; unit < 3; ++unit) {
            hidden[unit] = (1 - update[unit]) * hidden[unit] + update[unit] * proposal[unit];
        }
        return tape.layer(hidden, 2, std::tanh);
    });
}

TEST_CASE("a CTRNN follows Beer's equation") {
    Numbers potentials(3);
    Numbers rates(3);
    check_against("layers='ctrnn', hidden=[1]", [&](Tape& tape, const Numbers& inputs) {
        const Numbers drive = tape.layer(joined(inputs, rates), 3, [](double sum) { return sum; }, false);
        const Numbers biases = tape.take(3);
        const Numbers paces = tape.take(3);
        for (std::size_t unit = 0; unit < 3; ++unit) {
            potentials[unit] += sigmoid(paces[unit]) * (drive[unit] - potentials[unit]);
            rates[unit] = std::tanh(potentials[unit] + biases[unit]);
        }
        return rates;
    });
}

TEST_CASE("plastic weights start from their genes and follow their rules, within the limit") {
    Numbers weights;
    check_against("plasticity=0.2, largest_weight=1.5", [&](Tape& tape, const Numbers& inputs) {
        const Numbers first = tape.take(6);
        weights = weights.empty() ? first : weights;
        const Numbers outputs = Tape{&weights}.layer(inputs, 2, std::tanh);
        for (std::size_t synapse = 0; synapse < 4; ++synapse) {
            const Numbers rule = tape.take(4);
            const double pre = inputs[synapse % 2];
            const double post = outputs[synapse / 2];
            double& weight = weights[synapse / 2 * 3 + synapse % 2];
            weight =
                std::clamp(weight + 0.2 * (rule[0] * pre * post + rule[1] * pre + rule[2] * post + rule[3]), -1.5, 1.5);
        }
        return outputs;
    });
}

TEST_CASE("a Braitenberg vehicle adds its couplings to a base speed") {
    check_against("type='braitenberg', base_speed=0.25", [](Tape& tape, const Numbers& inputs) {
        return tape.layer(inputs, 2, [](double sum) { return std::clamp(sum + 0.25, -1.0, 1.0); }, false);
    });
}

TEST_CASE("a learner refuses a network whose weights it could not change") {
    check_mentions(refusal("robot.count = 2\nlearner.type = 'hit'\ncontroller.plasticity = 0.1"), {"plastic"});
}

}  // namespace
}  // namespace brood::test
