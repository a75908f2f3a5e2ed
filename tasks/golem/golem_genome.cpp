#include "golem_genome.hpp"

#include <algorithm>

namespace brood {
namespace {

// A genome is the three counts, and then a place for every possible joint, bar and neuron.
constexpr std::size_t first_joint = 3;
constexpr std::size_t first_bar = first_joint + 2 * Creature::most_joints;
constexpr std::size_t first_neuron = first_bar + 4 * Creature::most_bars;
constexpr Slot coordinate{-0.5, 0.5};
constexpr Slot stroke{-1, 1};
constexpr Slot weight{-3, 3};

Point near(Point point, double spread, Random& random) {
    const auto moved = [&](double value) {
        return std::clamp(value + spread * random.normal(), coordinate.low, coordinate.high);
    };
    return {moved(point.x), moved(point.y)};
}

void add_bar(Creature& creature, std::size_t from, std::size_t to, Random& random) {
    if (creature.bars.size() < Creature::most_bars) {
        const bool is_actuator = random.chance(0.4);
        creature.bars.push_back(
            {from, to, random.below(creature.neurons.size()), is_actuator ? stroke.draw(random) : 0});
    }
}

/// A joint beside a bar, tied to one or both of its ends.
void add_joint(Creature& creature, Random& random) {
    if (creature.joints.size() < Creature::most_joints) {
        const Creature::Bar base = creature.bars[random.below(creature.bars.size())];
        creature.joints.push_back(near((creature.joints[base.from] + creature.joints[base.to]) * 0.5, 0.2, random));
        add_bar(creature, base.from, creature.joints.size() - 1, random);
        if (random.chance(0.7)) {
            add_bar(creature, base.to, creature.joints.size() - 1, random);
        }
    }
}

void add_neuron(Creature& creature, Random& random) {
    if (creature.neurons.size() < Creature::most_neurons) {
        Creature::Neuron& neuron = creature.neurons.emplace_back();
        std::ranges::generate(std::span(neuron).first(creature.neurons.size()), [&] { return weight.draw(random); });
        neuron.back() = weight.draw(random) / 3;
    }
}

void change(Creature& creature, Random& random) {
    Creature::Bar& bar = creature.bars[random.below(creature.bars.size())];
    Creature::Neuron& neuron = creature.neurons[random.below(creature.neurons.size())];
    const double die = random.uniform();
    if (die < 0.3) {
        Point& joint = creature.joints[random.below(creature.joints.size())];
        joint = near(joint, 0.04, random);
    } else if (die < 0.55) {
        const std::size_t source = random.below(creature.neurons.size() + 1);
        double& link = source < creature.neurons.size() ? neuron[source] : neuron.back();
        link = weight.varied(link, random);
    } else if (die < 0.65) {
        bar.stroke = stroke.varied(bar.stroke, random);
    } else if (die < 0.73) {
        bar.neuron = random.below(creature.neurons.size());
        bar.stroke = random.chance(0.8) ? stroke.draw(random) : 0;
    } else if (die < 0.82) {
        add_joint(creature, random);
    } else if (die < 0.88) {
        const std::size_t from = random.below(creature.joints.size());
        add_bar(creature, from, random.below(creature.joints.size()), random);
    } else if (die < 0.94) {
        add_neuron(creature, random);
    } else if (creature.bars.size() > 1) {
        bar = creature.bars.back();
        creature.bars.pop_back();
    }
}

}  // namespace

Creature Creature::built() const {
    std::vector<std::size_t> reached{0};
    Creature made{.joints = {joints[0]}, .bars = {}, .neurons = neurons};
    for (std::size_t next = 0; next < reached.size(); ++next) {
        for (const Bar& bar : bars) {
            const std::size_t other = bar.from == reached[next] ? bar.to : bar.from;
            const auto place = static_cast<std::size_t>(std::ranges::find(reached, other) - reached.begin());
            const auto is_twin = [&](const Bar& earlier) { return earlier.from == next && earlier.to == place; };
            if ((bar.from != reached[next] && bar.to != reached[next]) || place <= next ||
                std::ranges::any_of(made.bars, is_twin) || length(joints[bar.from] - joints[bar.to]) < shortest_bar) {
                continue;
            }
            if (place == reached.size()) {
                reached.push_back(other);
                made.joints.push_back(joints[other]);
            }
            made.bars.push_back({next, place, bar.neuron, bar.stroke});
        }
    }
    const Box box = Box::around(made.joints);
    for (Point& joint : made.joints) {
        joint = joint - Point{box.centre().x, box.low.y};
    }
    return made;
}

CreatureGenes::CreatureGenes(Setup& setup) {
    std::vector<Slot> all{
        {2, Creature::most_joints, true}, {1, Creature::most_bars, true}, {1, Creature::most_neurons, true}};
    all.resize(first_bar, coordinate);
    while (all.size() < first_neuron) {
        all.insert(all.end(), {Slot::choice(Creature::most_joints), Slot::choice(Creature::most_joints),
                               Slot::choice(Creature::most_neurons), stroke});
    }
    all.resize(first_neuron + Creature::most_neurons * Creature::Neuron().size(), weight);
    declare(setup, std::move(all));
}

Creature CreatureGenes::creature_of(const Genome& genome) {
    const auto whole = [&](std::size_t gene) { return static_cast<std::size_t>(genome.genes[gene]); };
    Creature creature{.joints = std::vector<Point>(whole(0)),
                      .bars = std::vector<Creature::Bar>(whole(1)),
                      .neurons = std::vector<Creature::Neuron>(whole(2))};
    for (std::size_t gene = first_joint; Point & joint : creature.joints) {
        joint = {genome.genes[gene], genome.genes[gene + 1]};
        gene += 2;
    }
    for (std::size_t gene = first_bar; Creature::Bar & bar : creature.bars) {
        bar = {whole(gene) % whole(0), whole(gene + 1) % whole(0), whole(gene + 2) % whole(2), genome.genes[gene + 3]};
        gene += 4;
    }
    for (std::size_t gene = first_neuron; Creature::Neuron & neuron : creature.neurons) {
        std::copy_n(&genome.genes[gene], neuron.size(), neuron.begin());
        gene += neuron.size();
    }
    return creature;
}

Genome CreatureGenes::genome_for(const Creature& creature) const {
    std::vector<double> values;
    const auto add = [&](auto... numbers) { (values.push_back(static_cast<double>(numbers)), ...); };
    add(creature.joints.size(), creature.bars.size(), creature.neurons.size());
    for (const Point joint : creature.joints) {
        add(joint.x, joint.y);
    }
    values.resize(first_bar);
    for (const Creature::Bar& bar : creature.bars) {
        add(bar.from, bar.to, bar.neuron, bar.stroke);
    }
    values.resize(first_neuron);
    for (const Creature::Neuron& neuron : creature.neurons) {
        values.insert(values.end(), neuron.begin(), neuron.end());
    }
    values.resize(longest());
    return {values};
}

Genome CreatureGenes::draw(Random& random) const {
    constexpr int first_changes = 20;
    Creature creature{.joints = {{-0.15, 0}, {0.15, 0}}, .bars = {{0, 1, 0, 0}}, .neurons = {}};
    add_neuron(creature, random);
    for (int done = 0; done < first_changes; ++done) {
        change(creature, random);
    }
    return genome_for(creature);
}

void CreatureGenes::mutate(Genome& genome, Random& random) const {
    Creature creature = creature_of(genome);
    for (bool goes_on = true; goes_on; goes_on = random.chance(0.5)) {
        change(creature, random);
    }
    genome = genome_for(creature);
}

Genome CreatureGenes::cross(const Genome& first, const Genome& second, Random& /*random*/) const {
    Genome child = first;
    child.genes[2] = second.genes[2];
    std::ranges::copy(std::span(second.genes).subspan(first_neuron), &child.genes[first_neuron]);
    return child;
}

}  // namespace brood
