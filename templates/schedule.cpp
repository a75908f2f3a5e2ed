#include <brood/schedule.hpp>

#include <string>

/// Episodes start short, and have their full length from some generation on.
class MyPlugin final : public brood::Schedule {
public:
    static constexpr brood::Integer generations{
        .name = "generations", .fallback = 10, .range = {0, 1e9}, .help = "With short episodes."};

    explicit MyPlugin(brood::Setup& setup) : short_generations_(setup.count(generations)) {}

    [[nodiscard]] brood::Phase phase() const override {
        if (generation_ >= short_generations_) {
            return {.stage = 1, .level = 1};
        }
        return {.changes = {{.key = "task.steps", .value = "100", .text = {}, .origin = {}}}};
    }

    void observe(const brood::Standing& /*standing*/) override { ++generation_; }
    void checkpoint(brood::Archive& archive) override { archive.keep("generation", generation_); }

private:
    std::size_t short_generations_;
    std::size_t generation_ = 0;
};

BROOD_REGISTER(MyPlugin, "my_plugin", "Short episodes first.", MyPlugin::generations);
