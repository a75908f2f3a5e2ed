#include "colony.hpp"

#include <algorithm>

namespace brood {
namespace {

/// Two branches between a nest and food (Deneubourg et al. 1990). In each second an ant sets out, from the two ends in
/// turn. It marks its branch as it enters and as it leaves.
class BinaryBridge final : public Colony {
public:
    static constexpr Integer ants = duration(1000, "The ants, of which one sets out in each second.");
    static constexpr Real k = TrailChoice::threshold(20);
    static constexpr Integers crossings{.name = "crossings",
                                        .fallback = "[0, 0]",
                                        .range = {0, 1e6},
                                        .length = {2, 2},
                                        .help = "The seconds that each branch takes."};
    static constexpr Signal first{.name = "first", .help = "1 if this step's ant took the first branch, else 0."};
    static constexpr Signal share{.name = "first_share", .help = "Of all ants so far, those that did."};

    explicit BinaryBridge(Setup& setup)
        : Colony(setup, ants, "first_share"),
          choice_{setup.varying(k), setup.varying(TrailChoice::exponent)},
          crossings_(setup[crossings]),
          first_(setup.provide(first)),
          share_(setup.provide(share)),
          firsts_(setup.state()),
          marks_(setup.world_array<float>(4)),
          taken_(setup.world_array<std::uint8_t>(static_cast<std::size_t>(std::ranges::max(crossings_)) + 1)) {}

    void draw(Drawing& drawing) const override {
        drawing.view = Box{{-1.3, -1}, {1.3, 1}};
        drawing.unit = "";
        drawing.seconds_per_step = 1;
        for (std::size_t branch = 0; branch < 2; ++branch) {
            const double bend = (branch == 0 ? 0.9 : -0.9) * static_cast<double>(crossings_[branch] + 1) /
                                static_cast<double>(taken_.size);
            const std::vector<Point> way{{-1, 0}, {0, bend * 0.8}, {1, 0}, {0, bend}};
            drawing.polygon(0, 0, way,
                            {.colour = Colour::purple,
                             .filled = true,
                             .opacity = {share_, branch == 0 ? 1.0 : -1.0, branch == 0 ? 0.0 : 1.0}});
            drawing.polygon(0, 0, way);
        }
        drawing.label(-1.15, 0, "nest");
        drawing.label(1.15, 0, "food");
    }

private:
    std::size_t advance(Nest nest, Random& random) const override {
        const std::size_t now = nest.step();
        const auto marks_at = [&](std::size_t end) { return nest[marks_].subspan(2 * (end % 2), 2); };
        const bool second = choice_.takes_second(nest, marks_at(now)[0], marks_at(now)[1], random);
        nest[taken_][now % taken_.size] = second ? 1 : 0;
        marks_at(now)[second ? 1 : 0] += 1;
        for (std::size_t branch = 0; branch < 2; ++branch) {
            if (const auto time = static_cast<std::size_t>(crossings_[branch]);
                now > time && nest[taken_][(now - time) % taken_.size] == branch) {
                marks_at(now - time + 1)[branch] += 1;
            }
        }
        nest[firsts_] += nest[first_] = second ? 0 : 1;
        nest[share_] = nest[firsts_] / static_cast<float>(now);
        return 1;
    }

    TrailChoice choice_;
    std::vector<std::int64_t> crossings_;
    Row first_;
    Row share_;
    Row firsts_;
    WorldArray<float> marks_;         ///< At each end, on each branch.
    WorldArray<std::uint8_t> taken_;  ///< The branches of the ants that may still be on their way.
};

}  // namespace

BROOD_REGISTER(BinaryBridge, "binary_bridge", "Ants choose between two branches by their pheromone.",
               BinaryBridge::ants, BinaryBridge::k, TrailChoice::exponent, BinaryBridge::crossings, Colony::step_number,
               Colony::agent_steps, BinaryBridge::first, BinaryBridge::share);

}  // namespace brood
