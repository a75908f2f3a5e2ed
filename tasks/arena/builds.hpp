#pragma once

#include <brood/arena/scene.hpp>
#include <brood/setup.hpp>
#include <brood/task.hpp>

#include <deque>

namespace brood {

/// Gives each robot the size, speed and sight of its variant.
class Builds {
public:
    static constexpr Signal variant{.name = "variant",
                                    .help = "0, or the place of its entry in robot.variants, from 1."};

    /// Fills in the scene's `build`.
    Builds(Setup& robot, Scene& scene);

    void reset(Batch& batch) const;

private:
    const Scene* scene_;
    Row variant_;
    std::deque<Squad> squads_;
};

}  // namespace brood
