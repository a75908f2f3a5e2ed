#include "colony.hpp"

#include <algorithm>

namespace brood {
namespace {

/// Active walkers (Helbing, Keltsch and Molnár 1997). Each heads for a gate, but is drawn towards worn ground that it
/// can see, and wears the ground itself. Grass grows back.
class DesirePaths final : public Colony {
public:
    static constexpr Integer step_count = duration(3000, "In each, every walker goes one cell.");
    static constexpr Integer walkers = agents(30);
    static constexpr Integer size = side(60, 2000);
    static constexpr Tuples gates{.name = "gates",
                                  .fallback = "[[0.1, 0.15], [0.9, 0.15], [0.5, 0.85]]",
                                  .form = "[x, y]",
                                  .width = {2, 2},
                                  .range = {0, 1},
                                  .length = {2, 100},
                                  .help = "As shares of the lawn's side."};
    static constexpr Real attraction{.name = "attraction",
                                     .fallback = 0.8,
                                     .range = {0, 0.99},
                                     .help = "The pull of worn ground at most, where the gate's is 1."};
    static constexpr Real sight{.name = "sight",
                                .fallback = 5,
                                .range = {0.5, 100},
                                .unit = "cells",
                                .help = "Over which that pull falls off."};
    static constexpr Real wear{
        .name = "wear", .fallback = 0.03, .range = {0, 1}, .help = "The share of the grass that a footstep takes."};
    static constexpr Real regrowth{
        .name = "regrowth", .fallback = 0.003, .range = {0, 1}, .help = "The share of the wear that heals in a step."};
    static constexpr Signal worn{.name = "worn", .help = "The share of the lawn that is more than half bare."};
    static constexpr Signal comfort{.name = "comfort",
                                    .help = "How bare the ground under the walkers is, from 0 to 1."};
    static constexpr Signal detour{.name = "detour",
                                   .help = "The length of the journeys so far, over that of straight ones."};

    explicit DesirePaths(Setup& setup)
        : Colony(setup, step_count, "comfort / detour"),
          lattice_{whole(setup, size), whole(setup, size)},
          attraction_(setup.varying(attraction)),
          sight_(setup.varying(sight)),
          wear_(setup.varying(wear)),
          regrowth_(setup.varying(regrowth)),
          worn_(setup.provide(worn)),
          comfort_(setup.provide(comfort)),
          detour_(setup.provide(detour)),
          walked_(setup.state()),
          straight_(setup.state()),
          walkers_(setup.world_array<Walker>(setup.count(walkers))),
          bare_(setup.world_array<float>(lattice_.size())),
          seen_(setup.world_array<float>(lattice_.size())),
          room_(setup.scratch<std::vector<float>>()) {
        for (const std::vector<double>& gate : setup[gates]) {
            gates_.push_back(Point{gate[0], gate[1]} * lattice_.width);
        }
    }

    void draw(Drawing& drawing) const override {
        look_at(lattice_, drawing);
        drawing.polygon(0, 0, lattice_.bounds().corners(), {.colour = Colour::green, .filled = true, .opacity = 0.25});
        drawing.grid(lattice_.bounds(), bare_, lattice_.index({0, 1}), {.colour = Colour::red, .layer = "wear"});
        for (const Point gate : gates_) {
            drawing.circle(gate.x, gate.y, 1);
        }
    }

private:
    struct Walker {
        Point place;
        std::size_t from;
        std::size_t to;
        float steps;
    };

    void set_out(Walker& walker, std::size_t from, Random& random) const {
        walker = {gates_[from], from, (from + 1 + random.below(gates_.size() - 1)) % gates_.size(), 0};
    }

    void begin(Nest nest, Random& random) const override {
        for (Walker& walker : nest[walkers_]) {
            set_out(walker, random.below(gates_.size()), random);
        }
        nest[detour_] = 1;
    }

    [[nodiscard]] std::size_t cell_at(Point place) const {
        const auto inside = [&](double value) { return std::clamp(static_cast<int>(value), 0, lattice_.width - 1); };
        return lattice_.index({inside(place.x), inside(place.y)});
    }

    /// What a walker sees is the wear, blurred: a level that spreads and fades, and that the wear feeds.
    std::size_t advance(Nest nest, Random& random) const override {
        constexpr float spreading = 0.2F;
        const float fading = spreading / (nest[sight_] * nest[sight_]);
        const std::span<float> seen = nest[seen_];
        std::ranges::transform(seen, nest[bare_], seen.begin(),
                               [fading](float level, float bare) { return level + fading * bare; });
        Weathering{.evaporation = fading, .diffusion = spreading}.apply(lattice_, seen, nest.batch()[room_]);
        Weathering{.evaporation = nest[regrowth_]}.apply(lattice_, nest[bare_], nest.batch()[room_]);
        nest[comfort_] = 0;
        for (Walker& walker : nest[walkers_]) {
            walk(nest, walker, random);
        }
        nest.set(worn_,
                 static_cast<double>(std::ranges::count_if(nest[bare_], [](float bare) { return bare > 0.5F; })) /
                     static_cast<double>(lattice_.size()));
        return walkers_.size;
    }

    void walk(Nest nest, Walker& walker, Random& random) const {
        constexpr double faint = 0.002;
        const Point way = gates_[walker.to] - walker.place;
        if (length(way) < 1.5) {
            nest[walked_] += walker.steps + static_cast<float>(length(way));
            nest[straight_] += static_cast<float>(length(gates_[walker.to] - gates_[walker.from]));
            nest[detour_] = nest[straight_] > 0 ? nest[walked_] / nest[straight_] : 1;
            set_out(walker, walker.to, random);
            return;
        }
        const auto rise = [&](Point step) {
            return nest[seen_][cell_at(walker.place + step)] - nest[seen_][cell_at(walker.place - step)];
        };
        const Point slope{rise({1, 0}), rise({0, 1})};
        const Point heading = way * (1 / length(way)) + slope * (nest[attraction_] / (length(slope) + faint)) +
                              Point{random.uniform(-0.3, 0.3), random.uniform(-0.3, 0.3)};
        walker.place = walker.place + heading * (1 / (length(heading) + 1e-9));
        walker.steps += 1;
        float& bare = nest[bare_][cell_at(walker.place)];
        nest[comfort_] += bare / static_cast<float>(walkers_.size);
        bare += nest[wear_] * (1 - bare);
    }

    Lattice lattice_;
    std::vector<Point> gates_;
    Varying attraction_;
    Varying sight_;
    Varying wear_;
    Varying regrowth_;
    Row worn_;
    Row comfort_;
    Row detour_;
    Row walked_;
    Row straight_;
    WorldArray<Walker> walkers_;
    WorldArray<float> bare_;
    WorldArray<float> seen_;
    Scratch<std::vector<float>> room_;
};

}  // namespace

BROOD_REGISTER(DesirePaths, "desire_paths", "Walkers wear trails into a lawn, and follow them.",
               DesirePaths::step_count, DesirePaths::walkers, DesirePaths::size, DesirePaths::gates,
               DesirePaths::attraction, DesirePaths::sight, DesirePaths::wear, DesirePaths::regrowth,
               Colony::step_number, Colony::agent_steps, DesirePaths::worn, DesirePaths::comfort, DesirePaths::detour);

}  // namespace brood
