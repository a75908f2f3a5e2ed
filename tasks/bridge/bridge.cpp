#include "statics.hpp"

#include <brood/drawing.hpp>
#include <brood/fitness.hpp>
#include <brood/slots.hpp>
#include <brood/task.hpp>

#include <algorithm>
#include <array>
#include <optional>

namespace brood {
namespace {

constexpr double stud_width = 0.008;
constexpr double brick_height = 0.0096;
constexpr std::array widths{4, 6, 8, 10, 12, 16};

bool collide(const Brick& one, const Brick& other) {
    return one.level == other.level && one.x < other.x + other.width && other.x < one.x + one.width;
}

bool has_room(const Brick& brick, std::span<const Brick> placed) {
    return (brick.level >= 0 || brick.x >= 0) &&
           std::ranges::none_of(placed, [&](const Brick& other) { return collide(brick, other); });
}

/// Each brick is four genes: the earlier one that it is put on, its width, whether it goes underneath, and how far
/// along. A brick with no room is left out, with all that would hang on it.
class BrickGenes final : public SlotStructure {
public:
    BrickGenes(Setup& setup, std::size_t most) {
        std::vector<Slot> all{{1, static_cast<double>(most), true}};
        for (std::size_t brick = 0; brick < most; ++brick) {
            all.insert(all.end(), {Slot::choice(brick + 1), Slot::choice(widths.size()), Slot::choice(2), Slot{0, 1}});
        }
        declare(setup, std::move(all));
    }

    static std::vector<Brick> bricks_of(const Genome& genome) {
        constexpr Brick edge_of_table{-16, -1, 16};
        std::vector<std::optional<Brick>> planned{edge_of_table};
        std::vector<Brick> placed;
        for (std::size_t gene = 1; static_cast<double>(planned.size()) <= genome.genes[0]; gene += 4) {
            const std::optional<Brick> parent = planned[static_cast<std::size_t>(genome.genes[gene])];
            const int width = widths.at(static_cast<std::size_t>(genome.genes[gene + 1]));
            planned.emplace_back();
            if (parent) {
                const Slot places{parent->x - width + 1.0, parent->x + parent->width - 1.0, true};
                const Brick brick{static_cast<int>(places.at(genome.genes[gene + 3])),
                                  parent->level + (genome.genes[gene + 2] > 0 ? -1 : 1), width};
                planned.back() = has_room(brick, placed) ? std::optional(placed.emplace_back(brick)) : std::nullopt;
            }
        }
        return placed;
    }

    [[nodiscard]] Genome draw(Random& random) const override {
        Genome genome = SlotStructure::draw(random);
        genome.genes[0] = 1;
        genome.genes[3] = 0;
        return genome;
    }

    void mutate(Genome& genome, Random& random) const override {
        for (bool goes_on = true; goes_on; goes_on = random.chance(0.5)) {
            change(genome, random);
        }
    }

    [[nodiscard]] Genome cross(const Genome& first, const Genome& second, Random& random) const override {
        Genome child = second;
        const std::size_t kept = 1 + 4 * random.below(static_cast<std::size_t>(first.genes[0]) + 1);
        std::copy_n(first.genes.begin(), kept, child.genes.begin());
        return child;
    }

private:
    void change(Genome& genome, Random& random) const {
        const auto count = static_cast<std::size_t>(genome.genes[0]);
        const bool grows = slots()[0].holds(genome.genes[0] + 1) && random.chance(0.25);
        if (grows || random.chance(0.2)) {
            const std::size_t first = 1 + 4 * (grows ? count : random.below(count));
            for (std::size_t gene = first; gene < first + 4; ++gene) {
                genome.genes[gene] = slots()[gene].draw(random);
            }
            genome.genes[0] += grows ? 1 : 0;
        } else if (count > 1 && random.chance(0.1)) {
            genome.genes[0] -= 1;
        } else {
            vary(genome, 1 + 4 * random.below(count) + (random.chance(0.6) ? 3 : 1), random);
        }
    }
};

/// Funes and Pollack's (1997) bridge: toy bricks that reach out from a table, and must bear their own weight.
class Bridge final : public Task {
public:
    static constexpr Integer most_bricks{
        .name = "most_bricks", .fallback = 30, .range = {1, 200}, .help = "In a structure."};
    static constexpr Reals limits{.name = "torque_limits",
                                  .fallback = "[0.0127, 0.0615, 0.11, 0.193, 0.345, 0.424]",
                                  .range = {1e-9, 1e6},
                                  .length = {1, 64},
                                  .unit = "N m",
                                  .help = "What a joint of 1, 2, ... studs bears. The last holds for wider ones."};
    static constexpr Real weight{.name = "stud_weight",
                                 .fallback = 0.04,
                                 .range = {1e-9, 1e6},
                                 .unit = "N",
                                 .help = "Of a brick, for each 8 mm stud of its width."};
    static constexpr Tuples given{
        .name = "bricks",
        .form = "[x, level, width]",
        .width = {3, 3},
        .range = {-1000, 1000},
        .length = {0, 200},
        .help = "A structure by hand, in studs from the table's edge. Level 0 is on the table."};
    static constexpr Signal reach{.name = "reach", .unit = "m", .help = "Beyond the table's edge."};
    static constexpr Signal stress{
        .name = "stress", .help = "The torque on the worst joint, as a share of its limit. Up to 1 it stands."};
    static constexpr Signal count{.name = "bricks", .help = "How many it has."};

