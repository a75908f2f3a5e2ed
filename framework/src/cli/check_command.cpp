#include "cli/commands.hpp"
#include "config/toml.hpp"
#include "conformance/conformance.hpp"
#include "report/svg.hpp"
#include "run/config.hpp"
#include "study/study.hpp"
#include "system/text.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

namespace brood {
namespace {

std::string numbered(const std::vector<std::string>& names, std::size_t first = 0) {
    TextTable rows;
    for (std::string name : names) {
        std::ranges::replace_if(name, [](unsigned char letter) { return letter < ' '; }, ' ');
        rows.push_back({std::to_string(first + rows.size()), name});
    }
    return names.empty() ? "#   none\n" : aligned(rows, "#   ");
}

std::string wiring(const Team& team) {
    const std::vector<std::string>& inputs = team.wiring.input_names;
    const std::vector<std::string>& outputs = team.wiring.output_names;
    TextTable genes;
    for (const GeneBlock& block : team.genes) {
        genes.push_back({block.name, std::to_string(block.rows.count)});
    }
    std::string text = fmt::format(
        "\n# Wiring{}: {} inputs -> controller with {} -> {} outputs\n", team.name.empty() ? "" : " of " + team.name,
        inputs.size(), team.has_structure ? "an evolving structure" : fmt::format("{} genes", team.gene_count),
        outputs.size());
    text += "#\n# Inputs\n" + numbered(inputs);
    text += "#\n# Outputs\n" + numbered(outputs);
    return text + (genes.empty() || team.has_structure
                       ? ""
                       : "#\n# Genes, in the order of the genome\n" + aligned(genes, "#   "));
}

/// As comments, so that the output is still a config.
std::string wiring(const Experiment& experiment) {
    std::string text;
    for (const Team& team : experiment.teams) {
        text += wiring(team);
    }
    TextTable signals;
    for (const NamedSignal& signal : experiment.blueprint.signals) {
        const std::string name = signal.is_vector ? fmt::format("{}[{}]", signal.name, signal.rows.count) : signal.name;
        signals.push_back({name, std::string(signal.declared.unit), std::string(signal.declared.help)});
    }
    return text + "#\n# Signals for inputs, fitness and measures\n" + aligned(signals, "#   ");
}

/// Prints a line for each check, and returns whether all passed.
bool report_conformance(const Config& config, const Registry& registry, std::ostream& out) {
    bool passed = true;
    for (const Verdict& verdict : check_conformance(config, registry)) {
        out << (verdict.failure ? fmt::format("  FAIL  {}: {}\n", verdict.check, *verdict.failure)
                                : fmt::format("  ok    {}\n", verdict.check));
        passed = passed && !verdict.failure;
    }
    return passed;
}

void check_plugins(const Options& options, const Registry& registry, const Console& console) {
    std::vector<std::string> failed;
    for (const Entry& entry : registry.entries()) {
        if (entry.plugin.empty()) {
            continue;
        }
        *console.out << entry.title() << '\n';
        std::optional<Config> config = config_to_try(entry, registry);
        if (!config) {
            *console.out << "  not tested: give a CONFIG that uses it\n";
            continue;
        }
        // A feature sees only those before it.
        std::ranges::copy(options.overrides, std::back_inserter(config->overrides));
        std::ranges::stable_partition(config->overrides, [&](const std::string& assignment) {
            return lies_within(key_of(assignment), "arena.features") &&
                   std::ranges::count(options.overrides, assignment) > 0;
        });
        try {
            if (!report_conformance(*config, registry, *console.out)) {
                failed.push_back(entry.title());
            }
        } catch (const InputError& error) {
            throw error.with_note(
                "It cannot be tested with the defaults. Give a CONFIG that uses it, or --set what it needs.");
        }
    }
    if (!failed.empty()) {
        throw std::runtime_error(fmt::format("conformance failed for {}", fmt::join(failed, " and ")));
    }
}

void check_study(Study study, const Options& options, std::ostream& out) {
    refuse_overridden(options.overrides, study.factors());
    study.validate();
    std::vector<std::string> titles;
    for (std::size_t setting = 0; setting < study.settings(); ++setting) {
        titles.push_back(study.title(setting));
    }
    const Experiment first(study.config(0), study.registry());
    if (options.svg) {
        write_start_svg(*options.svg, first);
    }
    out << study.text()
        << fmt::format("\n# {} settings x {} seeds = {} runs\n", study.settings(), study.seeds(), study.runs());
    out << numbered(titles, 1) << "#\n# In the first setting:" << wiring(first);
}

}  // namespace

void check_command(const Options& options, const Registry& registry, const Console& console) {
    if (options.subject.empty()) {
        if (std::ranges::all_of(registry.entries(), &std::string::empty, &Entry::plugin)) {
            throw InputError("there is nothing to check", {}, "give a CONFIG, or --plugin PATH");
        }
        check_plugins(options, registry, console);
        return;
    }
    const Config config{.source = find_config(options.subject), .overrides = options.overrides};
    Value resolved_config = load_config(config.source, config.overrides, registry);
    if (is_study(resolved_config)) {
        check_study(Study(std::move(resolved_config), registry), options, *console.out);
        return;
    }
    const Experiment experiment(std::move(resolved_config), registry);
    if (options.svg) {
        write_start_svg(*options.svg, experiment);
    }
    *console.out << to_toml(experiment.config) << wiring(experiment);
    if (!experiment.plugins.empty()) {
        const std::string plugins = fmt::format("{}", fmt::join(experiment.plugins, " and "));
        *console.log << fmt::format("this config with {}\n", plugins);
        if (!report_conformance(config, registry, *console.log)) {
            throw std::runtime_error("conformance failed for " + plugins);
        }
    }
}

}  // namespace brood
