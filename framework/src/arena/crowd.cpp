// Verlet lists: a search through a grid finds the pairs that are within reach plus a margin. Until some robot has
// gone half that margin, no other pair can come within reach, so most steps only check those candidates.

#include <brood/arena/crowd.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

namespace brood {
namespace {

/// A wider margin means fewer searches but more candidates to check in each step.
double margin_for(const Scene& scene) {
    constexpr double radii = 4;
    constexpr double moves = 12;
    constexpr double most_radii = 12;
    return std::clamp(moves * scene.body.max_speed * scene.dt, radii * scene.body.radius,
                      most_radii * scene.body.radius);
}

}  // namespace

void Crowd::Positions::copy(const Batch& batch, const Pose& pose) {
    // A faulty engine must not send an index out of the grid.
    const auto tamed = [](float coordinate) {
        return std::abs(coordinate) < 10 * float{coordinates.high} ? coordinate : 0;
    };
    x.resize(batch.columns());
    y.resize(batch.columns());
    std::transform(batch[pose.x], batch[pose.x] + x.size(), x.begin(), tamed);
    std::transform(batch[pose.y], batch[pose.y] + y.size(), y.begin(), tamed);
}

bool Crowd::Positions::within(float distance, const Batch& batch, const Pose& pose) const {
    if (x.size() != batch.columns()) {
        return false;
    }
    const float* new_x = batch[pose.x];
    const float* new_y = batch[pose.y];
    int strays = 0;
    for (std::size_t column = 0; column < x.size(); ++column) {
        const float dx = new_x[column] - x[column];
        const float dy = new_y[column] - y[column];
        strays += dx * dx + dy * dy <= distance * distance ? 0 : 1;
    }
    return strays == 0;
}

const Crowd* Crowd::of(Batch& batch, const Scene& scene) {
    if (batch.robots_per_world() == 1) {
        return nullptr;
    }
    Crowd& crowd = batch[scene.crowd];
    if (crowd.revision_ != batch.revision()) {
        crowd.refresh(batch, scene);
    }
    return &crowd;
}

void Crowd::refresh(const Batch& batch, const Scene& scene) {
    // New robots may stand where the old ones did, but have other radii.
    const bool are_same_robots = std::exchange(revision_, batch.revision()) == batch.revision();
    while (numbers_.size() < batch.columns()) {
        numbers_.push_back(static_cast<float>(numbers_.size() % batch.robots_per_world()));
    }
    if (are_same_robots && latest_.within(0, batch, scene.pose)) {
        return;
    }
    latest_.copy(batch, scene.pose);
    neighbours_.clear(batch.width());

    const double margin = margin_for(scene);
    if (!at_search_.within(static_cast<float>(margin / 2), batch, scene.pose)) {
        at_search_ = latest_;
        candidate_count_ = 0;
        const auto search_reach = static_cast<float>(scene.crowd_reach + margin + 4 * scene.geometry->rounding);
        for (std::size_t world = 0; world < batch.worlds(); ++world) {
            find_candidates(world * batch.robots_per_world(), batch.robots_per_world(), search_reach);
        }
        pairs_.resize(std::max(pairs_.size(), candidate_count_));
    }

    select_pairs(static_cast<float>(scene.crowd_reach));
    const float* radii = batch[scene.build.radius];
    for (const Pair& pair : std::span(pairs_).first(pair_count_)) {
        neighbours_.append(pair.first, {pair.dx, pair.dy, radii[pair.second], numbers_[pair.second]});
        neighbours_.append(pair.second, {-pair.dx, -pair.dy, radii[pair.first], numbers_[pair.first]});
    }
}

void Crowd::find_candidates(std::size_t first, std::size_t count, float reach) {
    const std::size_t row_length = sort_into_cells(first, count, reach);
    for (std::size_t index = 0; index < count; ++index) {
        // Looking only rightwards and upwards meets each pair once.
        const Robot& robot = sorted_[index];
        const std::size_t above = robot.cell + row_length;
        pair_with(robot, index + 1, cell_starts_[robot.cell + 2], reach);
        pair_with(robot, cell_starts_[above - 1], cell_starts_[above + 2], reach);
    }
}

/// A counting sort into cells at least `reach` wide, with a border of empty ones. Returns the cells in a row.
std::size_t Crowd::sort_into_cells(std::size_t first, std::size_t count, float reach) {
    const std::span<const float> x = std::span(latest_.x).subspan(first, count);
    const std::span<const float> y = std::span(latest_.y).subspan(first, count);
    float left = x[0];
    float right = x[0];
    float bottom = y[0];
    float top = y[0];
    for (std::size_t index = 0; index < count; ++index) {
        left = std::min(left, x[index]);
        right = std::max(right, x[index]);
        bottom = std::min(bottom, y[index]);
        top = std::max(top, y[index]);
    }
    const float most_cells = 4 * static_cast<float>(count);
    const float across = right - left;
    const float up = top - bottom;
    const float scale = 1 / std::max({reach, std::sqrt(across * up / most_cells), (across + up) / most_cells});
    const auto cells_in = [&](float distance) {
        return static_cast<std::uint32_t>(static_cast<int>(distance * scale));
    };
    const std::uint32_t row_length = cells_in(across) + 2;
    cell_starts_.assign(std::size_t{row_length} * (cells_in(up) + 2) + 2, 0);

    unsorted_.resize(count);
    for (std::size_t index = 0; index < count; ++index) {
        const std::uint32_t cell = cells_in(y[index] - bottom) * row_length + cells_in(x[index] - left) + 1;
        unsorted_[index] = {x[index], y[index], static_cast<std::uint32_t>(first + index), cell};
        ++cell_starts_[cell];
    }
    std::partial_sum(cell_starts_.begin(), cell_starts_.end(), cell_starts_.begin());
    sorted_.resize(count);
    for (const Robot& robot : unsorted_) {
        sorted_[--cell_starts_[robot.cell]] = robot;
    }
    return row_length;
}

// The next three write every pair and count only those that pass, because a branch here could not be predicted.

void Crowd::pair_with(const Robot& robot, std::size_t from, std::size_t to, float reach) {
    if (candidate_count_ + (to - from) > candidates_.size()) {
        candidates_.resize(2 * (candidate_count_ + (to - from)));
    }
    for (std::size_t index = from; index < to; ++index) {
        const Robot& other = sorted_[index];
        const float dx = other.x - robot.x;
        const float dy = other.y - robot.y;
        candidates_[candidate_count_] = {robot.column, other.column};
        candidate_count_ += dx * dx + dy * dy <= reach * reach ? 1 : 0;
    }
}

void Crowd::select_pairs(float reach) {
    std::size_t count = 0;
    for (const auto [first, second] : std::span(candidates_).first(candidate_count_)) {
        const float dx = latest_.x[second] - latest_.x[first];
        const float dy = latest_.y[second] - latest_.y[first];
        pairs_[count] = {first, second, dx, dy};
        count += dx * dx + dy * dy <= reach * reach ? 1 : 0;
    }
    pair_count_ = count;
}

std::span<const Crowd::Pair> Crowd::pairs_within(float reach) {
    closer_pairs_.resize(pairs_.size());
    std::size_t count = 0;
    for (const Pair& pair : std::span(pairs_).first(pair_count_)) {
        closer_pairs_[count] = pair;
        count += pair.dx * pair.dx + pair.dy * pair.dy <= reach * reach ? 1 : 0;
    }
    return std::span(closer_pairs_).first(count);
}

void require_crowd_reach(Setup& setup, double reach) {
    auto& scene = setup.require<Scene>();
    const auto bytes_for = [&](double distance) {
        constexpr double clumping = 2;
        constexpr double bytes_per_neighbour = 48;
        const auto robots = static_cast<double>(scene.body.count);
        const Point size = scene.start_area.grown(scene.body.radius).size();
        const double searched = std::numbers::pi * std::pow(distance + margin_for(scene), 2);
        const double share = std::min(clumping * searched / (size.x * size.y), 1.0);
        return distance > 0 ? robots * (robots - 1) * share * bytes_per_neighbour : 0;
    };
    if (reach > scene.crowd_reach) {
        setup.claim_batch_memory(bytes_for(reach) - bytes_for(scene.crowd_reach),
                                 fmt::format("the robots within {:.3g} m of each other", reach), setup.origin());
        scene.crowd_reach = reach;
    }
}

}  // namespace brood
