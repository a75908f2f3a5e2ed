#include <brood/arena/arena.hpp>
#include <brood/arena/scene.hpp>
#include <brood/arena/sensing.hpp>
#include <brood/drawing.hpp>
#include <brood/expression.hpp>
#include <brood/lattice.hpp>

#include <algorithm>
#include <cmath>

namespace brood {
namespace {

/// A floor that robots mark and smell.
class Pheromone final : public Feature {
public:
    static constexpr Text deposit{
        .name = "deposit",
        .help = "An expression for what a robot lays in a step. Unset: a further output of the controller."};
    static constexpr Real cell{
        .name = "cell", .range = sizes, .unit = "m", .help = "The side of a cell. Unset: a robot's diameter."};
    static constexpr Real evaporation{
        .name = "evaporation", .fallback = 0.005, .range = {0, 1}, .help = "The share that goes in a step."};
    static constexpr Real diffusion{
        .name = "diffusion",
        .fallback = 0,
        .range = {0, 0.25},
        .help = "The share of the difference that crosses to each neighbouring cell in a step."};
    static constexpr Tuples points{.name = "points",
                                   .fallback = "[[0.06, 0.05], [0.06, -0.05]]",
                                   .form = "[ahead, left]",
                                   .width = {2, 2},
                                   .range = coordinates,
                                   .length = {1, 1024},
                                   .unit = "m",
                                   .help = "Where a robot smells it."};
    static constexpr Signal smell{
        .name = "NAME", .role = Signal::Role::sense, .help = "At each point, level / (1 + level)."};
    static constexpr Signal lay{
        .name = "lay_NAME", .role = Signal::Role::action, .help = "Without deposit: what it lays, if above 0."};

    explicit Pheromone(Setup& setup)
        : scene_(&setup.require<Scene>()),
          bounds_(scene_->geometry->outline.bounds()),
          evaporation_(setup.varying(evaporation)),
          diffusion_(setup.varying(diffusion)),
          points_(setup[points]),
          smells_(setup.provide(smell, points_.size())),
          room_(setup.scratch<std::vector<float>>()) {
        constexpr double most_cells_along = 20'000;
        setup.suggest(cell, 2 * scene_->body.radius);
        cell_ = setup[cell];
        if (std::max(bounds_.size().x, bounds_.size().y) / cell_ > most_cells_along) {
            throw InputError("the floor would have more than 20,000 cells along a side", setup.origin(cell));
        }
        lattice_ = {static_cast<int>(std::ceil(bounds_.size().x / cell_)),
                    static_cast<int>(std::ceil(bounds_.size().y / cell_))};
        pair_points(setup, smells_, points_);
        levels_ = setup.world_array<float>(lattice_.size());
        amount_ = setup.has(deposit) ? deposit_.emplace(setup, deposit).result() : setup.provide(lay);
    }

    void step(Batch& batch) const override {
        if (deposit_) {
            deposit_->evaluate(batch);
        }
        for (std::size_t world = 0; world < batch.worlds(); ++world) {
            const std::span<float> levels = batch.in_world(levels_, world);
            const Column first(batch, world * batch.robots_per_world());
            for (std::size_t number = 0; number < batch.robots_per_world(); ++number) {
                const Column robot(batch, first.index() + number);
                levels[cell_under(robot, {})] += robot[amount_] > 0 ? std::min(robot[amount_], 1e6F) : 0;
            }
            Weathering{first[evaporation_.row], first[diffusion_.row]}.apply(lattice_, levels, batch[room_]);
            for (std::size_t number = 0; number < batch.robots_per_world(); ++number) {
                const Column robot(batch, first.index() + number);
                for (std::size_t point = 0; point < points_.size(); ++point) {
                    const float level = levels[cell_under(robot, {points_[point][0], points_[point][1]})];
                    robot[smells_[point]] = level / (1 + level);
                }
            }
        }
    }

    void draw(Drawing& drawing) const override {
        drawing.grid({bounds_.low, bounds_.low + lattice_.bounds().size() * cell_}, levels_, lattice_.index({0, 1}),
                     {.colour = Colour::purple, .opacity = 0.7, .layer = "pheromone"}, 0.3);
    }

private:
    [[nodiscard]] std::size_t cell_under(Column robot, Point offset) const {
        const Pose& pose = scene_->pose;
        const Point place = (pose.place(robot) + rotated(offset, pose.heading(robot)) - bounds_.low) * (1 / cell_);
        const auto inside = [](double value, int count) {
            return value > 0 ? static_cast<int>(std::min(value, count - 1.0)) : 0;
        };
        return lattice_.index({inside(place.x, lattice_.width), inside(place.y, lattice_.depth)});
    }

    const Scene* scene_;
    Box bounds_;
    double cell_ = 0;
    Lattice lattice_;
    Varying evaporation_;
    Varying diffusion_;
    std::vector<std::vector<double>> points_;
    Rows smells_;
    std::optional<Expression> deposit_;
    Row amount_;
    WorldArray<float> levels_;
    Scratch<std::vector<float>> room_;
};

}  // namespace

BROOD_REGISTER(Pheromone, "pheromone", "A floor that robots mark and smell, and on which the marks fade.",
               Pheromone::deposit, Pheromone::cell, Pheromone::evaporation, Pheromone::diffusion, Pheromone::points,
               Pheromone::smell, Pheromone::lay);

}  // namespace brood
