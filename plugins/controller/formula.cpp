#include <brood/c_code.hpp>
#include <brood/controller.hpp>
#include <brood/expression.hpp>

#include <fmt/core.h>

namespace brood {
namespace {

class Formula final : public Controller {
public:
    static constexpr Texts outputs{
        .name = "outputs", .help = "Expressions of any signals, which give a number for each output. Unset: all 0."};

    explicit Formula(Setup& setup) : outputs_(setup.outputs()) {
        setup.suggest(outputs, std::vector<std::string>(outputs_.count, "0"));
        for (const std::string& text : setup[outputs]) {
            const Origin origin = setup.origin(outputs, expressions_.size());
            std::ranges::copy(expressions_.emplace_back(setup, text, origin).results(), std::back_inserter(results_));
        }
        if (results_.size() != outputs_.count) {
            throw InputError(fmt::format("these give {} numbers for {} outputs", results_.size(), outputs_.count),
                             setup.origin(outputs));
        }
    }

    void step(Batch& batch) const override {
        for (const Expression& expression : expressions_) {
            expression.evaluate(batch);
        }
        for (std::size_t index = 0; index < results_.size(); ++index) {
            batch.copy({results_[index].index, 1}, {outputs_[index].index, 1});
        }
    }

    void step_in_c(CCode& code) const override {
        for (const Expression& expression : expressions_) {
            expression.evaluate_in_c(code);
        }
        for (std::size_t index = 0; index < results_.size(); ++index) {
            code.add("{} = {};", outputs_[index], results_[index]);
        }
    }

private:
    Rows outputs_;
    std::vector<Expression> expressions_;
    std::vector<Row> results_;
};

}  // namespace

BROOD_REGISTER(Formula, "formula", "Hand-written expressions, for a baseline, an opponent or a part of a hierarchy.",
               Formula::outputs);

}  // namespace brood
