#pragma once

#include "run/evaluator.hpp"

#include <brood/registry.hpp>

#include <array>
#include <cstddef>
#include <optional>
#include <ostream>
#include <string>
#include <vector>

namespace brood {

/// Results go to `out`; progress and warnings to `log`.
struct Console {
    std::ostream* out;
    std::ostream* log;
    std::optional<std::size_t> log_width{};  ///< Set if `log` is a terminal.
};

/// What the command line said. Each command reads the options that it has.
struct Options {
    std::string subject;  ///< A config, a run folder, a kind or a component.
    std::string name;
    std::optional<std::string> from;
    std::vector<std::string> plugins;
    std::vector<std::string> overrides;
    Execution execution;
    std::optional<std::string> out;
    std::optional<std::string> trace;
    std::optional<std::string> shard;
    std::vector<std::string> folders;
    std::string figure = "fitness";
    std::string format = "text";
    std::optional<double> target;
    std::optional<std::string> svg;
    std::size_t samples = 1000;
    std::size_t port = 0;
    std::size_t robot = 0;
    double seconds = 60;
    bool watch = false;
    bool quiet = false;
    bool json = false;
};

void run_command(const Options& options, const Registry& registry, const Console& console);
void resume_command(const Options& options, const Registry& registry, const Console& console);
void compare_command(const Options& options, const Registry& registry, const Console& console);
void report_command(const Options& options, const Registry& registry, const Console& console);
void watch_command(const Options& options, const Registry& registry, const Console& console);
void eval_command(const Options& options, const Registry& registry, const Console& console);
void analyse_command(const Options& options, const Registry& registry, const Console& console);
void export_command(const Options& options, const Registry& registry, const Console& console);
void mark_command(const Options& options, const Registry& registry, const Console& console);
void check_command(const Options& options, const Registry& registry, const Console& console);
void list_command(const Options& options, const Registry& registry, const Console& console);
void describe_command(const Options& options, const Registry& registry, const Console& console);
void new_command(const Options& options, const Registry& registry, const Console& console);

/// A controller may offer more.
inline constexpr std::array common_analyses{"contribution", "landscape", "tournament"};

/// The command line as data, for the manual page and for completion.
struct CommandHelp {
    struct Argument {
        std::string name;
        std::string value;  ///< What an option takes, such as DIR; empty for a flag or a positional argument.
        std::string help;

        [[nodiscard]] bool is_option() const { return name.starts_with('-'); }
    };

    std::string name;
    std::string summary;
    std::vector<Argument> arguments;
};

std::vector<CommandHelp> command_help();

void docs_command(const Options& options, const Registry& registry, const Console& console);

/// The words that could stand in place of the last of these, one on each line.
std::string completions(const std::vector<std::string>& words);

/// The built-in components, those in BROOD_PLUGIN_PATH, and those of the given plugins.
Registry load_components(const std::vector<std::string>& plugins, std::ostream& log);

/// Does what the arguments after the program's name say, and returns the exit status.
int run_program(std::vector<std::string> arguments, const Console& console);

}  // namespace brood
