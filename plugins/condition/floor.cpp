#include <brood/behaviour.hpp>
#include <brood/c_code.hpp>

namespace brood {
namespace {

/// As in AutoMoDe, the floor is black or white if more than two thirds of the last five steps' readings say so.
class Floor final : public Condition {
public:
    static constexpr Choice shade{
        .name = "shade", .fallback = "black", .options = "black grey white", .help = "Grey is neither of the others."};

    explicit Floor(Setup& setup)
        : readings_(setup.has_signal("floor") ? setup.signals("floor") : Rows{}),
          blacks_(setup.state(memory)),
          whites_(setup.state(memory)),
          wants_black_(setup[shade] == "black"),
          wants_white_(setup[shade] == "white") {}

    [[nodiscard]] std::vector<Knob> knobs() const override { return {{"p", {0, 1}}}; }
    [[nodiscard]] std::string_view lacks() const override {
        return readings_.count == 0 ? "a floor sensor named floor" : "";
    }

    void step(Batch& batch) const override {
        const std::size_t width = readings_.count > 0 ? batch.width() : 0;
        float* blacks = batch[blacks_[batch.step() % memory]];
        float* whites = batch[whites_[batch.step() % memory]];
        std::fill_n(blacks, width, 0.0F);
        std::fill_n(whites, width, 0.0F);
        for (std::size_t point = 0; point < readings_.count; ++point) {
            const float* readings = batch[readings_[point]];
            for (std::size_t column = 0; column < width; ++column) {
                blacks[column] += readings[column] < black_below ? 1.0F : 0.0F;
                whites[column] += readings[column] > white_above ? 1.0F : 0.0F;
            }
        }
    }

    [[nodiscard]] float chance(Column robot, Knobs knobs) const override {
        return prevail(robot, blacks_) == wants_black_ && prevail(robot, whites_) == wants_white_ ? knobs[0] : 0;
    }

    void step_in_c(CCode& code) const override {
        std::string blacks = "0";
        std::string whites = "0";
        for (const Row reading : readings_.each()) {
            blacks += code.text(" + ({} < {})", reading, black_below);
            whites += code.text(" + ({} > {})", reading, white_above);
        }
        code.copy({blacks_[1].index, memory - 1}, blacks_);
        code.copy({whites_[1].index, memory - 1}, whites_);
        code.add("{} = {};\n{} = {};", blacks_[memory - 1], blacks, whites_[memory - 1], whites);
    }

    std::string chance_in_c(CCode& code, Knobs knobs) const override {
        const auto agree = [&](Rows counts, bool is_wanted) {
            std::string total = "0";
            for (const Row count : counts.each()) {
                total += code.text(" + {}", count);
            }
            return code.text("3 * ({}) {} {}", total, is_wanted ? ">" : "<=", 2 * memory * readings_.count);
        };
        return code.text("{} && {} ? {} : 0", agree(blacks_, wants_black_), agree(whites_, wants_white_), knobs[0]);
    }

private:
    static constexpr float black_below = 0.03F;
    static constexpr float white_above = 0.85F;
    static constexpr std::size_t memory = 5;

    [[nodiscard]] bool prevail(Column robot, Rows counts) const {
        float total = 0;
        for (std::size_t step = 0; step < memory; ++step) {
            total += robot[counts[step]];
        }
        return 3 * total > static_cast<float>(2 * memory * readings_.count);
    }

    Rows readings_;
    Rows blacks_;
    Rows whites_;
    bool wants_black_;
    bool wants_white_;
};

}  // namespace

BROOD_REGISTER(Floor, "floor", "The chance p while the floor sensor is over a shade.", Floor::shade);

}  // namespace brood
