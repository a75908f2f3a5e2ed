#pragma once

#include "run/evolution.hpp"
#include "system/files.hpp"

#include <brood/archive.hpp>

#include <boost/crc.hpp>

#include <filesystem>
#include <optional>
#include <string>

namespace brood {

/// progress.csv. It only ever grows by whole rows, and a checkpoint remembers how far it had come.
class ProgressFile {
public:
    ProgressFile(std::filesystem::path path, const Experiment& experiment);

    void checkpoint(Archive& archive);

    /// Whether the file still starts with what it held at the restored checkpoint.
    [[nodiscard]] bool is_intact();

    /// Starts the file, or cuts it back to the restored checkpoint.
    void open();

    void add(const Generation& generation);

    /// Rows wait in memory until this is called.
    void flush();

private:
    std::filesystem::path path_;
    const Experiment* experiment_;
    std::optional<OutputFile> file_;
    std::string waiting_;
    std::size_t size_ = 0;
    std::size_t saved_checksum_ = 0;
    boost::crc_32_type checksum_;
};

}  // namespace brood
