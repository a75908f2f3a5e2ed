#include <brood/plugin.hpp>

/// The longest unbroken stay in a zone, as a share of the episode.
class Patience final : public brood::Simple<brood::Fitness> {
public:
    static constexpr brood::Text zone{.name = "zone", .fallback = "home", .help = "The name of the zone."};

    explicit Patience(brood::Setup& setup)
        : zone_(setup, setup[zone]), steps_(setup.steps()), stay_(setup.state()), longest_(setup.term("stay")) {}

    void step(brood::Robot robot) const override {
        robot[stay_] = zone_.contains(robot) ? robot[stay_] + 1 : 0;
        robot[longest_] = std::max(robot[longest_], robot[stay_] / steps_);
    }

private:
    brood::ZoneQuery zone_;
    float steps_;
    brood::Row stay_, longest_;
};

BROOD_REGISTER(Patience, "patience", "The longest unbroken stay in a zone.", Patience::zone);
