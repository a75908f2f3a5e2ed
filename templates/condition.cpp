#include <brood/plugin.hpp>

/// Holds when a signal is above a level.
class MyPlugin final : public brood::Condition {
public:
    static constexpr brood::Text watched{.name = "signal", .fallback = "speed", .help = "What it watches."};

    explicit MyPlugin(brood::Setup& setup) : signal_(setup.signal(setup[watched])) {}

    /// Each transition that uses it evolves its own value.
    [[nodiscard]] std::vector<brood::Knob> knobs() const override { return {{"level", {0, 1}}}; }

    [[nodiscard]] float chance(brood::Column robot, brood::Knobs knobs) const override {
        return robot[signal_] > knobs[0] ? 1 : 0;
    }

private:
    brood::Row signal_;
};

BROOD_REGISTER(MyPlugin, "my_plugin", "Holds when a signal is above a level.", MyPlugin::watched);
