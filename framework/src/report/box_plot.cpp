#include "report/box_plot.hpp"

#include "report/markup.hpp"
#include "report/palette.hpp"
#include "report/ticks.hpp"

#include <brood/drawing.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace brood {
namespace {

constexpr double border = 24;
constexpr double plot_width = 380;
constexpr double line_height = 48;
constexpr double box_height = 18;

/// From one tick to another, round all the finite scores.
class Axis {
public:
    explicit Axis(const Comparison& comparison) {
        for (const GroupSummary& group : comparison.groups) {
            for (const double score : group.sample) {
                low_ = std::isfinite(score) ? std::min(low_, score) : low_;
                high_ = std::max(high_, score);
            }
        }
        if (low_ > high_) {
            low_ = high_ = 0;
        }
        const double least_span = std::max(std::abs(high_) * 1e-4, low_ == high_ ? 1.0 : 0.0);
        step_ = tick_step(std::max(high_ - low_, least_span) / 6);
        low_ = std::floor(low_ / step_) * step_;
        high_ = std::max(std::ceil(high_ / step_) * step_, low_ + step_);
    }

    /// A score that is not finite ranks last, so it stands at the left end.
    [[nodiscard]] double x(double score) const {
        return border + (std::isfinite(score) ? (score - low_) / (high_ - low_) * plot_width : 0);
    }

    [[nodiscard]] std::string marks(double y) const {
        std::string text = fmt::format(R"(<path d="M{} {}h{}" stroke="gray"/>)", border, y, plot_width);
        for (long tick = std::lround(low_ / step_); tick <= std::lround(high_ / step_); ++tick) {
            const double value = static_cast<double>(tick) * step_;
            text += fmt::format(
                R"(<path d="M{0:.1f} {1}v4" stroke="gray"/><text x="{0:.1f}" y="{1}" dy="17" text-anchor="middle">{2:g}</text>)",
                x(value), y, value);
        }
        return text + '\n';
    }

private:
    double low_ = HUGE_VAL;
    double high_ = -HUGE_VAL;
    double step_ = 1;
};

std::string box_of(const GroupSummary& group, const Axis& axis, double top) {
    const std::string_view colour = palette.at(static_cast<std::size_t>(Colour::blue));
    const double left = axis.x(group.quartiles.low);
    std::string text = fmt::format(R"(<text x="{}" y="{}" dy="-5">{}</text>)", border, top, escape_markup(group.title));
    text += fmt::format(R"(<rect x="{:.1f}" y="{}" width="{:.1f}" height="{}" fill="{}" opacity="0.2"/>)", left, top,
                        axis.x(group.quartiles.high) - left, box_height, colour);
    for (std::size_t run = 0; const double score : group.sample) {
        // Neighbours take different heights, so that equal scores do not hide each other.
        const double y = top + box_height * static_cast<double>(1 + run++ * 2 % 5) / 6;
        text += fmt::format(R"(<circle cx="{:.1f}" cy="{:.1f}" r="2" fill="{}"/>)", axis.x(score), y, colour);
    }
    return text +
           fmt::format(R"(<path d="M{:.1f} {}v{}" stroke="black" stroke-width="2"/>)", axis.x(group.median), top,
                       box_height) +
           '\n';
}

}  // namespace

std::string box_plot(const Comparison& comparison) {
    const Axis axis(comparison);
    std::string body;
    double top = border;
    for (const GroupSummary& group : comparison.groups) {
        body += box_of(group, axis, top);
        top += line_height;
    }
    const double baseline = top - box_height;
    return fmt::format(
        R"(<svg xmlns="http://www.w3.org/2000/svg" width="{0}" height="{1}" viewBox="0 0 {0} {1}" font-family="sans-serif" font-size="12">
<rect width="100%" height="100%" fill="white"/>
{2}{3}<text x="50%" y="{4}" dy="36" text-anchor="middle">{5}</text>
</svg>
)",
        plot_width + 2 * border, baseline + line_height, body, axis.marks(baseline), baseline,
        escape_markup(comparison.figure));
}

}  // namespace brood
