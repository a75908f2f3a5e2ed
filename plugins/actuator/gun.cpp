#include <brood/arena/queries.hpp>
#include <brood/drawing.hpp>

#include <algorithm>

namespace brood {
namespace {

class Gun final : public Actuator {
public:
    static constexpr Real range{
        .name = "range", .fallback = 0.5, .range = sizes, .unit = "m", .help = "From centre to centre."};
    static constexpr Integer reload{
        .name = "reload", .fallback = 5, .range = {1, 1e6}, .help = "Steps from one shot to the next."};
    static constexpr Signal trigger{
        .name = "NAME", .role = Signal::Role::action, .help = "It fires while this is above 0."};
    static constexpr Signal hit{.name = "hit_NAME", .help = "1 in a step in which it hits a robot of another team."};
    static constexpr Signal struck{.name = "struck_NAME", .help = "The shots that hit it in this step."};

    explicit Gun(Setup& setup)
        : radius_(setup.require<Scene>().build.radius),
          neighbours_(setup, setup[range]),
          reload_(static_cast<float>(setup[reload])),
          team_(team_row(setup)),
          trigger_(setup.provide(trigger)),
          hit_(setup.provide(hit)),
          struck_(setup.provide(struck)),
          waiting_(setup.state()),
          victim_(setup.state()) {}

    void step(Batch& batch) const override {
        std::fill_n(batch[hit_], batch.width(), 0.0F);
        std::fill_n(batch[struck_], batch.width(), 0.0F);
        std::fill_n(batch[victim_], batch.width(), -1.0F);
        for (std::size_t column = 0; column < batch.columns(); ++column) {
            const Column robot(batch, column);
            robot[waiting_] = std::max(robot[waiting_] - 1, 0.0F);
            if (robot[waiting_] == 0 && robot[trigger_] > 0) {
                robot[waiting_] = reload_;
                fire(robot);
            }
        }
    }

    void draw(Drawing& drawing) const override {
        drawing.link(victim_, {.colour = Colour::red, .layer = "shots", .essential = true});
    }

private:
    static Row team_row(Setup& setup) {
        if (!setup.has_signal("team")) {
            throw InputError("a gun hits only robots of another team, and there is none", setup.origin(),
                             "add a second team, or give the team two sides");
        }
        return setup.signal("team");
    }

    void fire(Column robot) const {
        for (const Neighbour& neighbour : neighbours_.around(robot)) {
            const Column other = robot.teammate(neighbour.number);
            if (other[team_] != robot[team_] && neighbour.ahead > 0 && std::abs(neighbour.left) <= other[radius_]) {
                robot[hit_] = 1;
                robot[victim_] = static_cast<float>(neighbour.number);
                other[struck_] += 1;
                return;
            }
        }
    }

    Row radius_;
    NeighbourQuery neighbours_;
    float reload_;
    Row team_;
    Row trigger_;
    Row hit_;
    Row struck_;
    Row waiting_;
    Row victim_;
};

}  // namespace

BROOD_REGISTER(Gun, "gun", "Shoots straight ahead at other teams, over walls and past its own.", Gun::range,
               Gun::reload, Gun::trigger, Gun::hit, Gun::struck);

}  // namespace brood
