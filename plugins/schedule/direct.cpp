#include <brood/schedule.hpp>

namespace brood {
namespace {

class Direct final : public Schedule {
public:
    explicit Direct(const Setup& /*setup*/) {}

    [[nodiscard]] Phase phase() const override { return {}; }
};

}  // namespace

BROOD_REGISTER(Direct, "direct", "The final task from the start: the baseline for the others.");

}  // namespace brood
