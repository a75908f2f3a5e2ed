#pragma once

// All calls to the operating system that the standard library does not cover.

#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>

namespace brood {

/// Memory for rows, aligned to a cache line, or null. Free it with `std::free`. A large block asks for huge pages,
/// since a step goes through all of it.
void* allocate_rows(std::size_t bytes);

/// The bytes that this process may use: the machine's memory, or less under a limit.
double memory_limit();

/// The cores that this process may run on.
std::size_t usable_cores();

/// Waits until a file's contents would survive a power cut.
void write_to_disk(const std::filesystem::path& path);

/// A lock on a file, which ends with this object or with the process, however that dies.
class FileLock {
public:
    enum class Mode : std::uint8_t { exclusive, shared, wait };

    FileLock(const std::filesystem::path& path, Mode mode);

    /// False if somebody else has it.
    [[nodiscard]] bool is_held() const { return file_ != nullptr; }

private:
    std::unique_ptr<std::FILE, int (*)(std::FILE*)> file_;
};

/// The flag that keeps a library loaded after it is closed.
int never_unload_flag();

/// The folder that brood's own library was loaded from.
std::filesystem::path library_folder();

/// The value of an environment variable; empty if it is not set.
std::string environment(const char* name);

/// The width of the terminal that standard error goes to, if it goes to one.
std::optional<std::size_t> terminal_width();

/// Runs an action that would print something unwanted.
void without_standard_output(void (*action)());

}  // namespace brood
