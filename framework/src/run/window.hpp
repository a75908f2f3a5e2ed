#pragma once

#include <brood/batch.hpp>
#include <brood/setup.hpp>

#include <cstddef>

namespace brood {

/// What a running sum has gained in its last few steps. It keeps a row for each of them.
class Window {
public:
    Window(Setup& setup, Row sum, std::size_t steps) : sum_(sum), past_(setup.state(steps)), gained_(setup.state()) {}

    /// For a sum that does not start at zero.
    void reset(Batch& batch) const;

    /// Call it once in each step, when the sum is up to date.
    void step(Batch& batch) const;

    [[nodiscard]] Row gained() const { return gained_; }

private:
    Row sum_;
    Rows past_;
    Row gained_;
};

}  // namespace brood
