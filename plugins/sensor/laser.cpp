#include <brood/arena/body.hpp>
#include <brood/arena/sensing.hpp>

namespace brood {
namespace {

class Laser final : public Sensor {
public:
    static constexpr Integer beams{.name = "beams", .fallback = 18, .range = {1, 1024}, .help = "From left to right."};
    static constexpr Real view{
        .name = "view_deg", .fallback = 180, .range = {0, 360}, .unit = "degrees", .help = "What the beams cover."};
    static constexpr Real range{
        .name = "range", .fallback = 8, .range = sizes, .unit = "m", .help = "How far it sees from the rim."};
    static constexpr Signal lengths{.name = "NAME",
                                    .role = Signal::Role::sense,
                                    .help = "For each beam, the distance as a share of the range: 1 for nothing."};

    explicit Laser(Setup& setup)
        : scan_{.mounts = spread_mounts(setup.count(beams), setup[view]),
                .lengths = setup.provide(lengths, setup.count(beams)),
                .full_range = setup[range],
                .sight = setup.require<Scene>().build.sight,
                .signal = setup.name()},
          rays_(setup, scan_.mounts, scan_.full_range),
          noise_(setup) {
        pair_mounts(setup, scan_.lengths, scan_.mounts);
        setup.offer(scan_);
    }

    void step(Batch& batch) const override {
        if (batch.wants(scan_.lengths[0])) {
            rays_.cast(batch, scan_.lengths);
            noise_.apply(batch, scan_.lengths);
        }
    }

    void draw(Drawing& drawing) const override { rays_.draw_lengths(drawing, scan_.lengths, Colour::red, "laser"); }

private:
    Scan scan_;
    RayCaster rays_;
    ReadingNoise noise_;
};

}  // namespace

BROOD_REGISTER(Laser, "laser", "A fan of beams that measure the distance to walls, cylinders and robots.", Laser::beams,
               Laser::view, Laser::range, ReadingNoise::noise, Laser::lengths);

}  // namespace brood
