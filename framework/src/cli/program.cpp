#include "cli/commands.hpp"
#include "cli/subject.hpp"
#include "system/instruction_sets.hpp"
#include "system/system.hpp"

#include <brood/names.hpp>
#include <brood/version.hpp>

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <CLI/CLI.hpp>

#include <algorithm>
#include <cmath>
#include <sstream>

namespace brood {
namespace {

enum ExitStatus : std::uint8_t { done = 0, failure = 1, bad_input = 2 };

using Command = void (*)(const Options&, const Registry&, const Console&);

constexpr const char* introduction = "brood evolves robot controllers from one TOML file.\n";
constexpr const char* examples = R"(Examples:
  brood run looping_maze
  brood run phototaxis --set searcher.population=200 --seed 7
  brood eval runs/looping_maze-1 --trace path.csv
  brood describe controller/ann
  brood new controller my_idea

`brood COMMAND --help` gives a command's options.
Exit status: 0 done, 2 bad input, 1 other failure.)";

class CommandLine {
public:
    CommandLine() {
        app_.footer(examples);
        app_.require_subcommand(0, 1);
        app_.set_version_flag("--version", version_text, "Print the version and the instruction sets in use");
        add_running_commands();
        add_scoring_commands();
        add_showing_commands();
        add_authoring_commands();
    }

    [[nodiscard]] std::vector<CommandHelp> help() const {
        std::vector<CommandHelp> commands;
        for (const CLI::App* command : app_.get_subcommands({})) {
            commands.push_back({command->get_name(), command->get_description(), {}});
            for (const CLI::Option* option : command->get_options()) {
                const bool takes_value = option->nonpositional() && option->get_items_expected_max() > 0;
                commands.back().arguments.push_back(
                    {option->get_name(), takes_value ? option->get_type_name() : "", option->get_description()});
            }
        }
        return commands;
    }

    void execute(std::vector<std::string> arguments, const Console& console) {
        // The shells' scripts call this with half-typed words, which no parser should judge.
        if (!arguments.empty() && arguments.front() == "--complete") {
            *console.out << completions({arguments.begin() + 1, arguments.end()});
            return;
        }
        std::ranges::reverse(arguments);
        try {
            app_.parse(arguments);
        } catch (const CLI::Success& request) {
            app_.exit(request, *console.out, *console.log);
            return;
        } catch (const CLI::ParseError& error) {
            refuse(error);
        }
        if (command_ == nullptr) {
            *console.log << app_.help();
            throw InputError("brood needs a command");
        }
        if (seed_) {
            options_.overrides.push_back("seed=" + *seed_);
        }
        if (trials_) {
            options_.overrides.push_back(fmt::format("champion.test_trials={}", *trials_));
        }
        if (instruction_set_) {
            use_instruction_set(*instruction_set_);
        }
        const Registry registry = load_components(options_.plugins, *console.log);
        warn_of_rebuilds(options_, registry, *console.log);
        command_(options_, registry, console);
    }

private:
    static std::string version_text() {
        return fmt::format("brood {}\nplugin interface: {}\ninstruction sets: {}", version, BROOD_INTERFACE_VERSION,
                           fmt::join(instruction_sets(), " "));
    }

    void add_running_commands() {
        CLI::App& run = add("run", "Run an experiment or a study", run_command);
        add_config(run, "A TOML file, or the name of a shipped config");
        run.add_option("--out", options_.out, "A new or empty folder for the results [default: a new one in runs/]")
            ->type_name("DIR");

        CLI::App& resume = add("resume", "Continue a stopped run or study, or extend a finished one", resume_command);
        resume.add_option("RUN", options_.subject, "The folder of a run or a study")->type_name("")->required();
        add_overrides(resume, "Change [stop] or study.seeds, such as stop.generations=500");

        for (CLI::App* command : {&run, &resume}) {
            command->add_flag("--quiet", options_.quiet, "Show no progress");
            command->add_option("--shard", options_.shard, "Do only part I of a study's N parts, counting from 0")
                ->type_name("I/N");
            command
                ->add_option("--checkpoint-every", options_.execution.checkpoint_seconds,
                             "Time between checkpoints [default: 1, or more if saving is slow]")
                ->type_name("SECONDS");
            command->add_flag("--watch", options_.watch, "Serve a live report to a browser on this machine");
            add_port(*command);
            add_execution(*command);
        }
    }

