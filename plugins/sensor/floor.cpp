#include <brood/arena/body.hpp>
#include <brood/arena/landmarks.hpp>
#include <brood/arena/sensing.hpp>

#include <algorithm>
#include <vector>

namespace brood {
namespace {

class FloorSensor final : public Sensor {
public:
    static constexpr Tuples points{.name = "points",
                                   .fallback = "[[0, 0]]",
                                   .form = "[ahead, left]",
                                   .width = {2, 2},
                                   .range = coordinates,
                                   .length = {1, 1024},
                                   .unit = "m",
                                   .help = "Where each looks down, from the robot's centre."};
    static constexpr Signal floor{
        .name = "NAME", .role = Signal::Role::sense, .help = "For each point, from 0 (black) to 1 (white)."};

    explicit FloorSensor(Setup& setup)
        : scene_(&setup.require<Scene>()),
          patches_(setup.all<Patch>()),
          points_(setup[points]),
          readings_(setup.provide(floor, points_.size())),
          noise_(setup) {
        pair_points(setup, readings_, points_);
    }

    void step(Batch& batch) const override {
        if (!batch.wants(readings_[0])) {
            return;
        }
        for (std::size_t index = 0; index < points_.size(); ++index) {
            const Point offset{points_[index][0], points_[index][1]};
            std::fill_n(batch[readings_[index]], batch.width(), static_cast<float>(scene_->floor_shade));
            for (const Patch* patch : patches_) {
                patch->paint(batch, scene_->pose, offset, patch->shade, readings_[index]);
            }
        }
        noise_.apply(batch, readings_);
    }

private:
    const Scene* scene_;
    std::vector<Patch*> patches_;
    std::vector<std::vector<double>> points_;
    Rows readings_;
    ReadingNoise noise_;
};

}  // namespace

BROOD_REGISTER(FloorSensor, "floor", "Reads the shade of the floor; where zones overlap, of the one listed last.",
               FloorSensor::points, ReadingNoise::noise, FloorSensor::floor);

}  // namespace brood
