#include <brood/behaviour.hpp>
#include <brood/c_code.hpp>
#include <brood/expression.hpp>

namespace brood {
namespace {

class Chance final : public Condition {
public:
    static constexpr Text when{.name = "when", .fallback = "true", .help = "An expression of the robot's signals."};

    explicit Chance(Setup& setup) : when_(setup, when), holds_(when_.result()) {}

    [[nodiscard]] std::vector<Knob> knobs() const override { return {{"p", {0, 1}}}; }

    void step(Batch& batch) const override { when_.evaluate(batch); }

    [[nodiscard]] float chance(Column robot, Knobs knobs) const override { return robot[holds_] != 0 ? knobs[0] : 0; }

    void step_in_c(CCode& code) const override { when_.evaluate_in_c(code); }

    std::string chance_in_c(CCode& code, Knobs knobs) const override {
        return code.text("{} != 0 ? {} : 0", holds_, knobs[0]);
    }

private:
    Expression when_;
    Row holds_;
};

}  // namespace

BROOD_REGISTER(Chance, "chance", "The chance p, always or while an expression is true.", Chance::when);

}  // namespace brood
