#pragma once

#include "run/window.hpp"
#include "world/blueprint.hpp"

#include <brood/fitness.hpp>
#include <brood/learner.hpp>

#include <vector>

namespace brood {

/// Turns any fitness into the score that each robot has of itself, and keeps a learner's `Self` up to date. From here
/// on, the experiment's terms are what they gained in the window.
class SelfAssessment {
public:
    /// `learner` is the table [learner]. The fitness and the genotype have been built.
    SelfAssessment(Setup& learner, const Fitness& fitness, const Genotype& genotype);

    void reset(Batch& batch) const;

    /// After the fitness's step, and before the learner's.
    void step(Batch& batch) const;

    /// Between the controller and the actuators.
    void hold_resting(Batch& batch) const;

    /// Writes the measure `diversity`: the different values that a gene has in a swarm, over its number of robots, as a
    /// mean over the genes (Bredeche and Fontbonne 2022).
    void measure_diversity(Batch& batch) const;

    Self self;

private:
    struct Term {
        Row sum;
        float weight;
        Window window;
    };

    void add_terms(Batch& batch, Row out, bool windowed) const;

    const Fitness* fitness_;
    const Wiring* wiring_;
    std::vector<Term> terms_;
    Row total_;
    Row latest_;
    Row in_window_;
    Row diversity_;
};

}  // namespace brood
