#include <brood/plugin.hpp>

/// Drives in a circle.
class MyPlugin final : public brood::Behaviour {
public:
    static constexpr brood::Real outer{
        .name = "outer", .fallback = 1, .range = {-1, 1}, .help = "The speed of the right wheel."};

    explicit MyPlugin(brood::Setup& setup) : outer_(static_cast<float>(setup[outer])), wheels_(setup.outputs()) {}

    /// Each state that uses it evolves its own value.
    [[nodiscard]] std::vector<brood::Knob> knobs() const override { return {{"inner", {-1, 1}}}; }

    void act(brood::Column robot, brood::Knobs knobs) const override {
        robot[wheels_[0]] = knobs[0];
        robot[wheels_[1]] = outer_;
    }

private:
    float outer_;
    brood::Rows wheels_;
};

BROOD_REGISTER(MyPlugin, "my_plugin", "Drives in a circle.", MyPlugin::outer);
