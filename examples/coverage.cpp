#include <brood/plugin.hpp>

#include <algorithm>

/// The share of the arena's cells that a robot has been in.
class Coverage final : public brood::Simple<brood::Fitness> {
public:
    explicit Coverage(brood::Setup& setup)
        : bounds_(setup.require<brood::Scene>().geometry->outline.bounds()),
          x_(setup.signal("x")),
          y_(setup.signal("y")),
          visited_{setup.state(side * side), side, side},
          share_(setup.term("share")) {}

    void step(brood::Robot robot) const override {
        const int column = side * (robot[x_] - bounds_.low.x) / bounds_.size().x;
        const int line = side * (robot[y_] - bounds_.low.y) / bounds_.size().y;
        // A robot that `brood analyse contribution` leaves out stands beyond the walls.
        robot[visited_](std::clamp(line, 0, side - 1), std::clamp(column, 0, side - 1)) = 1;
    }

    void score(brood::Robot robot) const override { robot[share_] = robot[visited_].mean(); }

    void draw(brood::Drawing& drawing) const override {
        drawing.grid(bounds_, visited_, {.colour = brood::Colour::sky, .opacity = 0.3, .layer = "visited"});
    }

    void illustrate(brood::Figures& figures, brood::Column column) const override {
        const brood::Robot robot = column;
        brood::Series::Line visits{.name = "visited", .x = {}, .y = {}};
        for (int strip = 0; strip < side; ++strip) {
            visits.x.push_back(bounds_.low.x + (strip + 0.5) * bounds_.size().x / side);
            visits.y.push_back(robot[visited_].col(strip).sum());
        }
        figures.add(brood::Series{"Where it has been", "x (m)", "cells visited", {visits}});
    }

private:
    static constexpr int side = 10;

    brood::Box bounds_;
    brood::Row x_, y_;
    brood::Matrix visited_;
    brood::Row share_;
};

BROOD_REGISTER(Coverage, "coverage", "The share of the arena that a robot has visited.");
