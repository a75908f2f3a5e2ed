#include "timed_run.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <fmt/ranges.h>
#include <spawn.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>
#include <nlohmann/json.hpp>

#include <chrono>
#include <cmath>
#include <filesystem>
#include <fstream>
#include <stdexcept>

namespace bench {
namespace {

namespace fs = std::filesystem;

double seconds_of(const timeval& time) {
    return static_cast<double>(time.tv_sec) + static_cast<double>(time.tv_usec) / 1e6;
}

rusage run_to_end(std::vector<std::string> words, const std::filesystem::path& output) {
    std::vector<char*> pointers;
    pointers.reserve(words.size() + 1);
    for (std::string& word : words) {
        pointers.push_back(word.data());
    }
    pointers.push_back(nullptr);

    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, output.c_str(), O_WRONLY | O_CREAT | O_TRUNC,
                                     S_IRUSR | S_IWUSR);
    pid_t child = 0;
    const int failure = posix_spawn(&child, pointers[0], &actions, nullptr, pointers.data(), environ);
    posix_spawn_file_actions_destroy(&actions);

    int status = 0;
    rusage usage{};
    if (failure != 0 || wait4(child, &status, 0, &usage) != child || status != 0) {
        throw std::runtime_error(fmt::format("this failed: {:.200}", fmt::format("{}", fmt::join(words, " "))));
    }
    return usage;
}

}  // namespace

Scratch::Scratch() : path(fs::temp_directory_path() / fmt::format("brood-bench-{}", getpid())) {
    fs::remove_all(path);
    fs::create_directory(path);
}

Scratch::~Scratch() {
    std::error_code ignored;
    fs::remove_all(path, ignored);
}

TimedRun time_command(const std::vector<std::string>& arguments, const Scratch& scratch,
                      const std::vector<std::string>& launcher) {
    std::vector<std::string> words = launcher;
    words.emplace_back(BROOD_PROGRAM);
    words.insert(words.end(), arguments.begin(), arguments.end());

    const auto start = std::chrono::steady_clock::now();
    const rusage usage = run_to_end(words, scratch.path / "output");
    TimedRun run;
    run.seconds = std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
    run.cpu_seconds = seconds_of(usage.ru_utime) + seconds_of(usage.ru_stime);
    run.peak_bytes = static_cast<double>(usage.ru_maxrss) * 1024;
    std::getline(std::ifstream(scratch.path / "output"), run.output, '\0');
    return run;
}

TimedRun time_run(const std::string& config, const std::vector<std::string>& options,
                  const std::vector<std::string>& launcher) {
    const Scratch scratch;
    std::vector<std::string> words{"run", config, "--quiet", "--out", scratch.path / "run"};
    words.insert(words.end(), options.begin(), options.end());
    TimedRun run = time_command(words, scratch, launcher);

    for (const fs::directory_entry& file : fs::recursive_directory_iterator(scratch.path)) {
        if (file.path().filename() == "summary.json") {
            const nlohmann::json summary = nlohmann::json::parse(std::ifstream(file.path()));
            run.robot_steps += summary["robot_steps"].get<double>();
            run.own_seconds += summary["seconds"].get<double>();
            run.generations += summary["generations"].get<double>();
            run.evaluations += summary["evaluations"].get<double>();
            for (const auto& [name, value] : summary["measures"].items()) {
                run.measures[name] = value.is_null() ? NAN : value.get<double>();
            }
            const fs::path place = file.path().parent_path();
            run.fitness[place.parent_path().filename()].push_back(summary["fitness"]);
            run.progress[place.parent_path().filename()].push_back(brood::ProgressTable::read(place / "progress.csv"));
        }
    }
    return run;
}

}  // namespace bench
