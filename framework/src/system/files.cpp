#include "system/files.hpp"

#include "system/system.hpp"

#include <brood/error.hpp>

#include <fmt/core.h>
#include <zlib.h>

#include <array>
#include <cerrno>
#include <fstream>
#include <system_error>
#include <utility>

namespace brood {
namespace {

std::string last_failure() {
    return std::generic_category().message(errno);
}

/// Other failures to create a file come from a wrong path, which is bad input.
bool is_lack_of_room(std::error_code failure) {
    return failure == std::errc::no_space_on_device || failure.value() == EDQUOT;
}

}  // namespace

std::string read_file(const std::filesystem::path& path, std::size_t limit) {
    std::ifstream file(path, std::ios::binary);
    std::string text;
    std::array<char, BUFSIZ> chunk{};
    while (file && text.size() <= limit) {
        file.read(chunk.data(), chunk.size());
        text.append(chunk.data(), static_cast<std::size_t>(file.gcount()));
    }
    if (text.size() > limit) {
        constexpr double mebibyte = 1 << 20;
        throw InputError(fmt::format("'{}' is larger than the limit of {:.4g} MiB", path.string(),
                                     static_cast<double>(limit) / mebibyte));
    }
    if (!file.eof()) {
        throw InputError(fmt::format("cannot read '{}': {}", path.string(), last_failure()));
    }
    return text;
}

bool make_folder(const std::filesystem::path& path) {
    std::error_code failure;
    const bool made = std::filesystem::create_directories(path, failure);
    if (is_lack_of_room(failure)) {
        throw std::system_error(failure, fmt::format("cannot make the folder '{}'", path.string()));
    }
    if (failure) {
        throw InputError(fmt::format("cannot make the folder '{}': {}", path.string(), failure.message()));
    }
    return made;
}

std::string checksum_of(std::string_view bytes) {
    return fmt::format("{:08x}", crc32_z(0, reinterpret_cast<const Bytef*>(bytes.data()), bytes.size()));
}

void require_replaceable(const std::filesystem::path& path, std::string_view signature, std::string_view what) {
    std::error_code ignored;
    if (!std::filesystem::is_regular_file(path, ignored) || std::filesystem::is_empty(path, ignored)) {
        return;
    }
    std::string start(signature.size(), ' ');
    std::ifstream(path).read(start.data(), std::ssize(start));
    if (start != signature) {
        throw InputError(fmt::format("'{}' exists and is not {}, so brood will not overwrite it", path.string(), what));
    }
}

void write_new_file(const std::filesystem::path& path, std::string_view text) {
    OutputFile file = OutputFile::create(path);
    file.write(text);
    file.flush();
}

void replace_file(const std::filesystem::path& path, std::string_view text, Durability durability,
                  const std::filesystem::path& keep_old_as) {
    const std::filesystem::path draft = path.parent_path() / (".brood-" + path.filename().string());
    try {
        OutputFile file = OutputFile::replace(draft);
        file.write(text);
        file.flush();
        if (durability == Durability::on_disk) {
            write_to_disk(draft);
        }
    } catch (const std::system_error& error) {
        std::error_code ignored;
        std::filesystem::remove(draft, ignored);
        throw std::system_error(error.code(), fmt::format("cannot write '{}'", path.string()));
    }
    if (!keep_old_as.empty()) {
        std::filesystem::rename(path, keep_old_as);
    }
    std::filesystem::rename(draft, path);
}

OutputFile::OutputFile(std::filesystem::path path, const char* mode)
    : path_(std::move(path)), file_(std::fopen(path_.c_str(), mode), std::fclose) {
    if (!file_ && is_lack_of_room({errno, std::generic_category()})) {
        fail();
    }
    if (!file_) {
        throw InputError(fmt::format("cannot create '{}': {}", path_.string(), last_failure()));
    }
}

void OutputFile::write(std::string_view text) {
    if (std::fwrite(text.data(), 1, text.size(), file_.get()) != text.size()) {
        fail();
    }
}

void OutputFile::flush() {
    if (std::fflush(file_.get()) != 0) {
        fail();
    }
}

void OutputFile::fail() const {
    const int cause = errno;
    throw std::system_error(cause, std::generic_category(), fmt::format("cannot write '{}'", path_.string()));
}

}  // namespace brood
