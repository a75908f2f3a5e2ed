#include "program_code.hpp"

#include <brood/names.hpp>

#include <fmt/core.h>

#include <charconv>
#include <cmath>
#include <functional>
#include <utility>

namespace brood {
namespace {

/// Goes backwards, and notes which lines write a register that is needed after them. Afterwards `needed` has the
/// registers that those lines need at the start.
void mark_effective(std::span<const Line> lines, std::vector<bool>& needed, std::vector<bool>& effective) {
    for (std::size_t index = lines.size(); index-- > 0;) {
        const Line& line = lines[index];
        effective[index] = line.is_guard() ? index + 1 < lines.size() && effective[index + 1] : needed[line.target];
        if (!effective[index]) {
            continue;
        }
        if (!line.is_guard() && (index == 0 || !lines[index - 1].is_guard())) {
            needed[line.target] = false;
        }
        for (const Line::Operand& operand : std::span(line.operands).first(line.arity())) {
            if (operand.variable && *operand.variable < needed.size()) {
                needed[*operand.variable] = true;
            }
        }
    }
}

class Reader {
public:
    Reader(std::string_view text, const Language& language, const Origin& origin)
        : text_(text), language_(&language), origin_(&origin) {}

    std::vector<Line> read() {
        std::vector<Line> lines;
        while (skip_to_line()) {
            if (lines.size() == language_->most_lines) {
                refuse(fmt::format("the program has more than {} lines", lines.size()), "raise controller.most_lines");
            }
            lines.push_back(accept("if") ? guard() : assignment());
            if (!lines.back().is_guard() && !peek().empty() && !accept("\n") && !accept(";")) {
                refuse("a line has one operation at most", "keep a part of it in a register, such as r0");
            }
        }
        if (lines.empty() || lines.back().is_guard()) {
            refuse(lines.empty() ? "the program has no lines" : "this if has no line to guard");
        }
        return lines;
    }

private:
    bool skip_to_line() {
        while (accept("\n") || accept(";")) {
        }
        return !peek().empty();
    }

    /// A name, a number with no sign, or one other character.
    std::string_view peek() {
        const auto is_blank = [](char letter) { return letter == ' ' || letter == '\t' || letter == '\r'; };
        while (place_ < text_.size() && (is_blank(text_[place_]) || text_[place_] == '#')) {
            place_ = text_[place_] == '#' ? std::min(text_.find('\n', place_), text_.size()) : place_ + 1;
        }
        const std::string_view rest = text_.substr(place_);
        const auto is_word = [](unsigned char letter) { return std::isalnum(letter) != 0 || letter == '_'; };
        const auto word = static_cast<std::size_t>(std::ranges::find_if_not(rest, is_word) - rest.begin());
        return rest.substr(0, std::max<std::size_t>(word, 1));
    }

    bool accept(std::string_view word) {
        const bool is_next =
            !word.empty() &&
            (word.size() == 1 && std::isalpha(word[0]) == 0 ? peek() == word : same_name(peek(), word));
        place_ += is_next ? word.size() : 0;
        return is_next;
    }

    void expect(std::string_view word) {
        if (!accept(word)) {
            refuse(fmt::format("'{}' is missing here", word));
        }
    }

    std::size_t variable(std::size_t count) {
        const std::span<const std::string> names = std::span(language_->variables).first(count);
        for (std::size_t index = 0; index < count; ++index) {
            if (accept(names[index])) {
                return index;
            }
        }
        refuse(count == language_->registers ? "a line must start with an output or a register"
                                             : "a number, an input or a register must stand here",
               did_you_mean(peek(), names));
    }

    Line::Operand operand() {
        if (const std::string_view next = peek();
            next.empty() || std::isalpha(static_cast<unsigned char>(next[0])) != 0) {
            return {.variable = variable(language_->variables.size())};
        }
        double number = NAN;
        const char* end = std::from_chars(&text_[place_], std::to_address(text_.end()), number).ptr;
        if (!language_->constants.holds(number)) {
            refuse(fmt::format("a name, or a number from {} to {}, must stand here", language_->constants.low,
                               language_->constants.high),
                   std::isnan(number) ? "a line has one operation at most" : "widen controller.constants");
        }
        place_ = static_cast<std::size_t>(end - text_.data());
        return {.constant = static_cast<float>(number)};
    }

    Line allowed(Line line) {
        if (std::ranges::count(language_->opcodes, line.opcode) == 0) {
            refuse(fmt::format("this line needs '{}' among controller.instructions", spelling_of(line.opcode).name));
        }
        return line;
    }

    /// `a > b` is `b < a`.
    void comparison(Line& line) {
        const bool is_greater = accept(">");
        if (!is_greater) {
            expect("<");
        }
        line.operands[1] = operand();
        if (is_greater) {
            std::swap(line.operands[0], line.operands[1]);
        }
    }

    Line guard() {
        Line line{.opcode = Opcode::choose, .operands = {operand()}};
        comparison(line);
        accept(":");
        return allowed(line);
    }

