#pragma once

// What the page of a run and that of a comparison have in common.

#include "config/value.hpp"
#include "report/page_data.hpp"

#include <filesystem>
#include <string>

namespace brood {

// These keep a report quick to make and to open, whatever the run.
inline constexpr std::size_t most_clips = 12;
inline constexpr std::size_t most_steps = 20'000;
inline constexpr std::size_t robot_steps_of_one_clip = 5'000'000;
inline constexpr std::size_t robot_steps_of_all_clips = 320'000;
inline constexpr std::size_t values_of_main_clip = 1'500'000;
inline constexpr std::size_t values_of_other_clips = 800'000;
inline constexpr std::size_t values_of_a_glimpse = 300'000;

struct Candidate {
    std::string label;
    Lineup lineup;
};

std::string name_of(const std::filesystem::path& folder);

std::size_t steps_to_show(const Experiment& experiment);

/// Every clip is of the first test trial, so that they can be compared with each other and with a trace.
void add_clip(PageData& page, const Experiment& experiment, const Candidate& candidate, std::size_t values,
              bool is_first);

void set_recipe(PageData& page, const Source& config, const Value& parsed);

}  // namespace brood
