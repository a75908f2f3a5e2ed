// Bars are stiff, damped springs with their mass at their ends. They push both ends alike, so only the ground can move
// the centre of mass, whatever evolves.

#include "golem_genome.hpp"

#include <brood/drawing.hpp>
#include <brood/fitness.hpp>
#include <brood/math.hpp>
#include <brood/task.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <utility>

namespace brood {
namespace {

constexpr float control_interval = 0.1F;
constexpr int substeps = 25;
constexpr float substep = control_interval / substeps;
constexpr float gravity = 9.81F;
constexpr float half_bar_mass = 0.05F;
constexpr float stiffness = 1000;
constexpr float damping = 4;
constexpr float longest_stroke = 0.3F;  ///< As a share of a bar's length,
constexpr float stroke_speed = 0.6F;    ///< and the same in a second.

class Golem final : public Task {
public:
    static constexpr Integer step_count{.name = "steps", .fallback = 150, .range = {1, 1e7}, .help = "Of 0.1 s each."};
    static constexpr Real friction{.name = "friction", .fallback = 0.8, .range = {0, 10}, .help = "On the ground."};
    static constexpr Signal x{.name = "x", .unit = "m", .help = "Of the centre of mass, from where it started."};
    static constexpr Signal y{.name = "y", .unit = "m", .help = "Of the centre of mass."};
    static constexpr Signal size{
        .name = "size", .unit = "m", .help = "The longer side of the box round the body, as it was built."};
    static constexpr Signal bars{.name = "bars", .help = "How many it has."};
    static constexpr Signal strain{.name = "strain",
                                   .help = "The most so far that a bar has been off its length, as a share of it."};

    explicit Golem(Setup& setup)
        : steps_(setup.count(step_count)),
          friction_(static_cast<float>(setup[friction])),
          genes_(setup),
          x_(setup.provide(x)),
          y_(setup.provide(y)),
          size_(setup.provide(size)),
          bar_count_(setup.provide(bars)),
          strain_(setup.provide(strain)),
          joint_count_(setup.state()),
          start_(setup.state()),
          joints_(lines_for<Joint>(setup, Creature::most_joints)),
          bars_(lines_for<Bar>(setup, Creature::most_bars)),
          weights_(lines_for<std::array<float, Creature::most_neurons>>(setup, Creature::most_neurons)),
          biases_(setup.state(Creature::most_neurons)),
          neurons_(setup.state(Creature::most_neurons)),
          sums_(setup.state(Creature::most_neurons)) {
        setup.offer(usual_fitness_);
    }

    [[nodiscard]] std::size_t steps() const override { return steps_; }

    void reset(Batch& batch) const override {
        for (std::size_t column = 0; column < batch.columns(); ++column) {
            build({batch, column});
        }
    }

    void step(Batch& batch) const override {
        batch.copy(biases_, sums_);
        math::add_product(batch, weights_, neurons_, sums_);
        math::tanh(batch, sums_);
        batch.copy(sums_, neurons_);
        for (std::size_t column = 0; column < batch.columns(); ++column) {
            move({batch, column});
        }
    }

    void draw(Drawing& drawing) const override {
        drawing.view = Box{{-1, -0.5}, {20, 1.5}};
        drawing.robots = {.x = x_, .y = y_, .heading = 0, .radius = 0.01};
        drawing.line(-100, 0, 100, 0);
        for (std::size_t index = 0; index < Creature::most_bars; ++index) {
            const Rows ends{bars_[index][bars_.width - 4].index, 4};
            drawing.line(ends[0], ends[1], ends[2], ends[3], {.colour = Colour::blue});
        }
    }

    void illustrate(Figures& figures, Column robot) const override {
        const Creature creature = creature_in(robot);
        std::string text;
        for (const Creature::Bar& bar : creature.bars) {
            text += fmt::format("bar {}-{}: {:.0f} mm{}\n", bar.from, bar.to,
                                1000 * length(creature.joints[bar.from] - creature.joints[bar.to]),
                                bar.stroke == 0 ? ""
                                                : fmt::format(", {:+.0f}% times neuron {}",
                                                              100 * longest_stroke * bar.stroke, bar.neuron));
        }
        figures.add(Listing{"Body", text});
        figures.add(Listing{"Body", drawing_to_scale(creature), "svg"});
    }

private:
    // Each of these is a line of rows.
    struct Joint {
        float x, y, vx, vy, mass;
    };
    struct Bar {
        float from, to, neuron, stroke, built_length, length;
        std::array<float, 4> ends;
    };

