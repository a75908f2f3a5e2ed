#include <brood/behaviour.hpp>
#include <brood/c_code.hpp>
#include <brood/math.hpp>

namespace brood {
namespace {

class NeighbourCount final : public Condition {
public:
    static constexpr Flag inverted{.name = "inverted", .help = "The chance falls with the count instead."};

    explicit NeighbourCount(Setup& setup) : sign_(setup[inverted] ? -1 : 1) {
        if (setup.has_signal("neighbours")) {
            count_ = setup.signal("neighbours");
        }
    }

    [[nodiscard]] std::vector<Knob> knobs() const override { return {{"p", {1, 10, true}}, {"w", {0, 20}}}; }
    [[nodiscard]] std::string_view lacks() const override {
        return count_ == Row{} ? "a range_and_bearing sensor named neighbours" : "";
    }

    [[nodiscard]] float chance(Column robot, Knobs knobs) const override {
        return math::sigmoid(sign_ * knobs[1] * (robot[count_] - knobs[0]));
    }

    std::string chance_in_c(CCode& code, Knobs knobs) const override {
        return code.text("1 / (1 + expf({} * ({} - {})))", -sign_ * knobs[1], count_, knobs[0]);
    }

private:
    float sign_;
    Row count_;
};

}  // namespace

BROOD_REGISTER(NeighbourCount, "neighbour_count", "The chance 1 / (1 + exp(w (p - n))), with n robots heard.",
               NeighbourCount::inverted);

}  // namespace brood
