#include "cli/job.hpp"

#include "report/server.hpp"
#include "run/folder.hpp"
#include "system/interrupt.hpp"
#include "system/text.hpp"

#include <fmt/core.h>

#include <thread>

namespace brood {
namespace {

namespace fs = std::filesystem;

/// Many runs end before a browser opens, so a person gets time to look. A script must not be kept waiting.
void linger(const LiveServer& server, const Console& console) {
    console.out->flush();
    if (console.log_width) {
        *console.log << "The page stays up until Ctrl-C.\n";
        wait_for_stop();
    } else if (server.has_had_visitor()) {
        // Long enough for the page to ask once more.
        std::this_thread::sleep_for(std::chrono::milliseconds(1500));
    }
}

}  // namespace

fs::path Job::folder() const {
    if (resuming) {
        return options->subject;
    }
    const fs::path subject = fs::path(options->subject).lexically_normal();
    const std::string name = (subject.has_filename() ? subject : subject.parent_path()).stem().string();
    return options->out ? fs::path(*options->out) : make_numbered_folder(name);
}

void supervise(const Job& job, const fs::path& folder, const std::function<void()>& work) {
    const std::string advice =
        fmt::format("`brood resume {}` goes on from the last checkpoint.", quoted_for_shell(folder.string()));
    const InterruptScope interrupts;
    std::optional<LiveServer> server;
    if (job.options->watch) {
        server.emplace(folder, *job.registry, static_cast<int>(job.options->port));
        *job.console.log << fmt::format("watch it at {}\n", server->url()) << std::flush;
    }
    try {
        work();
        if (server) {
            linger(*server, job.console);
        }
    } catch (const Interrupted&) {
        throw std::runtime_error("interrupted\n" + advice);
    } catch (const std::system_error& error) {
        throw std::runtime_error(is_experiment_folder(folder)
                                     ? fmt::format("{}\nOnce that is mended, {}", error.what(), advice)
                                     : error.what());
    }
}

}  // namespace brood
