#include "run/run_folder.hpp"
#include "world/input_files.hpp"

#include "config/toml.hpp"
#include "run/checkpoint.hpp"
#include "run/config.hpp"
#include "run/folder.hpp"
#include "run/json.hpp"
#include "run/packing.hpp"
#include "run/progress_file.hpp"
#include "run/progress_table.hpp"
#include "system/interrupt.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace brood {
namespace {

namespace fs = std::filesystem;

constexpr double seconds_between_flushes = 0.1;
constexpr double seconds_between_checkpoints = 1;
constexpr double work_per_second_of_saving = 100;

[[noreturn]] void refuse_to_shorten(const fs::path& folder, const Progress& now, std::string_view limit) {
    throw InputError(fmt::format("'{}' is at {} {}, which is past that stop.{}", folder.string(), now.rounds(),
                                 now.steps > 0 ? "steps" : "generations", limit),
                     {}, "a run can be extended, but not shortened");
}

bool is_tighter(const StopRule& rule, const StopRule& before) {
    return std::ranges::any_of(rule.limits, [&](const auto& limit) {
        const auto old = before.limits.find(limit.first);
        return old == before.limits.end() || limit.second < old->second;
    });
}

/// The rest of a checkpoint fits only the components that its config names.
bool is_of(Archive::Contents& checkpoint, const Experiment& experiment) {
    std::string config;
    Archive(checkpoint, Archive::Direction::restore).keep("config", config);
    return same_experiment(config, experiment.config_text, *experiment.blueprint.registry);
}

class StoredRun {
public:
    StoredRun(fs::path folder, Experiment& experiment, const Execution& execution, const Listener& listener)
        : folder_(std::move(folder)),
          experiment_(&experiment),
          listener_(&listener),
          fixed_interval_(execution.checkpoint_seconds),
          course_(Course::of(experiment, execution)),
          progress_(folder_ / files::progress, experiment),
          config_(experiment.config_text) {}

    Outcome run() {
        restore_newest();
        // Nothing has been written so far, so a refusal leaves the folder as it was.
        write_copies(folder_, experiment_->blueprint.files);
        replace_file(folder_ / files::config, experiment_->config_text);
        progress_.open();
        const std::string_view limit = run_to_limit();
        if (course_->progress().rounds() > saved_rounds_) {
            save_checkpoint();
        }
        const Outcome outcome = course_->conclude(limit);
        if (!outcome.unfinished_part.empty()) {
            listener_->on_warning(
                fmt::format("'{}' stopped while it trained the part '{}', so its champion is random; `brood resume` "
                            "can raise [stop]",
                            folder_.string(), outcome.unfinished_part));
        }
        if (!outcome.populations.empty()) {
            replace_file(folder_ / files::population, population_json(*experiment_, outcome.populations));
        }
        replace_file(folder_ / files::champion, champion_json(*experiment_, outcome.champions), durability());
        // A summary says that the run has finished, so it comes last.
        replace_file(folder_ / files::summary, summary_json(*experiment_, outcome), durability());
        return outcome;
    }

    void checkpoint(Archive& archive) {
        archive.keep("config", config_);
        archive.keep("seed", seed_);
        course_->checkpoint(archive);
        Archive progress = archive.part("progress");
        progress_.checkpoint(progress);
    }

private:
    std::string_view run_to_limit() {
        double flush_due = 0;
        double checkpoint_due = course_->progress().seconds + fixed_interval_.value_or(seconds_between_checkpoints);
        while (true) {
            if (const std::optional<std::string_view> limit = course_->reached_limit()) {
                return *limit;
            }
            const double now = advance();
            // Asked once, because a signal between two questions would stop the run unsaved.
            const bool stopping = stop_requested();
            if (now >= checkpoint_due || stopping) {
                save_checkpoint();
                const double took = course_->seconds() - now;
                const double interval = std::max(seconds_between_checkpoints, took * work_per_second_of_saving);
                checkpoint_due = now + took + fixed_interval_.value_or(interval);
            } else if (now >= flush_due) {
                progress_.flush();
                flush_due = now + seconds_between_flushes;
            }
            if (stopping) {
                throw Interrupted();
            }
        }
    }

    /// Returns the time at its end.
    double advance() {
        try {
            if (const std::optional<Generation> generation = course_->advance()) {
                progress_.add(*generation);
                listener_->on_generation(*generation);
            }
        } catch (...) {
            progress_.flush();
            throw;
        }
        return course_->seconds();
    }

    /// Waiting for the disk would take longer than a brief run, which costs little to repeat after a power cut.
    [[nodiscard]] Durability durability() const {
        return course_->seconds() < seconds_between_checkpoints ? Durability::cached : Durability::on_disk;
    }

    void save_checkpoint() {
        progress_.flush();
        if (!experiment_->blueprint.trained_parts.empty()) {
            replace_file(folder_ / files::config, experiment_->config_text);
        }
        if (durability() == Durability::on_disk) {
            write_to_disk(folder_ / files::config);
            write_to_disk(folder_ / files::progress);
        }
        config_ = experiment_->config_text;
        // A damaged checkpoint must not push out the good one before it.
        const fs::path keep_old_as = newest_is_sound_ ? folder_ / files::previous_checkpoint : fs::path();
        replace_file(folder_ / files::checkpoint, checkpoint_bytes(save(*this)), durability(), keep_old_as);
        newest_is_sound_ = true;
        saved_rounds_ = course_->progress().rounds();
    }

