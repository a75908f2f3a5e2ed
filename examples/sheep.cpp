#include <brood/plugin.hpp>

/// A sheep that walks away from any robot that comes near. It is the same for all the robots of a world.
class Sheep final : public brood::Feature {
public:
    static constexpr brood::Signal astray{.name = "astray", .unit = "m", .help = "From the sheep to the zone home."};

    explicit Sheep(brood::Setup& setup)
        : scene_(&setup.require<brood::Scene>()),
          home_(setup, "home"),
          place_(setup.world_array<float>(2)),
          astray_(setup.provide(astray)) {}

    void reset(brood::Batch& batch) const override {
        for (std::size_t world = 0; world < batch.worlds(); ++world) {
            put(batch, world, scene_->geometry->outline.bounds().centre());
        }
    }

    void step(brood::Batch& batch) const override {
        for (std::size_t world = 0; world < batch.worlds(); ++world) {
            const std::span<const float> place = batch.in_world(place_, world);
            const brood::Column first(batch, world * batch.robots_per_world());
            brood::Point sheep{place[0], place[1]};
            for (std::size_t number = 0; number < batch.robots_per_world(); ++number) {
                const brood::Point away = sheep - scene_->pose.place(first.teammate(number));
                sheep = sheep + away * (length(away) < 0.15 ? 0.5 * scene_->dt : 0);
            }
            put(batch, world, sheep);
        }
    }

    void draw(brood::Drawing& drawing) const override {
        drawing.circle({place_, 0}, {place_, 1}, 0.02, {.colour = brood::Colour::grey, .filled = true});
    }

private:
    void put(brood::Batch& batch, std::size_t world, brood::Point sheep) const {
        batch.in_world(place_, world)[0] = sheep.x;
        batch.in_world(place_, world)[1] = sheep.y;
        const brood::Point home = home_.place({batch, world * batch.robots_per_world()});
        std::ranges::fill(batch.in_world(astray_, world), length(sheep - home));
    }

    const brood::Scene* scene_;
    brood::ZoneQuery home_;
    brood::WorldArray<float> place_;
    brood::Row astray_;
};

BROOD_REGISTER(Sheep, "sheep", "A sheep for robots to drive home.", Sheep::astray);
