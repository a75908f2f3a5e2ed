// The moving behaviours of AutoMoDe (Francesca et al. 2014), with the gains of its implementation for ARGoS.

#include <brood/arena/sensing.hpp>
#include <brood/behaviour.hpp>

namespace brood {
namespace {

/// What they share: infrared sensors to keep clear of things, and a way to follow a vector.
class Moving : public Behaviour {
public:
    explicit Moving(Setup& setup) : infrared_(Ring::find(setup, Ring::Sense::proximity)), wheels_(setup.outputs()) {}

    [[nodiscard]] std::string_view lacks() const override { return infrared_ == nullptr ? "infrared sensors" : ""; }

protected:
    /// A vector shorter than this has no direction worth heeding.
    static constexpr double faint = 0.1;

    /// Towards whatever is near, and no longer than 1.
    [[nodiscard]] Point obstacles(Column robot) const {
        const Point sum = infrared_->sum(robot);
        return dot(sum, sum) > 1 ? sum * (1 / length(sum)) : sum;
    }

    void drive(Column robot, float left, float right) const {
        robot[wheels_[0]] = left;
        robot[wheels_[1]] = right;
    }

    /// The outer wheel runs at full speed, and the inner one at the cosine of the vector's angle.
    void follow(Column robot, Point vector) const {
        const double size = length(vector);
        const auto inner = static_cast<float>(size < faint ? 1 : vector.x / size);
        drive(robot, vector.y > 0 ? inner : 1, vector.y > 0 ? 1 : inner);
    }

    // The same in C, where the obstacles are `near_x` and `near_y`.

    void obstacles_in_c(CCode& code) const {
        infrared_->sum_in_c(code, "near");
        code.add("const float nearness = fmaxf(hypotf(near_x, near_y), 1);\nnear_x /= nearness;\nnear_y /= nearness;");
    }

    void drive_in_c(CCode& code, const std::string& left, const std::string& right) const {
        code.add("{} = {};\n{} = {};", wheels_[0], left, wheels_[1], right);
    }

    /// Follows `gain * (x, y) - shyness * obstacles`.
    void follow_in_c(CCode& code, const std::string& x, const std::string& y, double gain, double shyness) const {
        obstacles_in_c(code);
        code.add("const float x = {0} * {2} - near_x * {3};\nconst float y = {1} * {2} - near_y * {3};", x, y, gain,
                 shyness);
        code.add("const float inner = hypotf(x, y) < {} ? 1 : x / hypotf(x, y);", faint);
        drive_in_c(code, "y > 0 ? inner : 1", "y > 0 ? 1 : inner");
    }

private:
    const Ring* infrared_;
    Rows wheels_;
};

class Exploration final : public Moving {
public:
    explicit Exploration(Setup& setup) : Moving(setup), steps_left_(setup.state()), spin_(setup.state()) {}

    /// The longest turn, in steps.
    [[nodiscard]] std::vector<Knob> knobs() const override { return {{"rwm", {1, 100, true}}}; }

    void begin(Column robot) const override { robot[spin_] = 0; }

    void act(Column robot, Knobs knobs) const override {
        if (const float spin = robot[spin_]; spin != 0) {
            drive(robot, -spin, spin);
            robot[steps_left_] -= 1;
            robot[spin_] = robot[steps_left_] > 0 ? spin : 0;
            return;
        }
        drive(robot, 1, 1);
        if (const Point near = obstacles(robot); dot(near, near) >= faint * faint && near.x >= 0) {
            const std::size_t steps = Random(robot.seed(stream())).below(static_cast<std::size_t>(knobs[0]));
            robot[steps_left_] = static_cast<float>(steps);
            robot[spin_] = near.y < 0 ? 1 : -1;
        }
    }

    void begin_in_c(CCode& code) const override { code.add("{} = 0;", spin_); }

    void act_in_c(CCode& code, Knobs knobs) const override {
        code.add("if ({} != 0) {{", spin_);
        drive_in_c(code, code.text("-{}", spin_), code.text("{}", spin_));
        code.add("{0} -= 1;\n{1} = {0} > 0 ? {1} : 0;\n}} else {{", steps_left_, spin_);
        drive_in_c(code, "1", "1");
        obstacles_in_c(code);
        code.add("if (hypotf(near_x, near_y) >= {} && near_x >= 0) {{", faint);
        code.add("{} = floorf({} * {});", steps_left_, code.uniform(stream()), knobs[0]);
        code.add("{} = near_y < 0 ? 1 : -1;\n}}\n}}", spin_);
    }

private:
    Row steps_left_;
    Row spin_;  ///< 1 to the left, -1 to the right, and 0 while it drives straight.
};

/// Follows `Sign * light - 5 * obstacles`.
template <int Sign>
class Taxis final : public Moving {
public:
    explicit Taxis(Setup& setup) : Moving(setup), eyes_(Ring::find(setup, Ring::Sense::light)) {}

