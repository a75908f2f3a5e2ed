#include "builds.hpp"

#include <algorithm>

namespace brood {

Builds::Builds(Setup& robot, Scene& scene) : scene_(&scene), variant_(robot.provide(variant)) {
    scene.build = {robot.state(), robot.state(), robot.state(), robot.state(), robot.state()};
    std::size_t first = scene.body.builds.front().count;
    for (const Setup& table : robot.children(Body::variants)) {
        robot.offer(squads_.emplace_back(Squad{table.name(), first, table.count(Body::Variant::count)}));
        first += squads_.back().count;
    }
}

void Builds::reset(Batch& batch) const {
    const BuildRows& rows = scene_->build;
    std::size_t first = 0;
    std::size_t number = 0;
    for (const Body::Build& build : scene_->body.builds) {
        for (std::size_t world = 0; world < batch.worlds(); ++world) {
            for (std::size_t member = first; member < first + build.count; ++member) {
                const Column robot(batch, world * batch.robots_per_world() + member);
                robot[variant_] = static_cast<float>(number);
                robot[rows.radius] = robot[build.diameter.row] / 2;
                robot[rows.max_speed] = robot[build.max_speed.row];
                robot[rows.max_spin] = 2 * robot[build.max_speed.row] / robot[build.axle.row];
                robot[rows.sight] = static_cast<float>(build.sight);
                robot[rows.channel] = static_cast<float>(build.channel);
            }
        }
        ++number;
        first += build.count;
    }
}

}  // namespace brood
