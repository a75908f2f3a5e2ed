#include <brood/data_table.hpp>
#include <brood/fitness.hpp>
#include <brood/task.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>

namespace brood {
namespace {

/// The rows of a file are the steps of one episode.
class TrainingData final : public Task {
public:
    static constexpr Text file{
        .name = "file", .fallback = "avoider.csv", .help = "A CSV file with a header, such as a trace."};
    static constexpr Texts inputs{
        .name = "inputs",
        .help = "Its columns to feed in. A name can stand for NAME_0, NAME_1 and so on. Unset: proximity."};
    static constexpr Texts targets{.name = "targets",
                                   .help = "Those that the outputs should match, from -1 to 1. Unset: motor."};
    static constexpr Signal input{.name = "input", .role = Signal::Role::sense, .help = "Of this case."};
    static constexpr Signal output{.name = "output", .role = Signal::Role::action, .help = "The controller's answer."};
    static constexpr Signal error{.name = "error", .help = "Each output less its target."};

    explicit TrainingData(Setup& setup) {
        const DataTable table(TextFile(setup, file));
        const std::vector<std::size_t> sources = columns_of(setup, inputs, "proximity", table);
        const std::vector<std::size_t> goals = columns_of(setup, targets, "motor", table);
        inputs_ = setup.provide(input, sources.size());
        outputs_ = setup.provide(output, goals.size());
        errors_ = setup.provide(error, goals.size());
        for (const auto& [question, answer] : cases_in(table)) {
            for (const std::size_t column : sources) {
                values_.push_back(static_cast<float>(table.number(question, column)));
            }
            for (const std::size_t column : goals) {
                if (std::abs(values_.emplace_back(static_cast<float>(table.number(answer, column)))) > 1) {
                    table.refuse(answer, fmt::format("the target '{}' is {}, and outputs are from -1 to 1",
                                                     table.names()[column], values_.back()));
                }
            }
        }
        if (values_.empty()) {
            table.refuse(0, "a trace needs two steps of its first robot");
        }
        setup.offer(usual_fitness_);
    }

    [[nodiscard]] std::size_t steps() const override { return values_.size() / width(); }

    void reset(Batch& batch) const override { ask(batch); }

    void step(Batch& batch) const override {
        const float* wanted = &values_[(batch.step() - 1) % steps() * width() + inputs_.count];
        for (std::size_t index = 0; index < outputs_.count; ++index) {
            const float* given = batch[outputs_[index]];
            std::transform(given, given + batch.width(), batch[errors_[index]],
                           [goal = wanted[index]](float value) { return value - goal; });
        }
        ask(batch);
    }

private:
    static std::vector<std::size_t> columns_of(Setup& setup, const Texts& key, const std::string& usual,
                                               const DataTable& table) {
        setup.suggest(key, {usual});
        std::vector<std::size_t> all;
        for (const std::string& name : setup[key]) {
            std::ranges::copy(table.columns(name), std::back_inserter(all));
        }
        if (all.empty()) {
            throw InputError(fmt::format("task.{} must name a column", key.name), setup.origin(key));
        }
        return all;
    }

    /// The row of each case's inputs, and that of its targets. A row of a trace has what a robot did and what it sensed
    /// afterwards, so there the answer is in the robot's next row.
    static std::vector<std::pair<std::size_t, std::size_t>> cases_in(const DataTable& table) {
        const bool is_trace = std::ranges::all_of(std::array{"trial", "step", "robot"}, [&](const char* name) {
            return std::ranges::count(table.names(), name) > 0;
        });
        std::vector<std::pair<std::size_t, std::size_t>> cases;
        if (!is_trace) {
            for (std::size_t row = 0; row < table.size(); ++row) {
                cases.emplace_back(row, row);
            }
            return cases;
        }
        const std::size_t step_column = table.columns("step").front();
        const std::size_t robot_column = table.columns("robot").front();
        std::optional<std::size_t> before;
        for (std::size_t row = 0; row < table.size(); ++row) {
            if (table.number(row, robot_column) == 0) {
                if (before && table.number(*before, step_column) + 1 == table.number(row, step_column)) {
                    cases.emplace_back(*before, row);
                }
                before = row;
            }
        }
        return cases;
    }

    [[nodiscard]] std::size_t width() const { return inputs_.count + outputs_.count; }

    void ask(Batch& batch) const {
        for (std::size_t index = 0; index < inputs_.count; ++index) {
            std::fill_n(batch[inputs_[index]], batch.width(), values_[batch.step() % steps() * width() + index]);
        }
    }

    Rows inputs_;
    Rows outputs_;
    Rows errors_;
    std::vector<float> values_;  ///< Case by case: its inputs, then its targets.
    UsualFitness usual_fitness_{.step = "-mean(error^2)"};
};

}  // namespace

BROOD_REGISTER(TrainingData, "training_data",
               "Match the targets in a CSV file. The fitness is minus the mean squared error.", TrainingData::file,
               TrainingData::inputs, TrainingData::targets, TrainingData::input, TrainingData::output,
               TrainingData::error);

}  // namespace brood
