#include "instructions.hpp"

#include <brood/names.hpp>

#include <fmt/format.h>
#include <fmt/ranges.h>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "plugins/controller/instructions.cpp"
#include <hwy/foreach_target.h>

#include <brood/simd/math.hpp>

HWY_BEFORE_NAMESPACE();
namespace brood::HWY_NAMESPACE {
namespace {

constexpr float largest = Processor::largest;
constexpr float smallest = Processor::smallest;

HWY_INLINE Floats calculate(Opcode opcode, Floats a, Floats b, Floats c) {
    switch (opcode) {
        case Opcode::add:
            return a + b;
        case Opcode::sub:
            return a - b;
        case Opcode::mul:
            return a * b;
        case Opcode::div:
            return choose(hn::Abs(b) > smallest, a / b, splat(1));
        case Opcode::min:
            return choose(a < b, a, b);
        case Opcode::max:
            return choose(a > b, a, b);
        case Opcode::less:
            return one_if(a < b);
        case Opcode::choose:
            return choose(a > 0.0F, b, c);
        case Opcode::abs:
            return hn::Abs(a);
        case Opcode::sin:
            return unit_vector(a).y;
        case Opcode::cos:
            return unit_vector(a).x;
        case Opcode::tanh:
            return tanh(a);
        case Opcode::copy:
            break;
    }
    return a;
}

HWY_INLINE Floats bounded(Floats value) {
    return choose(hn::Abs(value) < smallest, splat(0), clamp_any(value, -largest, largest));
}

float calculate_one(Opcode opcode, const std::array<float, 3>& operands) {
    return hn::GetLane(bounded(calculate(opcode, splat(operands[0]), splat(operands[1]), splat(operands[2]))));
}

HWY_INLINE Floats operand(const Batch& batch, Row address, std::size_t column) {
    return load_from(batch, load(batch[address] + column), column);
}

/// Neighbouring robots have different instructions. So every operation is done for all, and each keeps its own.
HWY_INLINE Floats execute_line(const Processor::Layout& layout, const Batch& batch, Rows line, std::size_t column) {
    const Floats wanted = load(batch[line[0]] + column);
    const Floats a = operand(batch, line[1], column);
    const Floats b = operand(batch, line[2], column);
    const Floats c = any(wanted == static_cast<float>(Opcode::choose)) ? operand(batch, line[3], column) : a;
    Floats value = a;
    const auto consider = [&](Opcode opcode) HWY_ATTR {
        value = choose(wanted == static_cast<float>(opcode), calculate(opcode, a, b, c), value);
    };
    // The cheap ones cost less than asking whether they are needed.
    consider(Opcode::add);
    consider(Opcode::sub);
    consider(Opcode::mul);
    consider(Opcode::div);
    consider(Opcode::min);
    consider(Opcode::max);
    consider(Opcode::less);
    consider(Opcode::choose);
    consider(Opcode::abs);
    for (const Opcode opcode : layout.costly) {
        consider(opcode);
    }
    return bounded(value);
}

/// Each instruction waits for the one before, so going across the batch first keeps the processor busy.
void execute(const Processor::Layout& layout, Batch& batch) {
    const float* lengths = batch[layout.length];
    const auto longest = static_cast<std::size_t>(*std::max_element(lengths, lengths + batch.width()));
    for (std::size_t index = 0; index < longest; ++index) {
        for (std::size_t column = 0; column < batch.width(); column += lanes) {
            if (any(load(lengths + column) > static_cast<float>(index))) {
                store(execute_line(layout, batch, layout.code[index], column), batch[layout.values[index]] + column);
            }
        }
    }
    for (std::size_t target = 0; target < layout.targets.size(); ++target) {
        for (std::size_t column = 0; column < batch.width(); column += lanes) {
            store(operand(batch, layout.sources[target], column), batch[layout.targets[target]] + column);
        }
    }
}

}  // namespace
}  // namespace brood::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace brood {
namespace {

HWY_EXPORT(calculate_one);
HWY_EXPORT(execute);

constexpr std::array spellings{Spelling{"copy", 1},     Spelling{"add", 2, "+"},  Spelling{"sub", 2, "-"},
                               Spelling{"mul", 2, "*"}, Spelling{"div", 2, "/"},  Spelling{"min", 2},
                               Spelling{"max", 2},      Spelling{"less", 2, "<"}, Spelling{"if", 3},
                               Spelling{"abs", 1},      Spelling{"sin", 1},       Spelling{"cos", 1},
                               Spelling{"tanh", 1}};

}  // namespace

const Spelling& spelling_of(Opcode opcode) {
    return spellings.at(static_cast<std::size_t>(opcode));
}