    void restore_newest() {
        std::string faults;
        for (const std::string_view name : {files::checkpoint, files::previous_checkpoint}) {
            if (!fs::exists(folder_ / name)) {
                continue;
            }
            const std::string fault = try_to_restore(folder_ / name);
            if (fault.empty()) {
                newest_is_sound_ = name == files::checkpoint;
                saved_rounds_ = newest_is_sound_ ? course_->progress().rounds() : 0;
                refuse_if_past_stop();
                if (!faults.empty()) {
                    listener_->on_warning(fmt::format("{}; going on from the checkpoint before", faults));
                }
                return;
            }
            faults += (faults.empty() ? "" : ", and ") + fault;
        }
        if (!faults.empty()) {
            throw InputError(fmt::format("the run cannot go on: {}", faults), {},
                             "delete its checkpoint.* files, and `brood resume` will repeat it from the start");
        }
    }

    /// Returns what is wrong, or nothing.
    std::string try_to_restore(const fs::path& path) {
        std::optional<Archive::Contents> contents = read_checkpoint(path);
        if (!contents) {
            return fmt::format("'{}' is damaged", path.string());
        }
        Archive(*contents, Archive::Direction::restore).keep("seed", seed_);
        if (seed_ != experiment_->seed || !is_of(*contents, *experiment_)) {
            throw InputError(fmt::format("'{}' has been changed since the run's last checkpoint",
                                         (folder_ / files::config).string()),
                             {}, "only [stop] may change; put the rest back, or start a new run");
        }
        restore(*this, *contents);
        return progress_.is_intact() ? "" : fmt::format("{} is not as it was at '{}'", files::progress, path.string());
    }

    void refuse_if_past_stop() const {
        if (const std::optional<std::string_view> limit = experiment_->limits.reached(course_->just_before())) {
            refuse_to_shorten(folder_, course_->progress(), *limit);
        }
    }

    fs::path folder_;
    Experiment* experiment_;
    const Listener* listener_;
    std::optional<double> fixed_interval_;
    std::unique_ptr<Course> course_;
    ProgressFile progress_;
    std::string config_;
    std::size_t seed_ = experiment_->seed;
    std::size_t saved_rounds_ = 0;
    bool newest_is_sound_ = false;
};

}  // namespace

std::optional<RunRecord> finished_record(const fs::path& folder, const StopRule& stop) {
    const std::optional<RunRecord> record = read_summary(folder / files::summary);
    return record && record->stop == stop && fs::exists(folder / files::champion) ? record : std::nullopt;
}

/// This goes by progress.csv and the summary, so that it protects a run whose checkpoints were deleted too.
void require_not_past(const fs::path& folder, const StopRule& stop) {
    const std::optional<RunRecord> record = read_summary(folder / files::summary);
    if (!is_tighter(stop, stop_in(parse_toml(find_config(folder)))) && !(record && is_tighter(stop, record->stop))) {
        return;
    }
    const ProgressTable table = ProgressTable::read(folder / files::progress);
    if (const std::span<const double> steps = table.column("step"); !steps.empty()) {
        const Progress now{.steps = static_cast<std::size_t>(steps.back())};
        if (const std::optional<std::string_view> limit = stop.reached({.steps = now.steps - 1})) {
            refuse_to_shorten(folder, now, *limit);
        }
    }
    const std::span<const double> best = table.column("best");
    const std::span<const double> evaluations = table.column("evaluations");
    if (best.size() < 2 || evaluations.empty()) {
        return;
    }
    Progress before{.generations = best.size() - 1,
                    .evaluations = static_cast<std::size_t>(evaluations[best.size() - 2]),
                    .best = table.column("stage").empty() ? std::ranges::max(best.first(best.size() - 1)) : -HUGE_VAL};
    // A summary's robot-steps include the champion's trials, so only its limits tell how far the search went.
    if (record && record->stopped_by == keys::robot_steps.name &&
        record->stop.limits.contains(keys::robot_steps.name)) {
        before.robot_steps = static_cast<std::size_t>(record->stop.limits.find(keys::robot_steps.name)->second) - 1;
    }
    if (const std::optional<std::string_view> limit = stop.reached(before)) {
        refuse_to_shorten(folder, {.generations = best.size()}, *limit);
    }
}

Outcome run_in_folder(const fs::path& folder, Experiment& experiment, const Execution& execution,
                      const Listener& listener) {
    return StoredRun(folder, experiment, execution, listener).run();
}

bool restore_run(Course& course, const Experiment& experiment, const fs::path& folder) {
    std::optional<Archive::Contents> contents = read_checkpoint(folder / files::checkpoint);
    if (!contents || !is_of(*contents, experiment)) {
        return false;
    }
    restore(course, *contents);
    return true;
}

}  // namespace brood
