#include "report/sections.hpp"

#include "run/config.hpp"
#include "run/folder.hpp"
#include "system/text.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace brood {

namespace fs = std::filesystem;

std::string name_of(const fs::path& folder) {
    const fs::path whole = fs::weakly_canonical(fs::absolute(folder));
    return (whole.has_filename() ? whole : whole.parent_path()).filename().string();
}

std::size_t steps_to_show(const Experiment& experiment) {
    const std::size_t affordable = std::max<std::size_t>(robot_steps_of_one_clip / experiment.blueprint.robots, 2);
    return std::min({experiment.length.steps, most_steps, affordable});
}

void add_clip(PageData& page, const Experiment& experiment, const Candidate& candidate, std::size_t values,
              bool is_first) {
    const Seed trial = experiment.trials_for("test", 0, 1).front();
    const Replay replay = record(experiment, candidate.lineup, trial, {steps_to_show(experiment), values});
    if (is_first || replay.has_wider_view || experiment.parameters.rebuild_by_genes()) {
        page.add_stage(replay.drawing, experiment.lead().wiring);
    }
    page.add_clip(candidate.label, replay.clip);
}

void set_recipe(PageData& page, const Source& config, const Value& parsed) {
    std::string command = fmt::format("brood run {}", files::config);
    const Value* plugins = parsed.find(keys::plugins.name);
    for (const Value& plugin : plugins != nullptr ? plugins->items : std::vector<Value>{}) {
        command += " --plugin " + quoted_for_shell(plugin.text);
    }
    page.set_recipe(command, config.text);
}

}  // namespace brood
