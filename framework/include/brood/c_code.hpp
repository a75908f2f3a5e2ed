#pragma once

#include <brood/batch.hpp>

#include <fmt/core.h>

#include <concepts>
#include <string>
#include <string_view>
#include <vector>

namespace brood {

/// One robot's step in C99, for `brood export --format c`. A row becomes a variable, which starts as it is after
/// `reset`. The code may use <math.h>, and `step`, which counts from 1.
class CCode {
public:
    explicit CCode(Column robot) : robot_(robot) {}

    /// For the genes, which can go into the code as numbers.
    [[nodiscard]] Column robot() const { return robot_; }

    /// Fills each `{}` with a row, a number or text. Rows give a list. Write a brace of C twice.
    template <class... Parts>
    std::string text(std::string_view pattern, const Parts&... parts) {
        return fmt::format(fmt::runtime(pattern), spell(parts)...);
    }

    /// Adds such text as lines of the step.
    template <class... Parts>
    void add(std::string_view pattern, const Parts&... parts) {
        statements_ += text(pattern, parts...) + '\n';
    }

    void copy(Rows from, Rows to);

    /// Adds a function above the step, unless it is there already.
    void define(std::string_view function);

    /// The sum of some rows, each times the number that is in a row of `weights` now.
    std::string product(Rows weights, const std::vector<Row>& inputs);

    /// As `Random(robot.seed(stream)).uniform()`.
    std::string uniform(Seed stream);

    /// As `math::draw_uniform` fills the row of that index.
    std::string noise(Seed stream, std::size_t index);

    // The framework makes the file from these.

    [[nodiscard]] const std::vector<Row>& variables() const { return variables_; }
    [[nodiscard]] const std::vector<std::string>& functions() const { return functions_; }
    std::string take_statements();

private:
    std::string spell(Row row);
    std::string spell(Rows rows);
    static std::string spell(double number);
    static std::string spell(const std::vector<double>& numbers);
    static std::string spell(std::string_view words) { return std::string(words); }
    static std::string spell(std::integral auto number) { return std::to_string(number); }

    std::string seed_of_step(Seed stream);

    Column robot_;
    std::vector<Row> variables_;
    std::vector<std::size_t> places_;  ///< For each row, its place among the variables, from 1.
    std::vector<std::string> functions_;
    std::string statements_;
};

}  // namespace brood