float result_of(Opcode opcode, const std::array<float, 3>& operands) {
    return HWY_DYNAMIC_DISPATCH(calculate_one)(opcode, operands);
}

std::string formula(Opcode opcode, std::span<const std::string> operands) {
    const Spelling& spelling = spelling_of(opcode);
    if (!spelling.infix.empty()) {
        return fmt::format("{} {} {}", operands[0], spelling.infix, operands[1]);
    }
    return opcode == Opcode::copy
               ? operands[0]
               : fmt::format("{}({})", spelling.name, fmt::join(operands.first(spelling.arity), ", "));
}

std::vector<Opcode> Processor::read_instructions(Setup& setup, const std::vector<std::string>& usual) {
    std::vector<std::string> names;
    for (const Spelling& spelling : spellings) {
        names.emplace_back(spelling.name);
    }
    setup.suggest(instructions, usual);
    std::vector<Opcode> opcodes;
    for (const std::string& name : setup[instructions]) {
        const auto found = std::ranges::find(names, canonical(name));
        if (found == names.end()) {
            throw InputError(fmt::format("there is no instruction '{}'", name),
                             setup.origin(instructions, opcodes.size()), did_you_mean(name, names));
        }
        opcodes.push_back(static_cast<Opcode>(found - names.begin()));
    }
    if (opcodes.empty()) {
        throw InputError("there must be at least one instruction", setup.origin(instructions));
    }
    return opcodes;
}

Slot Processor::read_constants(const Settings& settings) {
    const Range range = read_range(settings, constants);
    return {range.low, range.high};
}

Processor::Processor(Setup& setup, std::span<const Opcode> opcodes, std::size_t longest, std::vector<Row> targets)
    : layout_{.length = setup.state(),
              .code = {setup.state(4 * longest), longest, 4},
              .values = setup.state(longest),
              .sources = setup.state(targets.size()),
              .targets = std::move(targets),
              .costly = {}} {
    for (const Opcode opcode : {Opcode::sin, Opcode::cos, Opcode::tanh}) {
        if (std::ranges::count(opcodes, opcode) > 0) {
            layout_.costly.push_back(opcode);
        }
    }
    if (setup.outputs().count == 0) {
        throw InputError("a program needs a task that takes outputs", setup.origin());
    }
}

Row Processor::emit(Column robot, Opcode opcode, std::array<Row, 3> operands) const {
    const auto index = static_cast<std::size_t>(robot[layout_.length]++);
    robot[layout_.code[index][0]] = static_cast<float>(opcode);
    for (std::size_t operand = 0; operand < operands.size(); ++operand) {
        robot[layout_.code[index][1 + operand]] = static_cast<float>(operands.at(operand).index);
    }
    return layout_.values[index];
}

void Processor::assign(Column robot, std::size_t target, Row value) const {
    robot[layout_.sources[target]] = static_cast<float>(value.index);
}

void Processor::run_in_c(CCode& code) const {
    constexpr std::array<std::string_view, spellings.size()> patterns{"{0}",
                                                                      "{0} + {1}",
                                                                      "{0} - {1}",
                                                                      "{0} * {1}",
                                                                      "fabsf({1}) > {3} ? {0} / {1} : 1",
                                                                      "fminf({0}, {1})",
                                                                      "fmaxf({0}, {1})",
                                                                      "{0} < {1}",
                                                                      "{0} > 0 ? {1} : {2}",
                                                                      "fabsf({0})",
                                                                      "sinf({0})",
                                                                      "cosf({0})",
                                                                      "tanhf({0})"};
    const auto number_in = [&](Row row) { return static_cast<std::size_t>(code.robot()[row]); };
    for (std::size_t index = 0; index < number_in(layout_.length); ++index) {
        const Rows line = layout_.code[index];
        code.define(code.text(
            "static float bounded(float value) {{\nreturn fabsf(value) < {0} ? 0 : fminf(fmaxf(value, -{1}), {1});\n}}",
            smallest, largest));
        code.add("{} = bounded({});", layout_.values[index],
                 code.text(patterns.at(number_in(line[0])), Row{number_in(line[1])}, Row{number_in(line[2])},
                           Row{number_in(line[3])}, smallest));
    }
    for (std::size_t target = 0; target < layout_.targets.size(); ++target) {
        code.add("{} = {};", layout_.targets[target], Row{number_in(layout_.sources[target])});
    }
}

void Processor::run(Batch& batch) const {
    batch.require_short_offsets();
    HWY_DYNAMIC_DISPATCH(execute)(layout_, batch);
}

}  // namespace brood
#endif
