#pragma once

#include <brood/batch.hpp>
#include <brood/setup.hpp>

#include <cstddef>
#include <memory>
#include <span>
#include <string_view>
#include <vector>

namespace brood {

class CCode;
struct Program;

/// Arithmetic over named signals, parsed once and evaluated for whole rows. docs/expressions.md has the language.
class Expression {
public:
    static constexpr std::size_t max_nesting = 100;
    static constexpr std::size_t max_operations = 100'000;

    /// An expression that may give a vector. Faults in `text` are reported at `origin`.
    Expression(Setup& setup, std::string_view text, const Origin& origin);

    /// The expression in a text parameter, which must give one number.
    Expression(Setup& setup, const Text& parameter);

    void evaluate(Batch& batch) const;
    void evaluate_in_c(CCode& code) const;

    /// The rows that hold the value after `evaluate`.
    [[nodiscard]] std::span<const Row> results() const;
    [[nodiscard]] Row result() const { return results().front(); }

private:
    std::shared_ptr<const Program> program_;
};

}  // namespace brood
