#pragma once

#include <brood/component.hpp>
#include <string>

#include <cstddef>

namespace brood {

/// The framework offers this once the task is built.
struct EpisodeLength {
    static constexpr std::string_view description = "a task that runs in steps";

    std::size_t steps = 0;
};

/// A task offers one for each named group of its robots. A team of the same name takes them.
struct Squad {
    std::string name;
    std::size_t first = 0;
    std::size_t count = 0;
};

/// The world that controllers are tried in. `reset` starts each trial and makes the first observations; `step` carries
/// out the controller's actions and observes again.
class Task : public Stage {
public:
    static constexpr Integer trials{.name = "trials",
                                    .fallback = 1,
                                    .range = {1, 1e6},
                                    .help = "Episodes that each genome is scored on; its fitness is their mean."};

    static constexpr Kind kind{
        .name = "task", .summary = "The world that controllers are tried in.", .shared = parameters<trials>};

    /// The length of an episode that does not end early.
    [[nodiscard]] virtual std::size_t steps() const = 0;

    /// Takes a robot out of its world, just after `reset`, so that the others go on as if it were not there. Returns
    /// whether the task can do that.
    [[nodiscard]] virtual bool withdraw(Column /*robot*/) const { return false; }
};

}  // namespace brood
