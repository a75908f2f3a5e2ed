#include "listing_names.hpp"
#include "program_code.hpp"

#include <brood/controller.hpp>
#include <brood/drawing.hpp>

#include <fmt/core.h>

namespace brood {
namespace {

/// A genome is the number of lines, and then for each possible line its instruction, its target and two operands. An
/// operand is two genes: a variable, and a constant that counts if the first is past the last variable.
class ProgramStructure final : public SlotStructure {
public:
    static constexpr Integer first_lines{
        .name = "first_lines", .fallback = 8, .range = {1, 1e4}, .help = "The most that a first program has."};
    static constexpr Real add_line{
        .name = "add_line",
        .fallback = 0.3,
        .range = {0, 1},
        .help = "The chance that a mutation inserts a line. It deletes one half as often, and else changes one."};

    ProgramStructure(Setup& setup, const Language& language)
        : language_(&language),
          first_lines_(std::min(setup.count(first_lines), language.most_lines)),
          add_line_(setup[add_line]) {
        // About a third of all operands are constants.
        const Slot operand = Slot::choice(language.variables.size() * 3 / 2 + 1);
        std::vector<Slot> all{{1, static_cast<double>(language.most_lines), true}};
        for (std::size_t line = 0; line < language.most_lines; ++line) {
            all.insert(all.end(), {Slot::choice(language.opcodes.size()), Slot::choice(language.registers), operand,
                                   language.constants, operand, language.constants});
        }
        declare(setup, std::move(all));
    }

    [[nodiscard]] std::vector<Line> lines_of(const Genome& genome) const {
        std::vector<Line> lines(length_of(genome));
        const double* gene = &genome.genes[1];
        for (Line& line : lines) {
            line.opcode = language_->opcodes[static_cast<std::size_t>(*gene++)];
            line.target = static_cast<std::size_t>(*gene++);
            for (Line::Operand& operand : line.operands) {
                if (const auto variable = static_cast<std::size_t>(*gene++); variable < language_->variables.size()) {
                    operand.variable = variable;
                }
                operand.constant = static_cast<float>(*gene++);
            }
        }
        return lines;
    }

    [[nodiscard]] Genome genome_for(std::span<const Line> lines) const {
        const std::vector<Opcode>& opcodes = language_->opcodes;
        const Slot& constants = language_->constants;
        std::vector<double> genes{static_cast<double>(lines.size())};
        for (const Line& line : lines) {
            genes.push_back(static_cast<double>(std::ranges::find(opcodes, line.opcode) - opcodes.begin()));
            genes.push_back(static_cast<double>(line.target));
            for (const auto& [variable, constant] : line.operands) {
                genes.push_back(static_cast<double>(variable.value_or(language_->variables.size())));
                genes.push_back(std::clamp<double>(constant, constants.low, constants.high));
            }
        }
        while (genes.size() < longest()) {
            genes.push_back(slots()[genes.size()].low);
        }
        return {genes};
    }

    [[nodiscard]] Genome draw(Random& random) const override {
        std::vector<Line> lines(1 + random.below(first_lines_));
        std::ranges::generate(lines, [&] { return draw_line(random); });
        return genome_for(lines);
    }

    /// Most lines of an evolved program are dead, so it goes on until the live ones have changed.
    void mutate(Genome& genome, Random& random) const override {
        constexpr int most_changes = 8;
        const auto essence = [&] { return genome_for(effective_lines(lines_of(genome), *language_)); };
        const Genome before = essence();
        for (int changes = 0; changes < most_changes && (changes == 0 || essence() == before); ++changes) {
            change(genome, random);
        }
    }

    /// The lines of a stretch come from the same places of the second parent.
    [[nodiscard]] Genome cross(const Genome& first, const Genome& second, Random& random) const override {
        const std::size_t shared = std::min(length_of(first), length_of(second));
        const std::size_t from = random.below(shared);
        const std::size_t count = 1 + random.below(shared - from);
        Genome child = first;
        std::copy_n(&second.genes[1 + from * line_size], count * line_size, &child.genes[1 + from * line_size]);
        return child;
    }

private:
    static constexpr std::size_t line_size = 6;

    static std::size_t length_of(const Genome& genome) { return static_cast<std::size_t>(genome.genes[0]); }

    [[nodiscard]] Line draw_line(Random& random) const {
        Genome one{{1}};
        for (const Slot& slot : slots().subspan(1, line_size)) {
            one.genes.push_back(slot.draw(random));
        }
        return lines_of(one).front();
    }

    void change(Genome& genome, Random& random) const {
        std::vector<Line> lines = lines_of(genome);
        const auto anywhere = [&](std::size_t places) {
            return lines.begin() + static_cast<std::ptrdiff_t>(random.below(places));
        };
        if (lines.size() < language_->most_lines && random.chance(add_line_)) {
            const Line line = draw_line(random);
            lines.insert(anywhere(lines.size() + 1), line);
        } else if (lines.size() > 1 && random.chance(add_line_ / 2)) {
            lines.erase(anywhere(lines.size()));
        } else {
            vary(genome, 1 + random.below(lines.size() * line_size), random);
            return;
        }
        genome = genome_for(lines);
    }

