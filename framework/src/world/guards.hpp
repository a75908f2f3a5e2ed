#pragma once

// Keeps a component's NaN from spreading, and remembers whose it was.

#include <brood/batch.hpp>
#include <optional>

#include <string>

namespace brood {

struct Guard {
    std::string complaint;
    Rows rows;
    Row alarm;  ///< 0 until one of the rows is not finite, and NaN from then on.

    void check(Batch& batch) const;
};

/// Actuators can count on numbers from -1 to 1. A NaN becomes 0. With `members`, only those robots' actions change.
void copy_as_action(Batch& batch, Row output, Row action, std::optional<Row> members);

}  // namespace brood
