#include "support/property.hpp"
#include "support/simulation.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>

namespace brood::test {
namespace {

using Numbers = std::vector<double>;

double activate(const std::string& function, double sum) {
    const std::map<std::string, double> values{{"tanh", std::tanh(sum)},
                                               {"sigmoid", 1 / (1 + std::exp(-sum))},
                                               {"relu", std::max(sum, 0.0)},
                                               {"linear", sum},
                                               {"step", sum > 0 ? 1 : 0}};
    return values.at(function);
}

Numbers forward(Numbers values, const std::vector<int>& layers, const std::string& function, const Genome& genome) {
    auto gene = genome.genes.begin();
    for (const int units : layers) {
        Numbers next(units);
        for (double& unit : next) {
            for (const double value : values) {
                unit += *gene++ * value;
            }
            unit = activate(function, unit + *gene++);
        }
        values = next;
    }
    expect(gene == genome.genes.end(), "every gene is used");
    for (double& value : values) {
        value = std::clamp(function == "tanh" || function == "linear" ? value : 2 * value - 1, -1.0, 1.0);
    }
    return values;
}

TEST_CASE("a network computes what a plain one does") {
    for_all(60, [] {
        const std::string function = std::array{"tanh", "sigmoid", "relu", "linear", "step"}.at(any_integer(0, 4));
        const bool recurrent = any_flag();
        std::vector<int> layers(any_integer(0, 2));
        std::ranges::generate(layers, [] { return any_integer(1, 5); });
        const Words settings{"controller.type=ann",
                             "controller.activation=" + function,
                             "task.steps=20",
                             "robot.sensor_noise=0.5",
                             fmt::format("controller.recurrent={}", recurrent),
                             "controller.inputs=['proximity[1:3]', '2 * x']",
                             fmt::format("controller.hidden=[{}]", fmt::join(layers, ","))};
        layers.push_back(2);
        Genome genome{Numbers(build(quiet_robot, settings)->lead().space.size)};
        std::ranges::generate(genome.genes, [] { return any_real(-1, 1); });

        const Recording run(quiet_robot, settings, genome);
        for (std::size_t step = 0; step + 1 < run.steps(); ++step) {
            Numbers inputs{run.at("proximity_1", step), run.at("proximity_2", step), 2 * run.at("x", step)};
            if (recurrent) {
                inputs.insert(inputs.end(), {run.at("motor_0", step), run.at("motor_1", step)});
            }
            const Numbers outputs = forward(inputs, layers, function, genome);
            expect(std::abs(run.at("motor_0", step + 1) - outputs[0]) < 1e-5, "left");
            expect(std::abs(run.at("motor_1", step + 1) - outputs[1]) < 1e-5, "right");
        }
    });
}

TEST_CASE("the classic network has 22 weights") {
    CHECK(build("", {"controller.recurrent=true"})->lead().space.size == 22);
    CHECK(build("", {"controller.hidden=5"})->lead().space.size == 9 * 5 + 6 * 2);
    CHECK(build("", {"controller.inputs=[]"})->lead().space.size == 2);
}

TEST_CASE("the first step already sees the world") {
    const Recording run(quiet_robot, {"controller.type=ann", "controller.inputs=proximity_2", "robot.start=[1.95,1]"},
                        {{1, 0, 0, 0}});
    CHECK(run.at("motor_0", 0) == Near{std::tanh(0.53), 0.001});
}

}  // namespace
}  // namespace brood::test
