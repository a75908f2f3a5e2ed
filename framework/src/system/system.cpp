#include "system/system.hpp"

#include <dlfcn.h>
#include <fcntl.h>
#include <oneapi/tbb/info.h>
#include <sys/file.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstdio>
#include <cstdlib>
#include <fstream>
#include <system_error>

namespace brood {

double memory_limit() {
    double limit = static_cast<double>(sysconf(_SC_PHYS_PAGES)) * static_cast<double>(sysconf(_SC_PAGESIZE));
    for (const int resource : {RLIMIT_AS, RLIMIT_DATA}) {
        rlimit bound{};
        if (getrlimit(resource, &bound) == 0 && bound.rlim_cur != RLIM_INFINITY) {
            limit = std::min(limit, static_cast<double>(bound.rlim_cur));
        }
    }
    if (double container = 0; std::ifstream("/sys/fs/cgroup/memory.max") >> container) {
        limit = std::min(limit, container);
    }
    return limit;
}

std::size_t usable_cores() {
    return static_cast<std::size_t>(tbb::info::default_concurrency());
}

void write_to_disk(const std::filesystem::path& path) {
    const int file = open(path.c_str(), O_RDONLY | O_CLOEXEC);
    // Some file systems cannot do this, and say so with EINVAL.
    const int cause = file < 0 || (fsync(file) != 0 && errno != EINVAL) ? errno : 0;
    close(file);
    if (cause != 0) {
        throw std::system_error(cause, std::generic_category(), "cannot write '" + path.string() + "'");
    }
}

FileLock::FileLock(const std::filesystem::path& path, Mode mode) : file_(std::fopen(path.c_str(), "a+e"), std::fclose) {
    const int operation = (mode == Mode::shared ? LOCK_SH : LOCK_EX) | (mode == Mode::wait ? 0 : LOCK_NB);
    if (file_ && flock(fileno(file_.get()), operation) == 0) {
        return;
    }
    const int cause = errno;
    if (cause != EWOULDBLOCK) {
        throw std::system_error(cause, std::generic_category(), "cannot lock '" + path.string() + "'");
    }
    file_.reset();
}

int never_unload_flag() {
    return RTLD_NODELETE;
}

std::filesystem::path library_folder() {
    static constexpr char anchor = 0;
    Dl_info library{};
    dladdr(&anchor, &library);
    return std::filesystem::weakly_canonical(library.dli_fname).parent_path();
}

std::string environment(const char* name) {
    const char* value = std::getenv(name);
    return value != nullptr ? value : "";
}

std::optional<std::size_t> terminal_width() {
    constexpr std::size_t usual_width = 80;
    winsize window{};
    if (ioctl(STDERR_FILENO, TIOCGWINSZ, &window) != 0) {
        return std::nullopt;
    }
    return window.ws_col > 0 ? window.ws_col : usual_width;
}

void* allocate_rows(std::size_t bytes) {
    constexpr std::size_t cache_line = 64;
    constexpr std::size_t huge_page = std::size_t{2} << 20U;
    const std::size_t unit = bytes > 2 * huge_page ? huge_page : cache_line;
    const std::size_t size = (bytes + unit - 1) / unit * unit;
    void* memory = std::aligned_alloc(unit, size);
    if (memory != nullptr && unit == huge_page) {
        madvise(memory, size, MADV_HUGEPAGE);
    }
    return memory;
}

void without_standard_output(void (*action)()) {
    std::fflush(stdout);
    const int kept = dup(STDOUT_FILENO);
    const int nowhere = open("/dev/null", O_WRONLY | O_CLOEXEC);
    if (kept < 0 || nowhere < 0) {
        action();
        return;
    }
    dup2(nowhere, STDOUT_FILENO);
    action();
    std::fflush(stdout);
    dup2(kept, STDOUT_FILENO);
    close(nowhere);
    close(kept);
}

}  // namespace brood
