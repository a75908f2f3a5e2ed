#include "cli/progress_display.hpp"

#include "system/text.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

namespace brood {
namespace {

constexpr double seconds_between_bars = 0.1;
constexpr double seconds_between_lines = 1;
constexpr std::size_t narrowest_bar = 5;
constexpr std::size_t widest_bar = 30;
constexpr std::size_t status_width = 72;

std::string bar(double share, std::size_t width) {
    const auto filled = static_cast<std::size_t>(share * static_cast<double>(width));
    return fmt::format("[{:#<{}}{:-<{}}] ", "", filled, "", width - filled);
}

}  // namespace

void ProgressDisplay::show(const Generation& generation, const StopRule& stop) {
    const Progress& progress = generation.progress;
    const double share = stop.reached(progress) ? 1 : stop.share_done(progress);
    if (is_due(share)) {
        const double rate = static_cast<double>(progress.robot_steps) / progress.seconds;
        const std::string place = progress.steps > 0 ? fmt::format("step {}", progress.steps)
                                                     : fmt::format("generation {}", progress.generations - 1);
        draw(share, progress.seconds * (1 - share) / share,
             fmt::format("{}  best {:.4g}  mean {:.4g}  {} steps/s", place, progress.best, generation.mean,
                         rounded_count(rate)));
    }
}

void ProgressDisplay::show(std::size_t done, std::size_t total, bool in_cluster) {
    const double share = static_cast<double>(done) / static_cast<double>(total);
    if (is_due(share)) {
        draw(share, seconds() * (1 - share) / share,
             fmt::format("{} of {} runs{}", done, total, in_cluster ? " on rank 0" : ""));
    }
}

void ProgressDisplay::warn(const std::string& line) {
    end_bar();
    *console_.log << "warning: " + line + "\n";
}

double ProgressDisplay::seconds() const {
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - start_).count();
}

bool ProgressDisplay::is_due(double share) const {
    return !quiet_ && (share == 1 || seconds() >= next_due_);
}

void ProgressDisplay::draw(double share, double seconds_left, const std::string& status) {
    const std::string text = fmt::format("{}  {} left", status, rounded_time(seconds_left));
    if (!console_.log_width) {
        // Lines thin out as work goes on, so that a night's log stays short.
        next_due_ = seconds() + std::max(seconds_between_lines, seconds() / 20);
        *console_.log << text + "\n" << std::flush;
        return;
    }
    next_due_ = seconds() + seconds_between_bars;
    const std::size_t columns = *console_.log_width;
    const std::size_t width = std::clamp(columns - std::min(columns, status_width + 4), narrowest_bar, widest_bar);
    *console_.log << fmt::format("\r{}\x1b[K", (bar(share, width) + text).substr(0, columns - 1)) << std::flush;
    bar_drawn_ = true;
}

void ProgressDisplay::end_bar() {
    if (std::exchange(bar_drawn_, false)) {
        *console_.log << '\n';
    }
}

}  // namespace brood