    Line assignment() {
        Line line{.target = variable(language_->registers)};
        expect("=");
        for (const Opcode opcode : {Opcode::min, Opcode::max, Opcode::abs, Opcode::sin, Opcode::cos, Opcode::tanh}) {
            if (accept(spelling_of(opcode).name)) {
                line.opcode = opcode;
                arguments(line);
                return allowed(line);
            }
        }
        line.operands[0] = operand();
        if (peek() == "<" || peek() == ">") {
            line.opcode = Opcode::less;
            comparison(line);
        }
        for (const Opcode opcode : {Opcode::add, Opcode::sub, Opcode::mul, Opcode::div}) {
            if (line.opcode == Opcode::copy && accept(spelling_of(opcode).infix)) {
                line.opcode = opcode;
                line.operands[1] = operand();
            }
        }
        return allowed(line);
    }

    void arguments(Line& line) {
        for (std::size_t index = 0; index < line.arity(); ++index) {
            expect(index == 0 ? "(" : ",");
            line.operands.at(index) = operand();
        }
        expect(")");
    }

    [[noreturn]] void refuse(const std::string& cause, std::string_view hint = {}) {
        const std::size_t length = peek().size();
        const std::string_view before = text_.substr(0, place_);
        throw InputError(fmt::format("in line {} of the program: {}", 1 + std::ranges::count(before, '\n'), cause),
                         origin_->within(text_, place_, length), hint);
    }

    std::string_view text_;
    const Language* language_;
    const Origin* origin_;
    std::size_t place_ = 0;
};

/// Returns whether all its operands are now numbers.
bool put_in_known_values(Line& line, std::span<const std::optional<float>> known, const Language& language) {
    bool is_constant = true;
    for (Line::Operand& operand : std::span(line.operands).first(line.arity())) {
        if (const std::optional<float> value = operand.variable ? known[*operand.variable] : std::nullopt;
            value && language.constants.holds(*value)) {
            operand = {.constant = *value};
        }
        is_constant = is_constant && !operand.variable;
    }
    return is_constant;
}

}  // namespace

std::vector<Line> folded(std::span<const Line> lines, const Language& language) {
    const bool can_copy = std::ranges::count(language.opcodes, Opcode::copy) > 0;
    std::vector<std::optional<float>> known(language.variables.size());
    std::fill_n(known.begin(), language.remembers ? 0 : language.registers, 0.0F);
    std::vector<Line> kept;
    bool is_skipped = false;
    for (Line line : lines) {
        const bool is_constant = put_in_known_values(line, known, language);
        const Opcode opcode = line.is_guard() ? Opcode::less : line.opcode;
        const float value = is_constant ? result_of(opcode, {line.operands[0].constant, line.operands[1].constant}) : 0;
        if (line.is_guard() && is_constant) {
            is_skipped = is_skipped || value == 0;
        } else if (line.is_guard()) {
            kept.push_back(line);
        } else if (std::exchange(is_skipped, false)) {
            kept.erase(std::find_if_not(kept.rbegin(), kept.rend(), std::mem_fn(&Line::is_guard)).base(), kept.end());
        } else {
            const bool is_sure = is_constant && (kept.empty() || !kept.back().is_guard());
            known[line.target] = is_sure ? std::optional(value) : std::nullopt;
            const bool is_shortened = is_constant && can_copy && language.constants.holds(value);
            kept.push_back(is_shortened ? Line{Opcode::copy, line.target, {Line::Operand{.constant = value}}} : line);
        }
    }
    return kept;
}

std::vector<Line> effective_lines(std::span<const Line> lines, const Language& language) {
    std::vector<bool> at_end(language.registers);
    std::fill_n(at_end.begin(), language.outputs, true);
    std::vector<bool> effective(lines.size());
    // What a step needs at its start, the step before must provide at its end.
    for (bool needs_more = true; needs_more;) {
        std::vector<bool> needed = at_end;
        mark_effective(lines, needed, effective);
        needs_more = false;
        for (std::size_t index = 0; index < needed.size() && language.remembers; ++index) {
            needs_more = needs_more || (needed[index] && !at_end[index]);
            at_end[index] = at_end[index] || needed[index];
        }
    }
    std::vector<Line> kept;
    for (std::size_t index = 0; index < lines.size(); ++index) {
        if (effective[index]) {
            kept.push_back(lines[index]);
        }
    }
    return kept;
}

std::string program_text(std::span<const Line> lines, const Language& language) {
    std::string text;
    for (const Line& line : lines) {
        std::vector<std::string> operands;
        for (const auto& [variable, constant] : line.operands) {
            operands.push_back(variable ? language.variables[*variable] : fmt::format("{}", constant));
        }
        text += line.is_guard()
                    ? fmt::format("if {}: ", formula(Opcode::less, operands))
                    : fmt::format("{} = {}\n", language.variables[line.target], formula(line.opcode, operands));
    }
    return text;
}

std::vector<Line> read_program(const std::string& text, const Language& language, const Origin& origin) {
    return Reader(text, language, origin).read();
}

}  // namespace brood
