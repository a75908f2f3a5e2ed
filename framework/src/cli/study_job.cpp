#include "cli/job.hpp"
#include "cli/progress_display.hpp"
#include "report/report.hpp"
#include "run/config.hpp"
#include "run/folder.hpp"
#include "study/study_folder.hpp"
#include "system/files.hpp"
#include "system/text.hpp"
#include "world/input_files.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <sstream>

namespace brood {
namespace {

namespace fs = std::filesystem;

Shard read_shard(const Job& job) {
    if (!job.options->shard) {
        return {};
    }
    const std::string& text = *job.options->shard;
    Shard shard;
    char slash = 0;
    std::istringstream stream(text);
    stream >> shard.index >> slash >> shard.count;
    if (!stream || !stream.eof() || text.find('-') != std::string::npos || slash != '/' || shard.index >= shard.count) {
        throw InputError(fmt::format("--shard takes I/N, with I from 0 to N - 1, not '{}'", text));
    }
    if (!job.resuming && !job.options->out) {
        throw InputError("--shard needs --out, so that all shards write to one folder");
    }
    return shard;
}

/// Shards start together, so each joins the study that the first of them set up.
void prepare_folder(const Study& study, const fs::path& path, const Job& job) {
    const FileLock turn = take_turn(path);
    if (!job.resuming && !(job.options->shard && is_experiment_folder(path))) {
        require_unused(path);
    } else {
        Value stored = load_config(find_config(path), {}, *job.registry);
        if (!is_study(stored)) {
            throw InputError(fmt::format("'{}' is a single run, not a study", path.string()));
        }
        const Study before(std::move(stored), *job.registry);
        if (!job.resuming && before.text() != study.text()) {
            throw InputError(fmt::format("'{}' holds another study, and brood never overwrites one", path.string()), {},
                             "to extend it, or go on after that, give --shard to `brood resume`");
        }
        if (study.seeds() < before.seeds()) {
            throw InputError(fmt::format("the study has {} seeds, and can only be given more", before.seeds()));
        }
        require_own_runs(study, path);
    }
    write_copies(path, study.files());
    replace_file(path / files::config, study.text(), Durability::on_disk);
}

std::size_t run_with_display(const Study& study, const fs::path& path, Shard shard, const Job& job) {
    ProgressDisplay display(job.console, job.options->quiet);
    const StudyListener listener{
        .on_run = [&](std::size_t done,
                      std::size_t total) { display.show(done, total, job.execution.crew != nullptr); },
        .on_warning = [&](const std::string& line) { display.warn(line); }};
    return run_study(study, path, shard, job.execution, listener);
}

void conclude(const Study& study, const fs::path& path, std::size_t failed, const Job& job) {
    TextTable rows{{"results", (path / files::results).string()}};
    const auto is_finished = [](const std::optional<RunRecord>& record) { return record.has_value(); };
    if (const FileLock turn = take_turn(path);
        !job.options->shard || std::ranges::all_of(read_records(study, path), is_finished)) {
        write_report(path, *job.registry);
        rows.push_back({"report", (path / files::report).string()});
    }
    if (failed > 0) {
        throw std::runtime_error(
            fmt::format("{} runs failed; the others are in {}", failed, (path / files::results).string()));
    }
    rows.push_back({"folder", path.string()});
    *job.console.out << aligned(rows, "");
    if (!job.options->quiet) {
        *job.console.log << fmt::format("`brood compare {}` gives the statistics.\n", quoted_for_shell(path.string()));
    }
}

}  // namespace

void study_job(Value config, const Job& job) {
    const Shard shard = read_shard(job);
    Study study(std::move(config), *job.registry);
    refuse_overridden(job.options->overrides, study.factors());
    study.validate();

    const fs::path path = job.folder();
    if (!job.resuming && !(job.options->shard && is_experiment_folder(path))) {
        require_unused(path);
    }
    const FileLock lock = lock_folder(path, job.options->shard ? FileLock::Mode::shared : FileLock::Mode::exclusive);
    prepare_folder(study, path, job);
    if (!job.options->quiet) {
        *job.console.log << fmt::format("{} settings x {} seeds into {}\n", study.settings(), study.seeds(),
                                        path.string());
    }

    supervise(job, path, [&] { conclude(study, path, run_with_display(study, path, shard, job), job); });
}

}  // namespace brood
