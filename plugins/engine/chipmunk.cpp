// Most robots touch nothing in most steps, and for those the floor's pull has a closed form. Only a group of bodies
// that may touch goes to the solver.

#include "chipmunk_group.hpp"

#include <brood/arena/arena.hpp>
#include <brood/arena/crowd.hpp>

#include <algorithm>
#include <cmath>
#include <utility>

namespace brood {
namespace {

class Chipmunk final : public Engine {
public:
    static constexpr Real friction{
        .name = "friction", .fallback = 0.1, .range = {0, 100}, .help = "Between things that touch."};
    static constexpr Integer iterations{
        .name = "iterations", .fallback = 8, .range = {1, 1000}, .help = "Of the solver, in each of its steps."};

    explicit Chipmunk(Setup& setup)
        : scene_(&setup.require<Scene>()),
          group_(setup, setup[friction], static_cast<int>(setup[iterations])),
          work_(setup.scratch<Work>()) {
        require_crowd_reach(setup, 2 * (scene_->body.radius + group_.travel()));
    }

    void step(Batch& batch) const override {
        const Crowd* crowd = Crowd::of(batch, *scene_);
        for (std::size_t world = 0; world < batch.worlds(); ++world) {
            step_world({batch, world * batch.robots_per_world()}, crowd, batch[work_]);
        }
    }

private:
    /// A world's bodies are its robots, and then its props.
    struct Work {
        std::vector<BodyGroup::Drive> drives;
        std::vector<std::uint8_t> is_taken;
        std::vector<std::size_t> members;
    };

    void step_world(Column first, const Crowd* crowd, Work& work) const {
        const std::size_t robots = first.batch().robots_per_world();
        work.drives.clear();
        for (std::size_t number = 0; number < robots; ++number) {
            work.drives.push_back(group_.drive_freely({first.batch(), first.index() + number}));
        }
        work.is_taken.assign(robots + scene_->props.size(), 0);
        for (std::size_t body = 0; body < work.is_taken.size(); ++body) {
            if (work.is_taken[body] == 0 && needs_solving(first, body, crowd, work)) {
                gather(first, body, crowd, work);
                group_.solve(first, work.members);
            }
        }
        for (std::size_t number = 0; number < robots; ++number) {
            if (work.is_taken[number] == 0) {
                group_.store({first.batch(), first.index() + number}, work.drives[number], false);
            }
        }
    }

    template <class Visit>
    static void for_each_neighbour(const Crowd* crowd, std::size_t column, Visit visit) {
        for (std::size_t slot = 0; crowd != nullptr && std::cmp_less(slot, crowd->neighbours().counts()[column]);
             ++slot) {
            visit(static_cast<std::size_t>(crowd->neighbours().slot(slot)[column][3]));
        }
    }

    /// A prop that moves, or a robot whose free move would end in something.
    [[nodiscard]] bool needs_solving(Column first, std::size_t body, const Crowd* crowd, const Work& work) const {
        if (body >= work.drives.size()) {
            const Prop& prop = scene_->props[body - work.drives.size()];
            const bool moves = prop.motor_torque > 0 || first[prop.motion[0]] != 0 || first[prop.motion[1]] != 0 ||
                               first[prop.motion[2]] != 0;
            return moves && !std::isnan(first[prop.x]);
        }
        const float* radii = &first[scene_->build.radius];
        const Disc end{work.drives[body].position, radii[body] + group_.jump()};
        bool is_hindered = group_.is_blocked(end);
        for_each_neighbour(crowd, first.index() + body, [&](std::size_t other) {
            is_hindered = is_hindered || overlap(end, {work.drives[other].position, radii[other] + group_.jump()});
        });
        return is_hindered || std::ranges::any_of(scene_->props, [&](const Prop& prop) {
                   return overlap(end, {prop.place(first), prop.radius});
               });
    }

    static bool overlap(const Disc& one, const Disc& other) {
        const Point apart = one.centre - other.centre;
        return dot(apart, apart) < (one.radius + other.radius) * (one.radius + other.radius);
    }

    /// Lists all the bodies that could touch one in this step, and those that could touch them.
    void gather(Column first, std::size_t start, const Crowd* crowd, Work& work) const {
        const std::size_t robots = work.drives.size();
        work.members.assign(1, start);
        work.is_taken[start] = 1;
        for (std::size_t next = 0; next < work.members.size(); ++next) {
            const std::size_t body = work.members[next];
            const Disc reach = group_.reach_of(first, body);
            const auto consider = [&](std::size_t other) {
                if (work.is_taken[other] == 0 && overlap(reach, group_.reach_of(first, other))) {
                    work.is_taken[other] = 1;
                    work.members.push_back(other);
                }
            };
            if (body < robots) {
                for_each_neighbour(crowd, first.index() + body, consider);
            }
            for (std::size_t other = body < robots ? robots : 0; other < work.is_taken.size(); ++other) {
                consider(other);
            }
        }
        // The order of neighbours depends on the batch, and the result must not.
        std::ranges::sort(work.members);
    }

    const Scene* scene_;
    BodyGroup group_;
    Scratch<Work> work_;
};

}  // namespace

BROOD_REGISTER(Chipmunk, "chipmunk", "Rigid bodies with mass and friction: robots push objects and each other.",
               Chipmunk::friction, Chipmunk::iterations);

}  // namespace brood
