#include "cli/commands.hpp"
#include "cli/subject.hpp"
#include "export/export.hpp"
#include "report/recording.hpp"

#include <brood/names.hpp>

#include <fmt/core.h>

#include <map>
#include <ostream>

namespace brood {

void export_command(const Options& options, const Registry& registry, const Console& console) {
    const Experiment experiment(load_to_score(options, registry), registry);
    const Lineup lineup = lineup_to_score(experiment, options.subject);
    const std::string format = canonical(options.format);
    const std::map<std::string, decltype(&c_file)> writers{
        {"c", c_file}, {"json", controller_json}, {"dot", controller_dot}};
    const std::string text = writers.contains(format) ? writers.at(format)(experiment, lineup, options.robot)
                                                      : listing_of(experiment, lineup, format);
    if (text.empty()) {
        throw InputError(fmt::format("this champion has no form as '{}'", options.format), {},
                         "controllers have c and json; ann, neat and fsm have dot; machines, programs and Boolean "
                         "networks have text; evolved bodies have svg");
    }
    *console.out << text;
}

}  // namespace brood