    template <class Line>
    static Matrix lines_for(Setup& setup, std::size_t count) {
        return {setup.state(count * sizeof(Line) / sizeof(float)), count, sizeof(Line) / sizeof(float)};
    }

    template <class Line>
    static Line load(Column robot, Rows rows) {
        std::array<float, sizeof(Line) / sizeof(float)> numbers;
        for (std::size_t index = 0; index < numbers.size(); ++index) {
            numbers[index] = robot[rows[index]];
        }
        return std::bit_cast<Line>(numbers);
    }

    template <class Line>
    static void store(Column robot, Rows rows, const Line& line) {
        for (std::size_t index = 0;
             const float number : std::bit_cast<std::array<float, sizeof(Line) / sizeof(float)>>(line)) {
            robot[rows[index++]] = number;
        }
    }

    static std::size_t whole(float number) { return static_cast<std::size_t>(static_cast<int>(number)); }

    [[nodiscard]] Creature creature_in(Column robot) const {
        return CreatureGenes::creature_of(genes_.genome_of(robot)).built();
    }

    /// One unit is a millimetre, also on paper. Actuators are orange.
    static std::string drawing_to_scale(const Creature& creature) {
        const Box box = Box::around(creature.joints).grown(0.03);
        const auto place = [&](std::size_t joint) {
            return Point{creature.joints[joint].x - box.low.x, box.high.y - creature.joints[joint].y} * 1000;
        };
        std::string text = fmt::format(
            R"(<svg xmlns="http://www.w3.org/2000/svg" width="{0:.0f}mm" height="{1:.0f}mm" viewBox="0 0 {0:.0f} {1:.0f}">)"
            "\n",
            1000 * box.size().x, 1000 * box.size().y);
        for (const Creature::Bar& bar : creature.bars) {
            text += fmt::format(R"(<path d="M{:.1f} {:.1f}L{:.1f} {:.1f}" stroke="{}" stroke-width="6"/>)"
                                "\n",
                                place(bar.from).x, place(bar.from).y, place(bar.to).x, place(bar.to).y,
                                bar.stroke == 0 ? "gray" : "orange");
        }
        for (std::size_t joint = 0; joint < creature.joints.size(); ++joint) {
            text += fmt::format(
                R"(<circle cx="{0:.1f}" cy="{1:.1f}" r="10"/><text x="{0:.1f}" y="{1:.1f}" dy="4" font-size="12" text-anchor="middle" fill="white">{2}</text>)"
                "\n",
                place(joint).x, place(joint).y, joint);
        }
        return text + "</svg>\n";
    }

    void build(Column robot) const {
        const Creature creature = creature_in(robot);
        const auto narrow = [](auto number) { return static_cast<float>(number); };
        std::vector<Joint> joints;
        for (const Point place : creature.joints) {
            joints.push_back({narrow(place.x), narrow(place.y), 0, 0, creature.bars.empty() ? half_bar_mass : 0});
        }
        std::vector<Bar> made;
        for (const auto& [from, to, neuron, stroke] : creature.bars) {
            const float span = narrow(length(creature.joints[from] - creature.joints[to]));
            made.push_back({narrow(from), narrow(to), narrow(neuron), narrow(stroke), span, span, {}});
            joints[from].mass += half_bar_mass;
            joints[to].mass += half_bar_mass;
        }
        for (std::size_t neuron = 0; neuron < creature.neurons.size(); ++neuron) {
            for (std::size_t source = 0; source < creature.neurons.size(); ++source) {
                robot[weights_[neuron][source]] = narrow(creature.neurons[neuron][source]);
            }
            robot[biases_[neuron]] = narrow(creature.neurons[neuron].back());
        }
        const Point extent = Box::around(creature.joints).size();
        robot[size_] = narrow(std::max({extent.x, extent.y, Creature::shortest_bar}));
        robot[joint_count_] = narrow(joints.size());
        robot[bar_count_] = narrow(made.size());
        save(robot, joints, made);
        robot[start_] = std::exchange(robot[x_], 0);
    }

