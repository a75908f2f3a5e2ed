#include "support/command.hpp"
#include "support/property.hpp"
#include "support/structures.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

namespace brood::test {
namespace {

const char* const config = R"toml(
    task.steps = 8
    controller = {type = "program", inputs = ["time - 0.35", "0.5 - 2 * time"]})toml";

Recording run_code(const std::string& code, Words settings = {}) {
    settings.push_back("controller.code='''" + code + "'''");
    return Recording(config, settings, given(config, settings));
}

/// A plain interpreter of a whole genome, dead lines included, with the default instructions and four registers.
std::array<float, 6> interpret(const Genome& genome, std::array<float, 6> variables) {
    bool skips = false;
    for (std::size_t line = 0; line < static_cast<std::size_t>(genome.genes[0]); ++line) {
        const std::span<const double> genes = std::span(genome.genes).subspan(1 + 6 * line, 6);
        const auto operand = [&](std::size_t place) {
            return genes[place] < 6 ? variables.at(static_cast<std::size_t>(genes[place]))
                                    : static_cast<float>(genes[place + 1]);
        };
        const float a = operand(2);
        const float b = operand(4);
        const std::array results{a,
                                 a + b,
                                 a - b,
                                 a * b,
                                 std::abs(b) > 1e-12F ? a / b : 1,
                                 std::min(a, b),
                                 std::max(a, b),
                                 a < b ? 1.0F : 0.0F};
        if (genes[0] == 8) {
            skips = skips || a >= b;
        } else if (!std::exchange(skips, false)) {
            const float value = std::clamp(results.at(static_cast<std::size_t>(genes[0])), -1e6F, 1e6F);
            variables.at(static_cast<std::size_t>(genes[1])) = std::abs(value) < 1e-12F ? 0 : value;
        }
    }
    return variables;
}

TEST_CASE("a grown program does what a plain interpreter does, and so does its shortened text") {
    std::size_t lines = 0;
    std::size_t printed = 0;
    for_all(150, [&] {
        const bool remembers = any_flag();
        const Words settings{fmt::format("controller.memory={}", remembers), "controller.constants=[-1,1]"};
        const Genome genome = grown(*build(config, settings), any_integer(0, 60), Seed(any_integer(0, 99999)));
        const Recording run(config, settings, genome);
        std::array<float, 6> variables{};
        for (std::size_t step = 0; step < 8; ++step) {
            const auto time = static_cast<float>(static_cast<double>(step) * 0.1);
            std::fill_n(variables.begin(), remembers ? 0 : 4, 0.0F);
            variables[4] = time - 0.35F;
            variables[5] = 0.5F - 2 * time;
            variables = interpret(genome, variables);
            expect(run.at("motor_0", step) == std::clamp(variables[0], -1.0F, 1.0F), "left");
            expect(run.at("motor_1", step) == std::clamp(variables[1], -1.0F, 1.0F), "right");
        }
        const std::string text = listing(config, settings, genome);
        const Recording again = run_code(text, settings);
        expect(again.all("motor_0") == run.all("motor_0") && again.all("motor_1") == run.all("motor_1"), "text");
        lines += static_cast<std::size_t>(genome.genes[0]);
        printed += static_cast<std::size_t>(std::ranges::count(text, '='));
    });
    CHECK(printed < lines / 2);
}

TEST_CASE("hand-written code runs as it reads, on every instruction set") {
    on_every_instruction_set([] {
        const Recording run = run_code("R0 = sin(in0); motor_0 = r0*-2\r\n\r\n  # turn\nif in1 > 0: motor_1 = 1/0\n",
                                       {"controller.instructions=['sin', 'mul', 'div', 'if']"});
        CHECK(run.at("motor_0", 2) == Near{-2 * std::sin(0.2 - 0.35), 1e-6});
        CHECK(run.all("motor_1") == std::vector<double>{1, 1, 1, 0, 0, 0, 0, 0});
    });
    CHECK(run_code("motor_0 = motor_0 + 0.125", {"controller.memory=true"}).at("motor_0", 3) == 0.5);
}

TEST_CASE("dead lines are left out of the text") {
    const Words code{"controller.code='r1 = in0; r0 = 1 + 2; if 2 < 1: r0 = in1; motor_0 = in1; motor_0 = in0 * r0'"};
    CHECK(split(listing(config, code, given(config, code)), '\n').at(2) == "motor_0 = in0 * 3");
}

TEST_CASE("a fault in code is named") {
    const auto fault = [](const std::string& code) { return refusal(config, {"controller.code='''" + code + "'''"}); };
    check_mentions(fault("motor_0 = 1\nmotor_1 = in0 + in1 + 1"), {"line 2", "one operation"});
    check_mentions(fault("motr_0 = 1"), {"motor_0"});
    check_mentions(fault("in0 = 1"), {"must start with an output or a register"});
    check_mentions(fault("motor_0 = 9"), {"controller.constants"});
    check_mentions(fault("motor_0 = sin(in0)"), {"'sin' among controller.instructions"});
    check_mentions(fault("if in0 < 1:"), {"no line to guard"});
    check_mentions(fault("motor_0 ="), {"must stand here"});
    check_mentions(fault("# nothing"), {"no lines"});
}

/// The printed formulas are in the language of fitness expressions, which is a separate implementation.
TEST_CASE("gep does what its printed formulas say") {
    int switched = 0;
    for_all(60, [&] {
        const Words settings{
            fmt::format("controller={{type='gep', inputs=['x', 'y'], modules={}, regulatory={}, constants=[-1,1], "
                        "instructions=['add', 'sub', 'mul', 'min', 'max', 'less', 'abs']}}",
                        any_integer(1, 3), any_flag()),
            "robot.max_speed=0"};
        const Genome genome = grown(*build(config, settings), any_integer(0, 20), Seed(any_integer(0, 99999)));
        std::string formula;
        std::string closing;
        for (const std::string& line : split(listing(config, settings, genome), '\n')) {
            if (line.ends_with("> 0:")) {
                formula += "if(" + line.substr(line.find("if ") + 3, line.size() - line.find("if ") - 4) + ", ";
                closing += ")";
            } else if (line == "else:" || line.find("motor_0 = ") != std::string::npos) {
                formula += line == "else:" ? "" : line.substr(line.find('=') + 1) + ",";
            }
        }
        formula.pop_back();
        switched += closing.empty() ? 0 : 1;
        Words checked = settings;
        checked.push_back("fitness.step='abs(motor[0] - clamp(" + formula + closing + ", -1, 1))'");
        expect(Recording(config, checked, genome, 5).assessment().fitness < 1e-6, "agrees");
    });
    CHECK(switched > 5);
}

TEST_CASE("a gene is read breadth first, as in Ferreira's example") {
    // *+-abcd is (a + b) * (c - d). The seven terminals come first, then add, sub and mul.
    const Words settings{
        "controller={type='gep', inputs=['x','y','time','speed'], modules=1, head=3, "
        "instructions=['add','sub','mul']}"};
    Genome genome;
    for (const double symbol : {9, 7, 8, 0, 1, 2, 3, 1, 9, 9, 0, 0, 0, 0}) {
        genome.genes.insert(genome.genes.end(), {symbol, 0});
    }
    CHECK(listing(config, settings, genome) == "motor_0 = ((x + y) * (time - speed))\nmotor_1 = y\n");
}

}  // namespace
}  // namespace brood::test
