#pragma once

#include "run/progress_table.hpp"

#include <filesystem>
#include <map>
#include <string>
#include <vector>

namespace bench {

/// One whole `brood run` process, from start to exit.
struct TimedRun {
    double cpu_seconds = 0;
    double seconds = 0;
    double peak_bytes = 0;
    double robot_steps = 0;
    double own_seconds = 0;  ///< What the summaries of its runs say, added up.
    double generations = 0;
    double evaluations = 0;
    std::map<std::string, double> measures;
    std::map<std::string, std::vector<brood::ProgressTable>> progress;  ///< Of its runs, by their setting's folder.
    std::map<std::string, std::vector<double>> fitness;
    std::string output;

    /// Robot-steps per CPU second.
    [[nodiscard]] double rate() const { return robot_steps / cpu_seconds; }
};

/// An empty folder for as long as it lives.
struct Scratch {
    Scratch();
    Scratch(const Scratch&) = delete;
    Scratch& operator=(const Scratch&) = delete;
    ~Scratch();

    std::filesystem::path path;
};

/// Only the times, the memory and the output. `launcher` is a command to start brood with, such as mpirun.
TimedRun time_command(const std::vector<std::string>& arguments, const Scratch& scratch,
                      const std::vector<std::string>& launcher = {});

TimedRun time_run(const std::string& config, const std::vector<std::string>& options,
                  const std::vector<std::string>& launcher = {});

}  // namespace bench