    const Language* language_;
    std::size_t first_lines_;
    double add_line_;
};

/// Linear genetic programming (Brameier and Banzhaf 2007): a list of instructions over registers, of which the first
/// are the outputs.
class LinearProgram final : public Controller {
public:
    static constexpr Text code{.name = "code",
                               .help = "A program as `brood export` prints it, to score or to start a run from."};
    static constexpr Integer registers{
        .name = "registers", .fallback = 2, .range = {0, 1000}, .help = "Beside the outputs: r0, r1 and so on."};
    static constexpr Flag memory{.name = "memory",
                                 .help = "Registers keep their values from step to step, in place of starting at 0."};
    static constexpr Integer most_lines{
        .name = "most_lines", .fallback = 32, .range = {1, 1e4}, .help = "Of a program."};

    explicit LinearProgram(Setup& setup)
        : language_(read_language(setup)),
          structure_(setup, language_),
          variables_(read_variables(setup)),
          constants_(setup.state(2 * language_.most_lines)),
          processor_(setup, language_.opcodes, 2 * language_.most_lines, kept_rows()) {
        if (setup.has(code)) {
            written_.genome = structure_.genome_for(read_program(setup[code], language_, setup.origin(code)));
            setup.offer(written_);
        }
    }

    void reset(Batch& batch) const override {
        for (std::size_t column = 0; column < batch.columns(); ++column) {
            compile({batch, column});
        }
    }

    void step(Batch& batch) const override { processor_.run(batch); }
    void step_in_c(CCode& file) const override { processor_.run_in_c(file); }

    void illustrate(Figures& figures, Column robot) const override {
        const std::vector<Line> lines = live_lines(robot);
        const std::string text = lines.empty() ? language_.variables[0] + " = 0\n" : program_text(lines, language_);
        figures.add(Listing{"Program", legend(figures.inputs, "in") + text});
    }

private:
    static Language read_language(Setup& setup) {
        Language language{.opcodes = Processor::read_instructions(
                              setup, {"copy", "add", "sub", "mul", "div", "min", "max", "less", "if"}),
                          .variables = plain_names(setup.output_names(), "out"),
                          .outputs = setup.outputs().count,
                          .registers = setup.outputs().count + setup.count(registers),
                          .constants = Processor::read_constants(setup),
                          .most_lines = setup.count(most_lines),
                          .remembers = setup[memory]};
        for (std::size_t index = 0; index < setup.count(registers); ++index) {
            language.variables.push_back(fmt::format("r{}", index));
        }
        for (const std::string& input : plain_names(setup.input_names(), "in")) {
            const bool is_an_output = std::ranges::count(setup.output_names(), input) > 0;
            language.variables.push_back(is_an_output ? "last_" + input : input);
        }
        return language;
    }

    static std::vector<Row> read_variables(Setup& setup) {
        std::vector<Row> rows = setup.outputs().each();
        for (const Rows more : {setup.state(setup.count(registers)), setup.inputs()}) {
            std::ranges::copy(more.each(), std::back_inserter(rows));
        }
        return rows;
    }

    [[nodiscard]] std::vector<Row> kept_rows() const {
        const std::span<const Row> kept =
            std::span(variables_).first(language_.remembers ? language_.registers : language_.outputs);
        return {kept.begin(), kept.end()};
    }

    [[nodiscard]] std::vector<Line> live_lines(Column robot) const {
        return effective_lines(folded(structure_.lines_of(structure_.genome_of(robot)), language_), language_);
    }

    /// Each line's value has a row of its own, so `latest` says where each variable is to be found by now.
    void compile(Column robot) const {
        std::vector<Row> latest = variables_;
        std::fill_n(latest.begin(), language_.remembers ? 0 : language_.registers, Row{});
        std::size_t constants = 0;
        const auto row_of = [&](const Line::Operand& operand) {
            robot[constants_[constants]] = operand.constant;
            return operand.variable ? latest[*operand.variable] : constants_[constants++];
        };
        std::optional<Row> guard;
        for (const Line& line : live_lines(robot)) {
            const Row a = row_of(line.operands[0]);
            const Row b = row_of(line.operands[1]);
            const Row value = processor_.emit(robot, line.is_guard() ? Opcode::less : line.opcode, {a, b});
            if (line.is_guard()) {
                guard = guard ? processor_.emit(robot, Opcode::mul, {*guard, value}) : value;
            } else {
                Row& target = latest[line.target];
                target = guard ? processor_.emit(robot, Opcode::choose, {*guard, value, target}) : value;
                guard.reset();
            }
        }
        for (std::size_t target = 0; target < (language_.remembers ? language_.registers : language_.outputs);
             ++target) {
            processor_.assign(robot, target, latest[target]);
        }
    }

    Language language_;
    ProgramStructure structure_;
    std::vector<Row> variables_;
    Rows constants_;
    Processor processor_;
    HandWritten written_;
};

}  // namespace

BROOD_REGISTER(LinearProgram, "program", "Linear genetic programming: a list of instructions that grows.",
               LinearProgram::code, Processor::instructions, Processor::constants, LinearProgram::registers,
               LinearProgram::memory, LinearProgram::most_lines, ProgramStructure::first_lines,
               ProgramStructure::add_line);

}  // namespace brood