    explicit Bridge(Setup& setup)
        : given_(read_bricks(setup)),
          limits_(setup[limits]),
          reach_(setup.provide(reach)),
          stress_(setup.provide(stress)),
          count_(setup.provide(count)) {
        const std::size_t most = given_.empty() ? setup.count(most_bricks) : given_.size();
        outlines_ = {setup.state(4 * most), most, 4};
        if (given_.empty()) {
            genes_.emplace(setup, most);
        }
        for (double& limit : limits_) {
            limit /= setup[weight] * stud_width;
        }
        setup.offer(usual_fitness_);
    }

    [[nodiscard]] std::size_t steps() const override { return 1; }

    void reset(Batch& batch) const override {
        for (std::size_t column = 0; column < batch.columns(); ++column) {
            const Column bridge(batch, column);
            const std::vector<Brick> bricks = genes_ ? BrickGenes::bricks_of(genes_->genome_of(bridge)) : given_;
            bridge[stress_] = static_cast<float>(stress_of(bricks, limits_));
            bridge[count_] = static_cast<float>(bricks.size());
            for (std::size_t index = 0; index < bricks.size(); ++index) {
                const auto [x, level, width] = bricks[index];
                for (std::size_t row = 0; const double edge : {x * stud_width, level * brick_height,
                                                               (x + width) * stud_width, (level + 1) * brick_height}) {
                    bridge[outlines_[index][row++]] = static_cast<float>(edge);
                }
                bridge[reach_] = std::max(bridge[reach_], bridge[outlines_[index][2]]);
            }
        }
    }

    void step(Batch& /*batch*/) const override {}

    void draw(Drawing& drawing) const override {
        drawing.view = Box{{-0.3, -0.15}, {1, 0.15}};
        drawing.polygon(0, 0, Box{{-0.3, -0.15}, {0, 0}}.corners(),
                        {.colour = Colour::grey, .filled = true, .opacity = 0.45});
        for (std::size_t index = 0; index < outlines_.height; ++index) {
            const Rows box = outlines_[index];
            for (const Style& style : {Style{.colour = Colour::orange, .filled = true}, Style{}}) {
                drawing.marks.push_back(
                    {Mark::Shape::polygon, {box[0], box[1], box[2], box[1], box[2], box[3], box[0], box[3]}, style});
            }
        }
    }

private:
    static std::vector<Brick> read_bricks(const Settings& settings) {
        std::vector<Brick> bricks;
        for (const std::vector<double>& numbers : settings[given]) {
            const Brick brick{static_cast<int>(numbers[0]), static_cast<int>(numbers[1]), static_cast<int>(numbers[2])};
            if (numbers != std::vector<double>{1.0 * brick.x, 1.0 * brick.level, 1.0 * brick.width} ||
                brick.width < 1 || !has_room(brick, bricks)) {
                throw InputError("a brick must be whole studs, and clear of the table and the other bricks",
                                 settings.origin(given, bricks.size()));
            }
            bricks.push_back(brick);
        }
        return bricks;
    }

    std::vector<Brick> given_;
    std::vector<double> limits_;
    Row reach_;
    Row stress_;
    Row count_;
    Matrix outlines_;
    std::optional<BrickGenes> genes_;
    UsualFitness usual_fitness_{.final = "if(stress <= 1, reach - 0.05 * stress, 0)"};
};

}  // namespace

BROOD_REGISTER(
    Bridge, "bridge",
    "Bricks that reach out from a table. The fitness is their reach if they stand, less a little for stress.",
    Bridge::most_bricks, Bridge::limits, Bridge::weight, Bridge::given, Bridge::reach, Bridge::stress, Bridge::count);

}  // namespace brood