    void add_scoring_commands() {
        CLI::App& eval = add("eval", "Score a run's champion, or a controller with nothing to evolve", eval_command);
        add_config(eval, "A run folder, a TOML file, or the name of a shipped config");
        add_count(eval, "--trials", 1e6, trials_, "Episodes to average [default: champion.test_trials]");
        eval.add_option("--trace", options_.trace, "Write every signal in every step")->type_name("FILE.csv");
        eval.add_option("--svg", options_.svg, "Draw the arena and the trajectories")->type_name("FILE.svg");
        eval.add_flag("--json", options_.json, "Print JSON");
        add_execution(eval);

        CLI::App& analyse = add("analyse", "Look into what evolved, and print a table as CSV", analyse_command);
        analyse
            .add_option("ANALYSIS", options_.name,
                        "landscape, contribution, tournament, or one of the controller's, such as attractors")
            ->type_name("")
            ->required();
        add_config(analyse, "A run folder, a TOML file, or the name of a shipped config");
        add_count(analyse, "--trials", 1e6, trials_, "Episodes to go by [default: champion.test_trials]");
        add_count(analyse, "--samples", 1e7, options_.samples, "Random genomes for a landscape [default: 1000]");
        add_execution(analyse);

        CLI::App& mark =
            add("mark", "Score students' controllers on your own task, and print a table as CSV", mark_command);
        add_config(mark, "Your task: a TOML file, or the name of a shipped config");
        mark.add_option("FOLDER", options_.name, "With a folder for each student")->type_name("")->required();
        add_count(mark, "--trials", 1e6, trials_, "Episodes to average [default: champion.test_trials]");
        mark.add_option("--seconds", options_.seconds, "The time limit for each [default: 60]")
            ->type_name("N")
            ->check(CLI::PositiveNumber);
        mark.add_option("--out", options_.out, "Write the table there")->type_name("FILE.csv");

        CLI::App& compare = add("compare", "Compare the champions of settings, with statistics", compare_command);
        compare.add_option("RUN", options_.folders, "Studies, runs, or folders of them")->type_name("")->required();
        compare.add_option("--measure", options_.figure, "What to compare [default: fitness]")->type_name("NAME");
        compare.add_option("--format", options_.format, "text, csv, markdown, latex or svg [default: text]")
            ->type_name("FORMAT");
        compare.add_option("--target", options_.target, "The fitness that counts as success [default: stop.target]")
            ->type_name("X");
        add_overrides(compare, "Score every champion again with this change; may be repeated");
        add_count(compare, "--trials", 1e6, trials_, "Score every champion again on this many trials");
        compare.add_option("--seed", seed_, "Score every champion again, all on the trials of this seed")
            ->type_name("N");
        add_execution(compare);
    }

    void add_showing_commands() {
        CLI::App& report =
            add("report", "Write the report of a run or a study again, or one that compares runs", report_command);
        report.add_option("RUN", options_.folders, "Studies, runs, or folders of them")->type_name("")->required();
        report.add_option("--out", options_.out, "Where to write it [default: report.html, in the one RUN or here]")
            ->type_name("FILE.html");

        CLI::App& print = add("export", "Print a champion as C for a real robot, or in another form", export_command);
        add_config(print, "A run folder, or a config with a hand-written controller");
        print.add_option("--format", options_.format, "c, json, dot, svg or text [default: text]")->type_name("FORMAT");
        print.add_option("--robot", options_.robot, "Whose controller, if they differ [default: 0]")->type_name("N");

        CLI::App& watch = add("watch", "Serve a live report to a browser on this machine", watch_command);
        watch.add_option("RUN", options_.subject, "The folder of a run or a study")->type_name("")->required();
        add_port(watch);
    }

    void add_port(CLI::App& command) {
        add_count(command, "--port", 65535, options_.port, "Of the live report [default: any that is free]");
    }

    void add_authoring_commands() {
        CLI::App& check = add("check", "Validate a config and print it in full, or test a plugin", check_command);
        add_config(check, "A TOML file or a shipped config. Without it, each component of each --plugin is tested")
            ->required(false);

        check.add_option("--svg", options_.svg, "Draw the arena as a trial starts")->type_name("FILE.svg");

        CLI::App& list = add("list", "List the components and the shipped configs", list_command);
        list.add_option("KIND", options_.subject, "Only this kind of component, or `configs`")->type_name("");

        CLI::App& describe = add("describe", "Show a component's parameters and signals", describe_command);
        describe.add_option("KIND/NAME", options_.subject, "Such as searcher/ga; or `config`, or a shipped config")
            ->type_name("")
            ->required();

        CLI::App& make = add("new", "Start a plugin, or a commented config", new_command);
        make.add_option("KIND", options_.subject, "A kind of component, or `experiment`")->type_name("")->required();
        make.add_option("NAME", options_.name, "Of the folder NAME/, or of the file NAME.toml")
            ->type_name("")
            ->required();
        make.add_option("--from", options_.from, "The config that a new experiment starts from")->type_name("CONFIG");

        CLI::App& docs = add("docs", "Print a JSON Schema for editors, or a reference page", docs_command);
        docs.add_option("PAGE", options_.subject, "`schema`, `man`, `index`, `config`, or a kind of component")
            ->type_name("")
            ->required();
    }

    void add_overrides(CLI::App& command, const std::string& help) {
        command.add_option("--set", options_.overrides, help)->type_name("KEY=VALUE")->allow_extra_args(false);
    }

