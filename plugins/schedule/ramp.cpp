#include <brood/schedule.hpp>

#include <array>

namespace brood {
namespace {

/// The hand-tuned dynamic fitness of Haith et al. (1999).
class Ramp final : public Schedule {
public:
    static constexpr Table set{
        .name = "set", .fields = nullptr, .help = "Dotted keys of numbers in the config, each with an expression."};
    static constexpr Integer generations{.name = "generations",
                                         .fallback = 50,
                                         .range = {1, 1e12},
                                         .help = "After these, the config's own values hold."};
    static constexpr Signal generation{.name = "generation", .help = "For its expressions: from 0."};
    static constexpr Signal difficulty{.name = "difficulty",
                                       .help = "For its expressions: the generation as a share of generations."};

    explicit Ramp(Setup& setup)
        : formulas_(setup, set, std::array{generation, difficulty}), length_(static_cast<double>(setup[generations])) {}

    [[nodiscard]] Phase phase() const override { return phase_at(generation_); }
    [[nodiscard]] std::vector<Phase> samples() const override { return {phase_at(0), phase_at(length_ - 1)}; }
    void observe(const Standing& /*standing*/) override { generation_ += 1; }
    void checkpoint(Archive& archive) override { archive.keep("generation", generation_); }

private:
    [[nodiscard]] Phase phase_at(double number) const {
        return number < length_
                   ? Phase{.changes = formulas_.at(std::array{number, number / length_}), .level = number / length_}
                   : Phase{.level = 1};
    }

    Formulas formulas_;
    double length_;
    double generation_ = 0;
};

}  // namespace

BROOD_REGISTER(Ramp, "ramp", "Numbers of the config follow expressions of the generation.", Ramp::set,
               Ramp::generations, Ramp::generation, Ramp::difficulty);

}  // namespace brood
