#include <brood/drawing.hpp>
#include <brood/fitness.hpp>
#include <brood/math.hpp>
#include <brood/neurons.hpp>
#include <brood/task.hpp>

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>

namespace brood {
namespace {

constexpr int side = 24;

struct Cell {
    int x;
    int y;

    bool operator==(const Cell&) const = default;
    [[nodiscard]] Cell moved(std::size_t way) const {
        constexpr std::array<Cell, 4> ways{{{1, 0}, {0, 1}, {-1, 0}, {0, -1}}};
        return {std::clamp(x + ways[way].x, 0, side - 1), std::clamp(y + ways[way].y, 0, side - 1)};
    }
};

/// All that follows from where the prey is, as seen from the agent.
struct Bearing {
    explicit Bearing(Point offset) : distance(length(offset)) {
        const double angle = std::atan2(offset.y, offset.x);
        sector = static_cast<std::size_t>(std::lround(angle * 4 / std::numbers::pi + 8)) % 8;
        const double fear = distance <= 4 ? 15 - distance : std::max(9 - distance / 2, 1.0);
        double total = 0;
        for (std::size_t way = 0; way < odds.size(); ++way) {
            const double from_agent =
                std::abs(std::remainder(static_cast<double>(way) / 2 - 1 - angle / std::numbers::pi, 2));
            odds[way] = total += std::exp(0.33 * from_agent * fear);
        }
    }

    double distance;
    std::size_t sector;
    std::array<double, 4> odds{};  ///< Of the prey's moves, added up.
};

/// Gomez and Miikkulainen (1997). The prey has a head start that takes it out of sight, so the agent must remember
/// which way it went.
class PreyCapture final : public Task {
public:
    static constexpr Integer step_count{
        .name = "steps", .fallback = 100, .range = {1, 1e7}, .help = "The agent's moves."};
    static constexpr Integer head_start{.name = "head_start",
                                        .fallback = 4,
                                        .range = {0, 1000},
                                        .help = "Moves of the prey that the agent only watches."};
    static constexpr Real speed{
        .name = "prey_speed", .fallback = 1, .range = {0, 1}, .help = "The chance that it moves in a later step."};
    static constexpr Real range{
        .name = "range", .fallback = 5, .range = {0, 100}, .unit = "cells", .help = "How far the agent senses it."};
    static constexpr Signal places{.name = "place", .unit = "cells", .help = "x and y of the agent, then of the prey."};
    static constexpr Signal prey{
        .name = "prey",
        .role = Signal::Role::sense,
        .help = "1 in the eighth of the compass that it is in, then 1 if it is within 2 cells."};
    static constexpr Signal walls{.name = "walls",
                                  .role = Signal::Role::sense,
                                  .help = "East, north, west and south: from 0 at 4 cells to 1 beside it."};
    static constexpr Signal moves{
        .name = "move", .role = Signal::Role::action, .help = "The largest picks one of the same four ways."};
    static constexpr Signal caught{.name = "caught", .help = "1 once the two have shared a cell."};

    explicit PreyCapture(Setup& setup)
        : head_start_(setup.count(head_start)),
          steps_(setup.count(step_count) + head_start_),
          speed_(setup[speed]),
          range_(setup[range]),
          places_(setup.provide(places, 4)),
          prey_(setup.provide(prey, 9)),
          walls_(setup.provide(walls, 4)),
          moves_(setup.provide(moves, 4)),
          caught_(setup.provide(caught)),
          chosen_(setup.state()),
          dice_(setup.state(2)) {
        for (int y = 1 - side; y < side; ++y) {
            for (int x = 1 - side; x < side; ++x) {
                bearings_.emplace_back(Point{1.0 * x, 1.0 * y});
            }
        }
        setup.offer(usual_fitness_);
    }

    [[nodiscard]] std::size_t steps() const override { return steps_; }

