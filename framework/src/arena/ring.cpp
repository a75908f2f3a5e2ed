#include <brood/arena/sensing.hpp>
#include <brood/symmetry.hpp>

namespace brood {

Ring::Ring(Setup& setup, Sense its_sense, std::vector<Mount> its_mounts, const Signal& declared)
    : sense(its_sense),
      mounts(std::move(its_mounts)),
      readings(setup.provide(declared, mounts.size())),
      signal(setup.name()) {
    pair_mounts(setup, readings, mounts);
    setup.offer(*this);
}

const Ring* Ring::find(Setup& setup, Sense sense) {
    for (Ring* ring : setup.all<Ring>()) {
        if (ring->sense == sense) {
            setup.signals(ring->signal);
            ring->sums = ring->sums.count == 0 ? setup.state(2) : ring->sums;
            return ring;
        }
    }
    return nullptr;
}

void Ring::add_up(Batch& batch) const {
    const std::size_t width = batch.width();
    for (std::size_t axis = 0; axis < sums.count; ++axis) {
        float* total = batch[sums[axis]];
        std::fill_n(total, width, 0.0F);
        for (std::size_t index = 0; index < mounts.size(); ++index) {
            const auto share = static_cast<float>(axis == 0 ? mounts[index].facing.x : mounts[index].facing.y);
            const auto add = [share](float before, float reading) { return before + share * reading; };
            std::transform(total, total + width, batch[readings[index]], total, add);
        }
    }
}

void Ring::sum_in_c(CCode& code, std::string_view name) const {
    std::string xs = "0";
    std::string ys = "0";
    for (std::size_t index = 0; index < mounts.size(); ++index) {
        xs += code.text(" + {} * {}", mounts[index].facing.x, readings[index]);
        ys += code.text(" + {} * {}", mounts[index].facing.y, readings[index]);
    }
    code.add("float {0}_x = {1};\nfloat {0}_y = {2};", name, xs, ys);
}

void Scan::declare_in_c(CCode& code) const {
    std::vector<double> xs;
    std::vector<double> ys;
    for (const Mount& mount : mounts) {
        xs.push_back(mount.facing.x);
        ys.push_back(mount.facing.y);
    }
    code.add(
        "const int beams = {};\nstatic const float xs[] = {{{}}};\nstatic const float ys[] = {{{}}};\n"
        "const float shares[] = {{{}}};",
        mounts.size(), xs, ys, lengths);
}

void pair_mounts(Setup& setup, Rows readings, std::span<const Mount> mounts) {
    const auto mirrors = [](Point one, Point other) { return length(one - Point{other.x, -other.y}) < 1e-6; };
    for (std::size_t first = 0; first < mounts.size(); ++first) {
        for (std::size_t second = first + 1; second < mounts.size(); ++second) {
            const bool are_free = mirror_of(setup, readings[first]) == readings[first] &&
                                  mirror_of(setup, readings[second]) == readings[second];
            if (are_free && mirrors(mounts[first].place, mounts[second].place) &&
                mirrors(mounts[first].facing, mounts[second].facing)) {
                pair_rows(setup, readings[first], readings[second]);
            }
        }
    }
}

void pair_points(Setup& setup, Rows readings, const std::vector<std::vector<double>>& points) {
    std::vector<Mount> mounts;
    for (const std::vector<double>& point : points) {
        mounts.push_back({.place = {point[0], point[1]}, .facing = {}});
    }
    pair_mounts(setup, readings, mounts);
}

}  // namespace brood