    [[nodiscard]] std::string_view lacks() const override {
        return eyes_ == nullptr ? "a light sensor" : Moving::lacks();
    }

    void act(Column robot, Knobs /*knobs*/) const override {
        follow(robot, light(robot) * Sign - obstacles(robot) * 5);
    }

    void act_in_c(CCode& code, Knobs /*knobs*/) const override {
        eyes_->sum_in_c(code, "light");
        code.add("int is_lit = 0;");
        for (const Row eye : eyes_->readings.each()) {
            code.add("is_lit |= {} > {};", eye, dark);
        }
        code.add(
            "const float glare = hypotf(light_x, light_y);\nconst float scale = is_lit && glare > 0 ? 1 / glare : 0;");
        follow_in_c(code, "light_x * scale", "light_y * scale", Sign, 5);
    }

private:
    static constexpr float dark = 0.2F;

    /// A unit vector, or nothing in the dark.
    [[nodiscard]] Point light(Column robot) const {
        float brightest = 0;
        for (std::size_t eye = 0; eye < eyes_->readings.count; ++eye) {
            brightest = std::max(brightest, robot[eyes_->readings[eye]]);
        }
        const Point sum = eyes_->sum(robot);
        return brightest > dark && sum != Point{} ? sum * (1 / length(sum)) : Point{};
    }

    const Ring* eyes_;
};

/// Heeds the pull of the range-and-bearing sensor.
class Social : public Moving {
public:
    explicit Social(Setup& setup) : Moving(setup), pull_(setup.has_signal(signal) ? setup.signals(signal) : Rows{}) {}

    [[nodiscard]] std::string_view lacks() const override {
        return pull_.count != 2 ? "a range_and_bearing sensor named neighbours" : Moving::lacks();
    }

protected:
    static constexpr Slot gains{1, 5};

    /// The original drops the fraction of a gain, and machines designed for it count on that.
    [[nodiscard]] Point pull(Column robot, float gain) const {
        return Point{robot[pull_[0]], robot[pull_[1]]} * std::floor(gain);
    }

    void heed_in_c(CCode& code, double gain, double shyness) const {
        follow_in_c(code, code.text("{}", pull_[0]), code.text("{}", pull_[1]), gain, shyness);
    }

private:
    static constexpr std::string_view signal = "neighbours_pull";

    Rows pull_;
};

class Attraction final : public Social {
public:
    using Social::Social;

    [[nodiscard]] std::vector<Knob> knobs() const override { return {{"att", gains}}; }

    void act(Column robot, Knobs knobs) const override { follow(robot, pull(robot, knobs[0]) - obstacles(robot) * 6); }
    void act_in_c(CCode& code, Knobs knobs) const override { heed_in_c(code, std::floor(knobs[0]), 6); }
};

class Repulsion final : public Social {
public:
    using Social::Social;

    [[nodiscard]] std::vector<Knob> knobs() const override { return {{"rep", gains}}; }

    /// The gain enters twice in the original too.
    void act(Column robot, Knobs knobs) const override {
        follow(robot, pull(robot, knobs[0]) * -std::floor(knobs[0]) - obstacles(robot) * 5);
    }

    void act_in_c(CCode& code, Knobs knobs) const override {
        heed_in_c(code, -std::floor(knobs[0]) * std::floor(knobs[0]), 5);
    }
};

}  // namespace

BROOD_REGISTER(Exploration, "exploration", "Drives straight, and spins for up to rwm steps when something is ahead.");
BROOD_REGISTER(Taxis<1>, "phototaxis", "Drives towards the light, and round obstacles.");
BROOD_REGISTER(Taxis<-1>, "anti_phototaxis", "Drives away from the light, and round obstacles.");
BROOD_REGISTER(Attraction, "attraction", "Drives towards other robots with the gain att, and round obstacles.");
BROOD_REGISTER(Repulsion, "repulsion", "Drives away from other robots with the gain rep, and round obstacles.");

}  // namespace brood
