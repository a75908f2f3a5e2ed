#include "cli/commands.hpp"
#include "report/recording.hpp"

#include <brood/names.hpp>

#include <fmt/core.h>

namespace brood {

void export_command(const Options& options, const Registry& registry, const Console& console) {
    if (!same_name(options.format, "text")) {
        throw InputError(fmt::format("there is no format '{}'", options.format), {}, "there is only text");
    }
    const Experiment experiment(load_one_run(options, registry), registry);
    const std::string text = listing_of(experiment, genome_to_score(experiment, options.subject));
    if (text.empty()) {
        throw InputError(fmt::format("{} has no form as text", experiment.controller->entry().title()), {},
                         "its genes are in champion.json, and the report draws it");
    }
    *console.out << text;
}

}  // namespace brood