    CLI::App& add(const std::string& name, const std::string& summary, Command command) {
        CLI::App& sub = *app_.add_subcommand(name, summary);
        sub.footer("");
        sub.add_option("--plugin", options_.plugins, "Load a plugin, or a folder of them; may be repeated")
            ->type_name("PATH")
            ->allow_extra_args(false);
        sub.callback([this, command] { command_ = command; });
        return sub;
    }

    CLI::Option* add_config(CLI::App& command, const std::string& help) {
        add_overrides(command, "Change a key, such as task.steps=200; may be repeated");
        command.add_option("--seed", seed_, "The same as --set seed=N")->type_name("N");
        return command.add_option("CONFIG", options_.subject, help)->type_name("")->required();
    }

    void add_execution(CLI::App& command) {
        add_count(command, "--threads", 1024, options_.execution.threads, "Threads to use [default: one on each core]");
        add_count(command, "--batch-width", 1e6, options_.execution.batch_width, "Robots stepped together, for tuning");
        command.add_option("--simd", instruction_set_, "An instruction set from --version [default: the first]")
            ->type_name("NAME");
    }

    /// Counts are read as reals so that 1e3 works here as it does in a config.
    template <class Target>
    static void add_count(CLI::App& command, const std::string& name, double most, Target& target,
                          const std::string& help) {
        const auto assign = [name, most, &target](const std::string& text) {
            double count = 0;
            if (!CLI::detail::lexical_cast(text, count) || count < 1 || count > most || count != std::trunc(count)) {
                throw InputError(fmt::format("{} must be a whole number from 1 to {}, not '{}'", name, most, text));
            }
            target = static_cast<std::size_t>(count);
        };
        command.add_option_function<std::string>(name, assign, help)->type_name("N");
    }

    [[noreturn]] void refuse(const CLI::ParseError& error) {
        const std::vector<CLI::App*> chosen = app_.get_subcommands();
        const CLI::App& command = chosen.empty() ? app_ : *chosen.front();
        const std::string advice = fmt::format("See `brood {}--help`.", chosen.empty() ? "" : command.get_name() + " ");
        const std::vector<std::string> unknown = app_.remaining(true);
        if (unknown.empty()) {
            throw InputError(error.what(), {}, {}, advice);
        }
        const bool is_option = unknown.front().starts_with('-');
        if (!is_option && !chosen.empty()) {
            throw InputError(fmt::format("'{}' is one argument too many", unknown.front()), {},
                             unknown.front().find('=') != std::string::npos ? "each KEY=VALUE needs its own --set" : "",
                             advice);
        }
        throw InputError(fmt::format("there is no {} '{}'", is_option ? "option" : "command", unknown.front()), {},
                         did_you_mean(unknown.front(), is_option ? options_of(command) : commands_of(command)), advice);
    }

    static std::vector<std::string> options_of(const CLI::App& command) {
        std::vector<std::string> names;
        for (const CLI::Option* option : command.get_options()) {
            if (option->nonpositional()) {
                names.push_back(option->get_name());
            }
        }
        return names;
    }

    static std::vector<std::string> commands_of(const CLI::App& app) {
        std::vector<std::string> names;
        for (const CLI::App* command : app.get_subcommands({})) {
            names.push_back(command->get_name());
        }
        return names;
    }

    CLI::App app_{introduction, "brood"};
    Options options_;
    std::optional<std::string> seed_;
    std::optional<std::size_t> trials_;
    std::optional<std::string> instruction_set_;
    Command command_ = nullptr;
};

}  // namespace

std::vector<CommandHelp> command_help() {
    return CommandLine().help();
}

Registry load_components(const std::vector<std::string>& plugins, std::ostream& log) {
    Registry registry = built_in_components();
    std::istringstream places(environment("BROOD_PLUGIN_PATH"));
    for (std::string place; std::getline(places, place, ':');) {
        // Unlike in PATH, an empty entry does not mean the current folder, which may hold anybody's files.
        if (std::error_code ignored; std::filesystem::exists(place, ignored)) {
            registry.load(place);
        } else if (!place.empty()) {
            log << fmt::format("warning: BROOD_PLUGIN_PATH names '{}', which does not exist\n", place);
        }
    }
    for (const std::string& plugin : plugins) {
        registry.load(plugin);
    }
    return registry;
}

int run_program(std::vector<std::string> arguments, const Console& console) {
    try {
        CommandLine().execute(std::move(arguments), console);
        if (!console.out->flush()) {
            throw std::runtime_error("cannot write to standard output");
        }
        return done;
    } catch (const InputError& error) {
        *console.log << "error: " << error.what() << '\n';
        return bad_input;
    } catch (const std::bad_alloc&) {
        *console.log << "error: out of memory\n";
    } catch (const std::exception& error) {
        *console.log << "error: " << error.what() << '\n';
    }
    return failure;
}

}  // namespace brood
