#include "support/simulation.hpp"

#include "run/config.hpp"
#include "system/instruction_sets.hpp"

#include <numeric>

namespace brood::test {

const char* const quiet_robot = R"(
[task]
steps = 1
[arena]
size = [2, 2]
[robot]
start = [1, 1]
start_heading_deg = 0
motor_lag = 0
wheel_noise = 0
sensor_noise = 0
[controller]
type = "constant"
)";

std::string fixture(const std::string& name) {
    return std::filesystem::canonical(BROOD_FIXTURES "/lib" + name + ".so");
}

const Registry& registry() {
    static const Registry components = [] {
        Registry all = built_in_components();
        all.load(BROOD_EXAMPLES);
        all.load(fixture("probe"));
        return all;
    }();
    return components;
}

std::unique_ptr<Experiment> build(const std::string& toml, const Words& overrides) {
    return std::make_unique<Experiment>(load_config({.name = "test.toml", .text = toml}, overrides, registry()),
                                        registry());
}

std::string refusal(const std::string& toml, const Words& overrides) {
    try {
        build(toml, overrides);
    } catch (const InputError& error) {
        return error.what();
    }
    return "";
}

Recording::Recording(const std::string& toml, const Words& overrides, const Genome& genome, std::size_t trials) {
    const std::unique_ptr<Experiment> experiment = build(toml, overrides);
    robots_ = experiment->blueprint.robots;
    Evaluator evaluator(*experiment, {.threads = 1});
    evaluator.watch([&](const Batch& batch) {
        for (const NamedSignal& signal : experiment->blueprint.signals) {
            for (std::size_t offset = 0; offset < signal.rows.count; ++offset) {
                const float* row = batch[signal.rows[offset]];
                std::vector<double>& column = columns_[signal.row_name(offset)];
                column.insert(column.end(), row, row + robots_);
            }
        }
    });
    Random random{Seed{experiment->seed}};
    Lineup lineup = experiment->draw(random);
    lineup.resize(experiment->teams.size());
    lineup.front() = genome.genes.empty() ? lineup.front() : genome;
    assessment_ = assess(*experiment, evaluator, lineup, trials);
}

double Recording::at(const std::string& signal, std::size_t step, std::size_t robot) const {
    return all(signal).at(step * robots_ + robot);
}

double Recording::last(const std::string& signal, std::size_t robot) const {
    return at(signal, steps() - 1, robot);
}

void on_every_instruction_set(const std::function<void()>& check) {
    for (const std::string& name : instruction_sets()) {
        CAPTURE(name);
        use_instruction_set(name);
        check();
    }
    use_instruction_set(instruction_sets().front());
}

void check_mentions(const std::string& message, const Words& parts) {
    for (const std::string& part : parts) {
        CAPTURE(message);
        CAPTURE(part);
        CHECK(message.find(part) != std::string::npos);
    }
}

double mean_of(const std::vector<double>& values) {
    return std::accumulate(values.begin(), values.end(), 0.0) / static_cast<double>(values.size());
}

namespace {

double covariance_of(const std::vector<double>& first, const std::vector<double>& second) {
    const double products = std::inner_product(first.begin(), first.end(), second.begin(), 0.0);
    return products / static_cast<double>(first.size()) - mean_of(first) * mean_of(second);
}

}  // namespace

double deviation_of(const std::vector<double>& values) {
    return std::sqrt(covariance_of(values, values));
}

double correlation_of(const std::vector<double>& first, const std::vector<double>& second) {
    return covariance_of(first, second) / (deviation_of(first) * deviation_of(second));
}

}  // namespace brood::test
