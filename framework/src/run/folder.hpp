#pragma once

// What the folders of runs and of studies have in common.

#include "system/system.hpp"

#include <filesystem>
#include <string_view>

namespace brood {

namespace files {

inline constexpr std::string_view config = "experiment.toml";
inline constexpr std::string_view progress = "progress.csv";
inline constexpr std::string_view champion = "champion.json";
inline constexpr std::string_view population = "population.json";
inline constexpr std::string_view summary = "summary.json";
inline constexpr std::string_view checkpoint = "checkpoint.bin";
inline constexpr std::string_view previous_checkpoint = "checkpoint.previous.bin";
inline constexpr std::string_view report = "report.html";
inline constexpr std::string_view results = "results.csv";
inline constexpr std::string_view lock = ".brood-lock";
inline constexpr std::string_view turn = ".brood-turn";  ///< Only in a study.

}  // namespace files

/// Makes `runs/NAME-1`, or the first number that is free.
std::filesystem::path make_numbered_folder(std::string_view name);

/// Whether it holds a run or a study.
bool is_experiment_folder(const std::filesystem::path& path);

/// Refuses a path that holds anything but the hidden files of a brood that was killed as it started.
void require_unused(const std::filesystem::path& path);

/// Makes the folder if need be. Refuses it if another process is writing there.
FileLock lock_folder(const std::filesystem::path& path, FileLock::Mode mode = FileLock::Mode::exclusive);

/// Both of those.
FileLock claim_new_folder(const std::filesystem::path& path);

}  // namespace brood
