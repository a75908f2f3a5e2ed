#include <brood/behaviour.hpp>

namespace brood {
namespace {

class Stop final : public Behaviour {
public:
    explicit Stop(Setup& /*setup*/) {}

    void act(Column /*robot*/, Knobs /*knobs*/) const override {}
    void act_in_c(CCode& /*code*/, Knobs /*knobs*/) const override {}
};

}  // namespace

BROOD_REGISTER(Stop, "stop", "Stands still.");

}  // namespace brood
