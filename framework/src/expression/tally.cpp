#include <brood/tally.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <numeric>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "framework/src/expression/tally.cpp"
#include <hwy/foreach_target.h>

#include <brood/simd/lanes.hpp>

HWY_BEFORE_NAMESPACE();
namespace brood::HWY_NAMESPACE {
namespace {

void accumulate(const float* values, float* sums, float* roundings, std::size_t width) {
    for (std::size_t column = 0; column < width; column += lanes) {
        add_to_sum(load(values + column), sums + column, roundings + column);
    }
}

}  // namespace
}  // namespace brood::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace brood {

HWY_EXPORT(accumulate);

bool Tally::is_defined(const Settings& settings) {
    return settings.has(step) || settings.has(total) || settings.has(final);
}

Tally::RunningSum::RunningSum(Setup& setup, std::size_t window_steps)
    : sum(setup.state()),
      rounding(setup.state()),
      window(setup.state(window_steps)),
      result(window_steps > 0 ? setup.state() : sum) {}

void Tally::RunningSum::add(Batch& batch, Row values) const {
    HWY_DYNAMIC_DISPATCH(accumulate)(batch[values], batch[sum], batch[rounding], batch.width());
    if (window.count > 0) {
        slide(batch, values);
    }
}

/// Taking old values away again would leave their rounding behind, or their infinity. So the steps are cut into rounds
/// of one window, and a window is the sum of this round so far and of the tail of the last.
void Tally::RunningSum::slide(Batch& batch, Row values) const {
    const std::size_t width = batch.width();
    const auto clear_sum = [&] {
        std::fill_n(batch[sum], width, 0.0F);
        std::fill_n(batch[rounding], width, 0.0F);
    };
    std::copy_n(batch[values], width, batch[window[(batch.step() - 1) % window.count]]);
    const std::size_t oldest = batch.step() % window.count;
    if (oldest == 0) {
        clear_sum();
        for (std::size_t tail = window.count; tail-- > 0;) {
            HWY_DYNAMIC_DISPATCH(accumulate)(batch[window[tail]], batch[sum], batch[rounding], width);
            std::copy_n(batch[sum], width, batch[window[tail]]);
        }
        clear_sum();
    }
    std::transform(batch[sum], batch[sum] + width, batch[window[oldest]], batch[result], std::plus{});
}

Tally::Tally(Setup& setup, Row score, std::span<const Text> parts) : Tally(setup, score, parts, 0) {}

Tally::Tally(Setup& setup, Row score, std::span<const Text> parts, std::size_t window_steps)
    : steps_(setup.steps()), window_(window_steps), score_(score) {
    if (!is_defined(setup)) {
        throw InputError(fmt::format("'{}' needs a step, total or final expression", setup.name()), setup.origin());
    }
    for (const Text& part : parts) {
        if (!setup.has(part)) {
            continue;
        }
        if (part.name == final.name) {
            final_.emplace(setup, part);
        } else {
            parts_.push_back({Expression(setup, part), RunningSum(setup, window_), part.name == step.name});
        }
    }
}

Tally Tally::measure(Setup& setup, std::size_t usual_window) {
    const std::size_t window_steps = setup.has(window) ? setup.count(window) : usual_window;
    Tally tally(setup, setup.measure(setup.name()), all_parts, window_steps);
    if (tally.parts_.empty() && (setup.has(when) || setup.has(window))) {
        throw InputError("when and window apply to step and total, and this measure has neither", setup.origin());
    }
    if (usual_window > 0) {
        tally.steps_ = 0;
    }
    if (setup.has(when)) {
        tally.condition_ = {Expression(setup, when), setup.state(), RunningSum(setup, window_steps)};
    }
    return tally;
}

void Tally::observe(Batch& batch) const {
    const auto mask = [&](Row values, auto keep) {
        const float* holds = batch[condition_->expression.result()];
        std::transform(holds, holds + batch.width(), batch[values], batch[condition_->masked],
                       [&](float truth, float value) { return truth != 0 ? keep(value) : 0; });
        return condition_->masked;
    };
    if (condition_) {
        condition_->expression.evaluate(batch);
        condition_->count.add(batch, mask(condition_->masked, [](float /*value*/) { return 1.0F; }));
    }
    for (const Part& part : parts_) {
        part.expression.evaluate(batch);
        const Row values = part.expression.result();
        part.running.add(batch, condition_ ? mask(values, std::identity{}) : values);
    }
}

/// With `when`, a mean is over all such steps of a world's robots, so that one robot with none does not make it NaN.
void Tally::score(Batch& batch) const {
    const std::size_t columns = batch.columns();
    float* scores = batch[score_];
    if (final_) {
        final_->evaluate(batch);
        std::copy_n(batch[final_->result()], columns, scores);
    } else {
        std::fill_n(scores, columns, 0.0F);
    }
    for (const Part& part : parts_) {
        const auto add = [&](std::size_t first, std::size_t count, float divisor) {
            std::transform(scores + first, scores + first + count, batch[part.running.result] + first, scores + first,
                           [divisor](float so_far, float sum) { return so_far + sum / divisor; });
        };
        if (!part.is_mean || !condition_) {
            const std::size_t whole = steps_ > 0 ? steps_ : batch.step();
            const std::size_t steps = window_ > 0 ? std::min(window_, batch.step()) : whole;
            add(0, columns, part.is_mean ? static_cast<float>(steps) : 1);
            continue;
        }
        for (std::size_t world = 0; world < batch.worlds(); ++world) {
            const std::span<const float> counts = batch.in_world(condition_->count.result, world);
            const double mean = std::accumulate(counts.begin(), counts.end(), 0.0) / static_cast<double>(counts.size());
            add(world * counts.size(), counts.size(), static_cast<float>(mean));
        }
    }
}

}  // namespace brood
#endif
