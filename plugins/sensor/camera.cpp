#include <brood/arena/body.hpp>
#include <brood/arena/sensing.hpp>
#include <brood/names.hpp>

#include <algorithm>
#include <deque>

namespace brood {
namespace {

/// A line of pixels. Each is a ray, and sees the colour of the first thing that it meets.
class Camera final : public Sensor {
public:
    static constexpr Integer pixels{
        .name = "pixels", .fallback = 16, .range = {1, 1024}, .help = "From left to right."};
    static constexpr Real view{
        .name = "view_deg", .fallback = 60, .range = {0, 360}, .unit = "degrees", .help = "What the pixels cover."};
    static constexpr Real range{
        .name = "range", .fallback = 1, .range = sizes, .unit = "m", .help = "How far it sees from the rim."};
    static constexpr Texts colours{.name = "colours",
                                   .help =
                                       "Those that it reads. Walls are black, and a robot is grey where it shows no "
                                       "other. Unset: red, green and blue."};
    static constexpr Signal image{.name = "NAME_COLOUR",
                                  .role = Signal::Role::sense,
                                  .help = "For each of its colours and each pixel, the brightness from 0 to 1."};
    static constexpr Signal nearest{
        .name = "NAME_nearest",
        .help = "For each of its colours, the brightest that it sees on the nearest robot in view."};

    explicit Camera(Setup& setup)
        : scene_(&setup.require<Scene>()),
          mounts_(spread_mounts(setup.count(pixels), setup[view])),
          range_(setup[range]),
          rays_(setup, mounts_, range_),
          noise_(setup) {
        rays_.see_items(setup);
        setup.suggest(colours, {"red", "green", "blue"});
        for (const std::string& colour : setup[colours]) {
            colours_.push_back(colour_named(colour, setup.origin(colours, colours_.size())));
            Signal signal = image;
            signal.name = signal_names_.emplace_back("NAME_" + canonical(colour));
            images_.push_back(setup.provide(signal, rays_.size()));
            pair_mounts(setup, images_.back(), mounts_);
        }
        if (images_.empty()) {
            throw InputError("a camera needs a colour to read", setup.origin(colours));
        }
        nearest_ = setup.provide(nearest, colours_.size());
    }

    void step(Batch& batch) const override {
        if (!batch.wants(nearest_[0]) &&
            std::ranges::none_of(images_, [&](Rows rows) { return batch.wants(rows[0]); })) {
            return;
        }
        const Rows all_pixels{images_.front().first, images_.size() * rays_.size()};
        std::fill_n(batch[all_pixels[0]], all_pixels.count * batch.stride(), 0.0F);
        for (std::size_t first = 0; first < batch.columns(); first += Batch::block) {
            const RayCaster::Hits& hits = rays_.identify(batch, first);
            for (std::size_t column = first; column < std::min(first + Batch::block, batch.columns()); ++column) {
                const View seen{{batch, column}, &hits};
                for (std::size_t pixel = 0; pixel < rays_.size(); ++pixel) {
                    expose(seen, pixel);
                }
                read_nearest(seen);
            }
        }
        if (noise_.deviation() > 0) {
            noise_.apply(batch, all_pixels);
        }
    }

    void draw(Drawing& drawing) const override {
        const double radius = scene_->body.radius;
        const Point left = mounts_.front().facing * (3 * radius);
        const Point right = mounts_.back().facing * (3 * radius);
        drawing.polygon(
            0, 0, {{0, 0}, left, right},
            {.colour = Colour::sky, .filled = true, .opacity = 0.25, .anchor = Anchor::on_robot, .layer = "cameras"});
    }

private:
    /// One robot's share of the hits.
    struct View {
        Column robot;
        const RayCaster::Hits* hits;

        [[nodiscard]] float length(std::size_t pixel) const {
            return (*hits)[pixel].length[robot.index() % Batch::block];
        }
        [[nodiscard]] float met(std::size_t pixel) const { return (*hits)[pixel].met[robot.index() % Batch::block]; }
    };

    void expose(const View& seen, std::size_t pixel) const {
        const Column robot = seen.robot;
        const float met = seen.met(pixel);
        if (met == RayCaster::wall) {
            show(robot, pixel, Colour::ink, 1);
        } else if (met <= RayCaster::first_scatter) {
            show(robot, pixel, rays_.scatters()[static_cast<std::size_t>(RayCaster::first_scatter - met)]->colour, 1);
        } else if (met >= 0) {
            const Column other = robot.teammate(static_cast<std::size_t>(met));
            const Point side = side_seen(seen, pixel, other);
            float brightest = 0;
            for (const Paint& paint : scene_->paints) {
                const float brightness = paint.brightness(other, side);
                show(robot, pixel, paint.colour(), brightness);
                brightest = std::max(brightest, brightness);
            }
            show(robot, pixel, Colour::grey, 1 - brightest);
        }
    }

    void show(Column robot, std::size_t pixel, Colour colour, float brightness) const {
        for (std::size_t index = 0; index < colours_.size(); ++index) {
            if (colours_[index] == colour) {
                robot[images_[index][pixel]] = std::max(robot[images_[index][pixel]], brightness);
            }
        }
    }

    /// Where a pixel's ray meets another robot, in that robot's frame.
    [[nodiscard]] Point side_seen(const View& seen, std::size_t pixel, Column other) const {
        const Column robot = seen.robot;
        const Pose& pose = scene_->pose;
        const Point ahead = pose.heading(robot);
        const Point ray = ahead * mounts_[pixel].facing.x + Point{-ahead.y, ahead.x} * mounts_[pixel].facing.y;
        const double distance = robot[scene_->build.radius] + seen.length(pixel) * robot[scene_->build.sight] * range_;
        const Point offset = Point{robot[pose.x] - other[pose.x], robot[pose.y] - other[pose.y]} + ray * distance;
        const Point its_ahead = pose.heading(other);
        return {dot(its_ahead, offset), cross(its_ahead, offset)};
    }

    void read_nearest(const View& seen) const {
        const Column robot = seen.robot;
        float closest = RayCaster::nothing;
        float shortest = 1;
        for (std::size_t pixel = 0; pixel < rays_.size(); ++pixel) {
            if (seen.met(pixel) >= 0 && seen.length(pixel) < shortest) {
                closest = seen.met(pixel);
                shortest = seen.length(pixel);
            }
        }
        for (std::size_t index = 0; index < colours_.size(); ++index) {
            float brightest = 0;
            for (std::size_t pixel = 0; pixel < rays_.size() && closest >= 0; ++pixel) {
                brightest = seen.met(pixel) == closest ? std::max(brightest, robot[images_[index][pixel]]) : brightest;
            }
            robot[nearest_[index]] = brightest;
        }
    }

    const Scene* scene_;
    std::vector<Mount> mounts_;
    double range_;
    RayCaster rays_;
    ReadingNoise noise_;
    std::vector<Colour> colours_;
    std::deque<std::string> signal_names_;
    std::vector<Rows> images_;
    Rows nearest_;
};

}  // namespace

BROOD_REGISTER(Camera, "camera", "A line of pixels that see the colours of markings, LEDs and items, unless hidden.",
               Camera::pixels, Camera::view, Camera::range, Camera::colours, ReadingNoise::noise, Camera::image,
               Camera::nearest);

}  // namespace brood
