#include "cli/commands.hpp"
#include "report/recording.hpp"

#include <brood/names.hpp>

#include <fmt/core.h>

namespace brood {

void export_command(const Options& options, const Registry& registry, const Console& console) {
    const Experiment experiment(load_to_score(options, registry), registry);
    const std::string text =
        listing_of(experiment, lineup_to_score(experiment, options.subject), canonical(options.format));
    if (text.empty()) {
        throw InputError(fmt::format("this champion has no form as '{}'", options.format), {},
                         "machines, programs and Boolean networks have text, and evolved bodies svg");
    }
    *console.out << text;
}

}  // namespace brood
