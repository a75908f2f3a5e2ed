#include "world/input_files.hpp"

#include "system/embedded.hpp"
#include "system/files.hpp"

#include <brood/setup.hpp>

#include <fmt/core.h>

#include <algorithm>

namespace brood {
namespace {

namespace fs = std::filesystem;

std::optional<std::string_view> shipped_data(const std::string& name) {
    for (const EmbeddedFile& file : embedded_files()) {
        if (file.path.starts_with("configs/") && fs::path(file.path).filename() == name) {
            return file.text;
        }
    }
    return std::nullopt;
}

}  // namespace

fs::path path_in(const Value& text) {
    return (text.origin.source ? fs::path(text.origin.source->name).parent_path() : fs::path()) / text.text;
}

std::string Setup::input_file(const Text& parameter, std::size_t most_bytes) {
    InputFile file{.origin = origin(parameter), .given = (*this)[parameter], .found = {}, .kept = {}, .contents = {}};
    Value& text = value(parameter.name);
    const fs::path path = path_in(text);
    std::error_code ignored;
    if (const std::optional<std::string_view> shipped = shipped_data(file.given);
        shipped && !fs::exists(path, ignored)) {
        file.contents = *shipped;
    } else {
        text.text = fs::absolute(path).lexically_normal().string();
        const auto known = std::ranges::find(blueprint_->known_files, text.text, &InputFile::found);
        file.contents = known != blueprint_->known_files.end() ? known->contents : read_file(path, most_bytes);
    }
    file.found = text.text;
    // The checksum keeps namesakes apart, and makes a changed file a changed experiment.
    file.kept = fmt::format("inputs/{}/{}", checksum_of(file.contents), path.filename().string());
    claim_memory(2 * static_cast<double>(file.contents.size()), "an input file", file.origin);
    return blueprint_->files.emplace_back(std::move(file)).contents;
}

void refer_to_copies(Value& config, std::span<const InputFile> files) {
    for (const InputFile& file : files) {
        const bool is_there = config.origin.source == file.origin.source && config.origin.line == file.origin.line;
        if (is_there && config.is(Value::Type::text) && (config.text == file.given || config.text == file.found)) {
            config.text = file.kept;
        }
    }
    for (Value& item : config.items) {
        refer_to_copies(item, files);
    }
}

void write_copies(const fs::path& folder, std::span<const InputFile> files) {
    for (const InputFile& file : files) {
        make_folder((folder / file.kept).parent_path());
        replace_file(folder / file.kept, file.contents);
    }
}

}  // namespace brood
