#pragma once

#include <brood/drawing.hpp>
#include <brood/fitness.hpp>
#include <brood/lattice.hpp>
#include <brood/task.hpp>
#include <cmath>
#include <numeric>

#include <span>
#include <string_view>

namespace brood {

/// One world of a colony, in one step.
struct Nest : Column {
    using Column::operator[];

    float operator[](const Varying& parameter) const { return (*this)[parameter.row]; }

    template <class Element>
    std::span<Element> operator[](WorldArray<Element> array) const {
        return batch().in_world(array, index());
    }

    template <class Number>
    void set(Row row, Number value) const {
        (*this)[row] = static_cast<float>(value);
    }

    [[nodiscard]] std::size_t step() const { return batch().step(); }
};

/// A model in which many simple agents follow a rule. It needs no controller: what evolves is the rule's numbers.
class Colony : public Task {
public:
    static constexpr Integer duration(std::int64_t usual, std::string_view help) {
        return {.name = "steps", .fallback = usual, .range = {1, 1e9}, .help = help};
    }

    static constexpr Integer agents(std::int64_t usual, std::string_view help = "How many there are.") {
        return {.name = "agents", .fallback = usual, .range = {1, 1e7}, .help = help};
    }

    static constexpr Integer side(std::int64_t usual, double most) {
        return {.name = "size", .fallback = usual, .range = {12, most}, .help = "Cells along each side of the floor."};
    }

    static constexpr Signal step_number{.name = "time", .help = "The steps so far."};
    static constexpr Signal agent_steps{.name = "agent_steps", .help = "The moves of all agents so far."};

    Colony(Setup& setup, const Integer& steps, std::string_view fitness)
        : steps_(setup.count(steps)),
          usual_fitness_{.final = fitness},
          time_(setup.provide(step_number)),
          agent_steps_(setup.provide(agent_steps)) {
        setup.offer(usual_fitness_);
    }

    [[nodiscard]] std::size_t steps() const final { return steps_; }

    void reset(Batch& batch) const final {
        for (std::size_t world = 0; world < batch.worlds(); ++world) {
            Random random = batch.random(world, stream());
            begin({{batch, world}}, random);
        }
    }

    void step(Batch& batch) const final {
        for (std::size_t world = 0; world < batch.worlds(); ++world) {
            const Nest nest{{batch, world}};
            Random random = batch.random(world, stream().branch(batch.step()));
            nest[agent_steps_] += static_cast<float>(advance(nest, random));
            nest.set(time_, batch.step());
        }
    }

protected:
    static void look_at(const Lattice& lattice, Drawing& drawing) {
        drawing.view = lattice.bounds();
        drawing.unit = "cells";
        drawing.polygon(0, 0, lattice.bounds().corners(), {.colour = Colour::grey});
    }

    static int whole(const Settings& settings, const Integer& parameter) {
        return static_cast<int>(settings[parameter]);
    }

    /// Measures that cost more than a step are taken up to a hundred times in an episode, and at its end.
    [[nodiscard]] bool is_time_to_measure(Nest nest) const { return (steps_ - nest.step()) % (steps_ / 100 + 1) == 0; }

private:
    virtual void begin(Nest /*nest*/, Random& /*random*/) const {}

    /// Returns the moves that agents made.
    virtual std::size_t advance(Nest nest, Random& random) const = 0;

    std::size_t steps_;
    UsualFitness usual_fitness_;
    Row time_;
    Row agent_steps_;
};

/// Deneubourg's choice between trails: each counts for (k + pheromone)^n.
struct TrailChoice {
    static constexpr Real threshold(double usual) {
        return {.name = "k", .fallback = usual, .range = {1e-6, 1e6}, .help = "The pull of an unmarked way."};
    }
    static constexpr Real exponent{
        .name = "n", .fallback = 2, .range = {0, 8}, .help = "How sharply ants prefer the stronger trail."};

    [[nodiscard]] double pull(Nest nest, double pheromone) const {
        const double base = nest[k] + pheromone;
        return nest[n] == 2 ? base * base : std::pow(base, nest[n]);
    }

    [[nodiscard]] bool takes_second(Nest nest, double first, double second, Random& random) const {
        return random.uniform() * (pull(nest, first) + pull(nest, second)) < pull(nest, second);
    }

    Varying k;
    Varying n;
};

/// One of some places, in proportion to their weights.
std::size_t draw_one(const auto& weights, Random& random) {
    double ticket = random.uniform() * std::accumulate(weights.begin(), weights.end(), 0.0);
    std::size_t place = 0;
    while (place + 1 < weights.size() && (ticket -= weights[place]) >= 0) {
        ++place;
    }
    return place;
}

}  // namespace brood
