#include "gep_genome.hpp"
#include "listing_names.hpp"

#include <brood/controller.hpp>
#include <brood/drawing.hpp>

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace brood {
namespace {

/// Gene expression programming. A module is a gene for each output. The modules are added up, or else regulatory genes
/// switch between them (Mwaura and Keedwell 2015). Those genes follow the modules in the chromosome.
class Gep final : public Controller {
public:
    static constexpr Integer modules{
        .name = "modules", .fallback = 2, .range = {1, 50}, .help = "Sets of genes, with one for each output in each."};
    static constexpr Flag regulatory{.name = "regulatory",
                                     .fallback = true,
                                     .help =
                                         "Each module but the last has a further gene, and the first whose gene is "
                                         "above 0 acts. Else all are added."};
    static constexpr Signal module{.name = "module", .help = "The one that acts, from 0."};

    explicit Gep(Setup& setup)
        : Gep(setup, Processor::read_instructions(setup, {"add", "sub", "mul", "div", "min", "max", "less", "if"})) {}

    void reset(Batch& batch) const override {
        for (std::size_t index = 0; index < modules_; ++index) {
            std::fill_n(batch[numbers_[index]], batch.width(), static_cast<float>(index));
        }
        for (std::size_t column = 0; column < batch.columns(); ++column) {
            compile({batch, column});
        }
    }

    void step(Batch& batch) const override { processor_.run(batch); }
    void step_in_c(CCode& code) const override { processor_.run_in_c(code); }

    void illustrate(Figures& figures, Column robot) const override {
        const Genome genome = chromosome_.genome_of(robot);
        const std::vector<std::string> names = plain_names(figures.inputs, "in");
        std::vector<Formula> genes;
        for (std::size_t gene = 0; gene < switch_gene(switches_); ++gene) {
            genes.push_back(formula_of(genome, gene, names));
        }
        const std::string text =
            switches_ > 0 ? switched_text(genes, figures.outputs) : summed_text(genes, figures.outputs);
        figures.add(Listing{"Program", legend(figures.inputs, "in") + text});
    }

private:
    struct Formula {
        std::string text;
        std::optional<float> value{};  ///< If it is a constant.
    };

    Gep(Setup& setup, const std::vector<Opcode>& functions)
        : inputs_(setup.inputs()),
          outputs_(setup.outputs()),
          modules_(setup.count(modules)),
          switches_(setup[regulatory] ? modules_ - 1 : 0),
          chromosome_(setup, functions, std::max<std::size_t>(switch_gene(switches_), 1)),
          numbers_(setup.state(modules_)),
          processor_(setup, functions, switch_gene(switches_) * (chromosome_.head_size() + 1), targets(setup)) {}

    [[nodiscard]] std::size_t switch_gene(std::size_t index) const { return modules_ * outputs_.count + index; }

    static std::vector<Row> targets(Setup& setup) {
        std::vector<Row> rows = setup.outputs().each();
        rows.push_back(setup.provide(module));
        return rows;
    }

    /// Children follow their parent in a tree, so going backwards meets them first.
    [[nodiscard]] Row express(Column robot, const Genome& genome, std::size_t gene) const {
        const std::vector<Chromosome::Node> tree = chromosome_.tree_of(genome, gene);
        std::vector<Row> rows(tree.size() + 3);
        for (std::size_t index = tree.size(); index-- > 0;) {
            const auto& [function, input, constant, child] = tree[index];
            const Row terminal = input ? inputs_[*input] : chromosome_.genes()[constant];
            rows[index] = function ? processor_.emit(robot, *function, {rows[child], rows[child + 1], rows[child + 2]})
                                   : terminal;
        }
        return rows[0];
    }

    static Formula number(float value) { return {fmt::format("{}", value), value}; }

    /// Works out what depends on no input, and drops the branches that are never taken.
    static Formula applied(Opcode function, std::span<const Formula> operands) {
        std::vector<std::string> texts;
        std::array<float, 3> values{};
        bool is_constant = true;
        for (const Formula& operand : operands.first(spelling_of(function).arity)) {
            values.at(texts.size()) = operand.value.value_or(0);
            texts.push_back(operand.text);
            is_constant = is_constant && operand.value;
        }
        if (is_constant) {
            return number(result_of(function, values));
        }
        if (function == Opcode::choose && (operands[0].value || texts[1] == texts[2])) {
            return operands[values[0] > 0 ? 1 : 2];
        }
        if ((function == Opcode::min || function == Opcode::max) && texts[0] == texts[1]) {
            return operands[0];
        }
        const std::string text = formula(function, texts);
        return {spelling_of(function).infix.empty() ? text : "(" + text + ")"};
    }

    [[nodiscard]] Formula formula_of(const Genome& genome, std::size_t gene,
                                     const std::vector<std::string>& names) const {
        const std::vector<Chromosome::Node> tree = chromosome_.tree_of(genome, gene);
        std::vector<Formula> parts(tree.size());
        for (std::size_t index = tree.size(); index-- > 0;) {
            const auto& [function, input, constant, child] = tree[index];
            const Formula terminal =
                input ? Formula{names[*input]} : number(static_cast<float>(genome.genes[constant]));
            parts[index] = function ? applied(*function, std::span(parts).subspan(child)) : terminal;
        }
        return parts[0];
    }

    [[nodiscard]] std::string summed_text(std::span<const Formula> genes, const std::vector<std::string>& names) const {
        std::string text;
        for (std::size_t output = 0; output < outputs_.count; ++output) {
            Formula sum = genes[(modules_ - 1) * outputs_.count + output];
            for (std::size_t index = modules_ - 1; index-- > 0;) {
                sum = applied(Opcode::add, std::array{genes[index * outputs_.count + output], sum});
            }
            text += fmt::format("{} = {}\n", names[output], sum.text);
        }
        return text;
    }

    [[nodiscard]] std::string switched_text(std::span<const Formula> genes,
                                            const std::vector<std::string>& names) const {
        std::string text;
        bool is_last = false;
        for (std::size_t index = 0; !is_last; ++index) {
            const Formula is_on = index < switches_ ? genes[switch_gene(index)] : number(1);
            if (is_on.value.value_or(1) <= 0) {
                continue;
            }
            is_last = is_on.value.has_value();
            if (!is_last) {
                text += fmt::format("{} {} > 0:\n", text.empty() ? "if" : "else if", is_on.text);
            } else if (!text.empty()) {
                text += "else:\n";
            }
            const std::string_view indent = text.empty() ? "" : "    ";
            for (std::size_t output = 0; output < outputs_.count; ++output) {
                text += fmt::format("{}{} = {}\n", indent, names[output], genes[index * outputs_.count + output].text);
            }
        }
        return text;
    }

    void compile(Column robot) const {
        const Genome genome = chromosome_.genome_of(robot);
        std::vector<Row> results(outputs_.count + 1);
        for (std::size_t index = modules_; index-- > 0;) {
            const bool is_switched = index < switches_;
            const Row is_on = is_switched ? express(robot, genome, switch_gene(index)) : Row{};
            for (std::size_t output = 0; output <= outputs_.count; ++output) {
                const bool is_number = output == outputs_.count;
                const Row own = is_number ? numbers_[index] : express(robot, genome, index * outputs_.count + output);
                if (is_switched) {
                    results[output] = processor_.emit(robot, Opcode::choose, {is_on, own, results[output]});
                } else if (index + 1 < modules_ && !is_number) {
                    results[output] = processor_.emit(robot, Opcode::add, {own, results[output]});
                } else {
                    results[output] = own;
                }
            }
        }
        for (std::size_t target = 0; target < results.size(); ++target) {
            processor_.assign(robot, target, results[target]);
        }
    }

    Rows inputs_;
    Rows outputs_;
    std::size_t modules_;
    std::size_t switches_;
    Chromosome chromosome_;
    Rows numbers_;  ///< 0, 1, 2 and so on, for the signal.
    Processor processor_;
};

}  // namespace

BROOD_REGISTER(Gep, "gep",
               "Gene expression programming: a formula for each output, and genes that switch between them.",
               Processor::instructions, Processor::constants, Gep::modules, Gep::regulatory, Chromosome::head,
               Chromosome::point_mutations, Chromosome::transposition, Gep::module);

}  // namespace brood
