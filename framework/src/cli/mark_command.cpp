// Scores students' controllers on the lecturer's task.

#include "cli/commands.hpp"
#include "cli/subject.hpp"
#include "run/config.hpp"
#include "run/csv.hpp"
#include "run/evolution.hpp"
#include "run/folder.hpp"
#include "system/files.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <chrono>
#include <cmath>
#include <ostream>
#include <set>

namespace brood {
namespace {

namespace fs = std::filesystem;
using Clock = std::chrono::steady_clock;
using Cells = std::vector<std::string>;

std::set<fs::path> submissions_in(const fs::path& folder) {
    if (!fs::is_directory(folder) || is_experiment_folder(folder)) {
        throw InputError(fmt::format("'{}' is not a folder of submissions", folder.string()), {},
                         "it needs a folder for each student, with one run in it");
    }
    std::set<fs::path> paths{fs::directory_iterator(folder), fs::directory_iterator()};
    std::erase_if(paths, [](const fs::path& path) { return path.filename().string().starts_with('.'); });
    return paths;
}

/// Students hand in a run's folder, or some folder that has one inside.
fs::path run_in(const fs::path& submission) {
    if (!fs::is_directory(submission)) {
        throw InputError("it is not a folder; unpack it first");
    }
    std::vector<fs::path> runs;
    for (const fs::directory_entry& entry : fs::recursive_directory_iterator(submission)) {
        if (entry.path().filename() == files::config) {
            runs.push_back(entry.path().parent_path());
        }
    }
    if (runs.size() != 1) {
        throw InputError(fmt::format("it holds {} runs, and must hold one", runs.size()));
    }
    return runs.front();
}

class Examiner {
public:
    /// There will be no genes, which the lecturer's way of searching might refuse.
    Examiner(Options options, const Registry& registry)
        : options_(std::move(options)), registry_(&registry), own_(load_to_score(options_, registry), registry) {
        options_.overrides.insert(options_.overrides.end(), {"searcher={}", "genotype={}", "schedule={type='direct'}"});
    }

    [[nodiscard]] Cells header() const {
        Cells names{"submission", "fitness", "fitness_sd"};
        std::ranges::transform(own_.blueprint.measures, std::back_inserter(names), &Figure::name);
        names.emplace_back("error");
        return names;
    }

    [[nodiscard]] Cells mark(const fs::path& submission) const {
        Cells cells(header().size());
        cells.front() = submission.filename().string();
        try {
            std::ranges::transform(figures_of(run_in(submission)), cells.begin() + 1, csv_number);
        } catch (const std::exception& error) {
            const std::string_view message = error.what();
            cells.back() = message.substr(0, message.find('\n'));
        }
        return cells;
    }

private:
    [[nodiscard]] std::vector<double> figures_of(const fs::path& run) const {
        const Clock::time_point start = Clock::now();
        const std::string team = own_.lead().name.empty() ? "" : fmt::format("teams.{}.", own_.lead().name);
        Options options = options_;
        // As a part of another controller it is frozen, so no genotype has to hold its weights.
        options.overrides.push_back(fmt::format("{}controller={{type='modular', modules=[{{from={}}}]}}", team,
                                                nlohmann::json(run.string()).dump()));
        const Experiment experiment(load_to_score(options, *registry_), *registry_);
        require_fair_inputs(experiment);

        Evaluator evaluator(experiment, options.execution);
        evaluator.watch([&](const Batch& /*batch*/) {
            if (std::chrono::duration<double>(Clock::now() - start).count() > options.seconds) {
                throw InputError(fmt::format("it took more than {} s", options.seconds));
            }
        });
        const Assessment result =
            assess(experiment, evaluator, lineup_to_score(experiment, {}), experiment.test_trials, "marking");
        if (!std::isfinite(result.fitness)) {
            throw InputError(non_finite_cause(experiment.blueprint, result.figures));
        }
        std::vector<double> figures{result.fitness, result.deviation()};
        const auto measures =
            std::span(result.figures).subspan(experiment.blueprint.terms.size(), own_.blueprint.measures.size());
        figures.insert(figures.end(), measures.begin(), measures.end());
        return figures;
    }

    /// A controller's inputs can name any signal, such as the robot's true place.
    void require_fair_inputs(const Experiment& experiment) const {
        for (const NamedSignal& signal : experiment.blueprint.signals) {
            const auto is_read_by = [&](const Experiment& one) {
                return std::ranges::count(one.lead().reads, signal.name) > 0;
            };
            const bool is_known =
                signal.declared.role == Signal::Role::sense || signal.is_the_controllers() || signal.name == "time";
            if (is_read_by(experiment) && !is_known && !is_read_by(own_)) {
                throw InputError(fmt::format("its controller reads '{}', which the robot does not sense", signal.name));
            }
        }
    }

    Options options_;
    const Registry* registry_;
    Experiment own_;
};

}  // namespace

void mark_command(const Options& options, const Registry& registry, const Console& console) {
    const Examiner examiner(options, registry);
    const std::set<fs::path> submissions = submissions_in(options.name);
    if (options.out) {
        require_replaceable(*options.out, "submission,fitness,", "a table of marks");
    }
    std::string table = csv_line(examiner.header());
    for (const fs::path& submission : submissions) {
        table += csv_line(examiner.mark(submission));
    }
    if (options.out) {
        OutputFile file = OutputFile::replace(*options.out);
        file.write(table);
        file.flush();
    } else {
        *console.out << table;
    }
}

}  // namespace brood