    void save(Column robot, std::span<const Joint> joints, std::span<Bar> all) const {
        Joint sum{};
        for (std::size_t index = 0; index < joints.size(); ++index) {
            store(robot, joints_[index], joints[index]);
            sum = {sum.x + joints[index].mass * joints[index].x, sum.y + joints[index].mass * joints[index].y, 0, 0,
                   sum.mass + joints[index].mass};
        }
        for (std::size_t index = 0; index < all.size(); ++index) {
            Bar& bar = all[index];
            bar.ends = {joints[whole(bar.from)].x, joints[whole(bar.from)].y, joints[whole(bar.to)].x,
                        joints[whole(bar.to)].y};
            store(robot, bars_[index], bar);
            const double span = length({bar.ends[2] - bar.ends[0], bar.ends[3] - bar.ends[1]});
            robot[strain_] = std::max(robot[strain_], static_cast<float>(std::abs(span / bar.length - 1)));
        }
        robot[x_] = sum.x / sum.mass - robot[start_];
        robot[y_] = sum.y / sum.mass;
    }

    void move(Column robot) const {
        std::array<Joint, Creature::most_joints> joint_room;
        std::array<Bar, Creature::most_bars> bar_room;
        std::array<float, Creature::most_bars> growth{};
        const std::span<Joint> joints = std::span(joint_room).first(whole(robot[joint_count_]));
        const std::span<Bar> all = std::span(bar_room).first(whole(robot[bar_count_]));
        for (std::size_t index = 0; index < joints.size(); ++index) {
            joints[index] = load<Joint>(robot, joints_[index]);
        }
        for (std::size_t index = 0; index < all.size(); ++index) {
            const Bar& bar = all[index] = load<Bar>(robot, bars_[index]);
            const float wanted =
                bar.built_length * (1 + longest_stroke * bar.stroke * robot[neurons_[whole(bar.neuron)]]);
            const float most = stroke_speed * bar.built_length * control_interval;
            growth[index] = std::clamp(wanted - bar.length, -most, most) / substeps;
        }
        for (int done = 0; done < substeps; ++done) {
            std::array<std::array<float, 2>, Creature::most_joints> forces{};
            for (std::size_t index = 0; index < all.size(); ++index) {
                all[index].length += growth[index];
                pull(all[index], joints, forces);
            }
            for (std::size_t index = 0; index < joints.size(); ++index) {
                fall(joints[index], forces[index]);
            }
        }
        save(robot, joints, all);
    }

    static void pull(const Bar& bar, std::span<const Joint> joints, std::span<std::array<float, 2>> forces) {
        const Joint& from = joints[whole(bar.from)];
        const Joint& to = joints[whole(bar.to)];
        const float span = std::sqrt((to.x - from.x) * (to.x - from.x) + (to.y - from.y) * (to.y - from.y) + 1e-12F);
        const std::array along{(to.x - from.x) / span, (to.y - from.y) / span};
        const float tension =
            stiffness * (span - bar.length) + damping * ((to.vx - from.vx) * along[0] + (to.vy - from.vy) * along[1]);
        for (std::size_t axis = 0; axis < 2; ++axis) {
            forces[whole(bar.from)][axis] += tension * along[axis];
            forces[whole(bar.to)][axis] -= tension * along[axis];
        }
    }

    /// The ground stops a joint dead, and brakes it by Coulomb's law.
    void fall(Joint& joint, std::array<float, 2> force) const {
        joint.vx += force[0] * (substep / joint.mass);
        joint.vy += force[1] * (substep / joint.mass) - gravity * substep;
        const float push = std::max(-(joint.y * (1 / substep) + joint.vy), 0.0F);
        joint.vy += push;
        joint.vx -= std::clamp(joint.vx, -friction_ * push, friction_ * push);
        joint.x += joint.vx * substep;
        joint.y += joint.vy * substep;
    }

    std::size_t steps_;
    float friction_;
    CreatureGenes genes_;
    Row x_;
    Row y_;
    Row size_;
    Row bar_count_;
    Row strain_;
    Row joint_count_;
    Row start_;
    Matrix joints_;
    Matrix bars_;
    Matrix weights_;
    Rows biases_;
    Rows neurons_;
    Rows sums_;
    UsualFitness usual_fitness_{.final = "x"};
};

}  // namespace

BROOD_REGISTER(Golem, "golem",
               "Bars, actuators and neurons that evolve together. The fitness is the distance that they travel.",
               Golem::step_count, Golem::friction, Golem::x, Golem::y, Golem::size, Golem::bars, Golem::strain);

}  // namespace brood
