#include "run/progress_file.hpp"

#include "run/csv.hpp"

#include <fstream>
#include <utility>

namespace brood {

ProgressFile::ProgressFile(std::filesystem::path path, const Experiment& experiment)
    : path_(std::move(path)), experiment_(&experiment) {}

void ProgressFile::checkpoint(Archive& archive) {
    saved_checksum_ = checksum_.checksum();
    archive.keep("size", size_);
    archive.keep("checksum", saved_checksum_);
}

bool ProgressFile::is_intact() {
    std::error_code missing;
    if (std::filesystem::file_size(path_, missing) < size_ || missing) {
        return false;
    }
    std::string text(size_, ' ');
    std::ifstream(path_, std::ios::binary).read(text.data(), std::ssize(text));
    checksum_.reset();
    checksum_.process_bytes(text.data(), text.size());
    return checksum_.checksum() == saved_checksum_;
}

void ProgressFile::open() {
    file_ = OutputFile::append(path_);
    std::filesystem::resize_file(path_, size_);
    if (size_ > 0) {
        return;
    }
    waiting_ = experiment_->is_online() ? "step,best,mean,worst,lower_quartile,median,upper_quartile"
                                        : "generation,evaluations,best,mean,worst,non_finite,diversity";
    waiting_ += experiment_->schedules.empty() ? "" : ",stage";
    for (const Team& team : experiment_->teams) {
        if (team.searcher && &team != &experiment_->lead()) {
            waiting_ += ",best_" + team.name + ",mean_" + team.name;
        }
    }
    for (const Figure& term : experiment_->blueprint.terms) {
        waiting_ += ",term_" + term.name;
    }
    for (const Figure& measure : experiment_->blueprint.measures) {
        waiting_ += ",measure_" + measure.name;
    }
    waiting_ += '\n';
}

void ProgressFile::add(const Generation& generation) {
    const Progress& progress = generation.progress;
    CsvRow row;
    if (experiment_->is_online()) {
        row << progress.steps << progress.best << generation.mean << generation.worst;
        row << generation.quartiles[0] << generation.quartiles[1] << generation.quartiles[2];
    } else {
        row << progress.generations - 1 << progress.evaluations;
        row << progress.best << generation.mean << generation.worst << generation.non_finite << generation.diversity;
    }
    if (!experiment_->schedules.empty()) {
        row << generation.stage;
    }
    for (const Standing& rival : generation.rivals) {
        row << rival.best << rival.mean;
    }
    for (const double figure :
         generation.best_figures.first(experiment_->blueprint.terms.size() + experiment_->blueprint.measures.size())) {
        row << figure;
    }
    waiting_ += row.finish();
}

void ProgressFile::flush() {
    if (!file_) {
        return;
    }
    const std::string rows = std::exchange(waiting_, {});
    try {
        file_->write(rows);
        file_->flush();
    } catch (const std::system_error&) {
        // A full disk may have taken half a row.
        file_.reset();
        std::error_code ignored;
        std::filesystem::resize_file(path_, size_, ignored);
        throw;
    }
    size_ += rows.size();
    checksum_.process_bytes(rows.data(), rows.size());
}

}  // namespace brood
