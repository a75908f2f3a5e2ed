#pragma once

#include "run/course.hpp"
#include "run/evolution.hpp"
#include "run/json.hpp"

#include <filesystem>
#include <functional>
#include <string>

namespace brood {

struct Listener {
    std::function<void(const Generation&)> on_generation = [](const Generation&) {};
    std::function<void(const std::string&)> on_warning = [](const std::string&) {};
};

/// The summary of a folder's run, if that has finished under this stop rule. While a run is being extended, it keeps
/// the champion and summary of the shorter one.
std::optional<RunRecord> finished_record(const std::filesystem::path& folder, const StopRule& stop);

/// Refuses a stop rule that would have ended a folder's run before where it is now.
void require_not_past(const std::filesystem::path& folder, const StopRule& stop);

/// Runs an experiment in a folder that the caller has locked, from its last checkpoint if it has one. However this
/// ends, by an exception or by the death of the process, calling it again gives the results of an unbroken run.
Outcome run_in_folder(const std::filesystem::path& folder, Experiment& experiment, const Execution& execution,
                      const Listener& listener);

/// Takes up where a run was last saved. False if that checkpoint is missing, damaged, or from before somebody edited
/// the folder's config.
bool restore_run(Course& course, const Experiment& experiment, const std::filesystem::path& folder);

}  // namespace brood