    void reset(Batch& batch) const override {
        constexpr int margin = 4;
        for (std::size_t column = 0; column < batch.columns(); ++column) {
            Random random = batch.random(column, stream());
            const auto between = [&](int low, int high) {
                return low + static_cast<int>(random.uniform() * (high - low + 1));
            };
            const Cell quarry{between(margin, side - 1 - margin), between(margin, side - 1 - margin)};
            Cell agent = quarry;
            while (bearing(agent, quarry).distance < 2 || bearing(agent, quarry).distance > margin) {
                agent = {quarry.x + between(-margin, margin), quarry.y + between(-margin, margin)};
            }
            place({batch, column}, agent, quarry);
        }
    }

    void step(Batch& batch) const override {
        pick_strongest(batch, moves_, chosen_);
        math::draw_uniform(batch, dice_, stream());
        std::fill_n(batch[prey_[0]], prey_.count * batch.stride(), 0.0F);
        const bool watches = batch.step() <= head_start_;
        for (std::size_t column = 0; column < batch.columns(); ++column) {
            const Column world(batch, column);
            const auto whole = [&](Row row) { return static_cast<int>(world[row]); };
            Cell agent{whole(places_[0]), whole(places_[1])};
            Cell quarry{whole(places_[2]), whole(places_[3])};
            agent = watches || agent == quarry ? agent : agent.moved(static_cast<std::size_t>(whole(chosen_)));
            if (agent != quarry && (watches || world[dice_[0]] < speed_)) {
                const std::array<double, 4>& odds = bearing(agent, quarry).odds;
                const double ticket = world[dice_[1]] * odds.back();
                quarry = quarry.moved(
                    static_cast<std::size_t>(std::ranges::count_if(odds, [&](double sum) { return sum <= ticket; })));
            }
            place(world, agent, quarry);
        }
    }

    void draw(Drawing& drawing) const override {
        drawing.view = Box{{-0.5, -0.5}, {side - 0.5, side - 0.5}};
        drawing.unit = "cells";
        drawing.robots = {.x = places_[0], .y = places_[1], .heading = 0, .radius = 0.45};
        drawing.polygon(0, 0, drawing.view->corners());
        drawing.circle(places_[0], places_[1], range_,
                       {.colour = Colour::sky, .filled = true, .opacity = 0.15, .layer = "sight"});
        drawing.circle(places_[2], places_[3], 0.4, {.colour = Colour::orange, .filled = true});
    }

private:
    [[nodiscard]] const Bearing& bearing(Cell agent, Cell quarry) const {
        const int index = (quarry.y - agent.y + side - 1) * (2 * side - 1) + quarry.x - agent.x + side - 1;
        return bearings_[static_cast<std::size_t>(index)];
    }

    void place(Column world, Cell agent, Cell quarry) const {
        const std::array numbers{agent.x, agent.y, quarry.x, quarry.y};
        const std::array gaps{side - 1 - agent.x, side - 1 - agent.y, agent.x, agent.y};
        for (std::size_t index = 0; index < 4; ++index) {
            world[places_[index]] = static_cast<float>(numbers[index]);
            world[walls_[index]] = static_cast<float>(std::max(4 - gaps[index], 0)) / 4;
        }
        const Bearing& seen = bearing(agent, quarry);
        world[prey_[seen.sector]] = seen.distance <= range_ ? 1 : 0;
        world[prey_[8]] = seen.distance <= std::min<double>(range_, 2) ? 1 : 0;
        world[caught_] = agent == quarry ? 1 : 0;
    }

    std::size_t head_start_;
    std::size_t steps_;
    double speed_;
    double range_;
    Rows places_;
    Rows prey_;
    Rows walls_;
    Rows moves_;
    Row caught_;
    Row chosen_;
    Rows dice_;
    std::vector<Bearing> bearings_;
    UsualFitness usual_fitness_{.final = "caught", .until = "caught"};
};

}  // namespace

BROOD_REGISTER(PreyCapture, "prey_capture", "Catch a prey on a grid of 24 by 24 cells. The fitness is 1 for a capture.",
               PreyCapture::step_count, PreyCapture::head_start, PreyCapture::speed, PreyCapture::range,
               PreyCapture::places, PreyCapture::prey, PreyCapture::walls, PreyCapture::moves, PreyCapture::caught);

}  // namespace brood
