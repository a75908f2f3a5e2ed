#pragma once

#include <brood/batch.hpp>

#include <functional>
#include <string>

namespace brood {

/// A component offers this to add to what `brood analyse` can say about a champion.
struct Analysis {
    using Watcher = std::function<void(Batch&)>;

    /// Runs the test trials one after another, and shows each step to a watcher.
    using Replay = std::function<void(const Watcher&)>;

    std::string_view name;
    std::function<std::string(const Replay&)> table;  ///< As CSV.
};

}  // namespace brood
