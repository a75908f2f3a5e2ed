#pragma once

#include "config/value.hpp"
#include "run/stop.hpp"
#include "study/factors.hpp"
#include "world/blueprint.hpp"

#include <brood/registry.hpp>

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <string>
#include <vector>

namespace brood {

bool is_study(const Value& config);

/// Every combination of the factors' values is a setting, and each setting is run with the same seeds. Runs are
/// numbered seed by seed, so that an unfinished study has about as many of each setting.
class Study {
public:
    static constexpr std::size_t max_settings = 10'000;
    static constexpr std::size_t max_runs = 1'000'000;

    /// Takes a resolved config.
    Study(Value config, const Registry& registry);

    [[nodiscard]] const std::vector<Factor>& factors() const { return factors_; }
    [[nodiscard]] std::size_t settings() const { return settings_; }
    [[nodiscard]] std::size_t seeds() const { return seeds_; }
    [[nodiscard]] std::size_t runs() const { return settings_ * seeds_; }
    [[nodiscard]] const Registry& registry() const { return *registry_; }

    [[nodiscard]] std::size_t setting_of(std::size_t run) const { return run % settings_; }
    [[nodiscard]] std::int64_t seed_of(std::size_t run) const;

    /// For each factor, the label of its value in a setting.
    [[nodiscard]] std::vector<std::string> labels(std::size_t setting) const;

    /// Such as "population=50, selection=rank".
    [[nodiscard]] std::string title(std::size_t setting) const;

    /// Relative to the study's folder, and always inside it.
    [[nodiscard]] std::filesystem::path folder(std::size_t run) const;

    /// The resolved config of one run.
    [[nodiscard]] Value config(std::size_t run) const;

    [[nodiscard]] StopRule stop(std::size_t setting) const;

    /// The study's own config, as its folder has it.
    [[nodiscard]] std::string text() const;

    /// Builds every setting, to find its faults before anything runs, and notes the plugins and memory in use.
    void validate();

    /// Those that its runs read, once validated.
    [[nodiscard]] const std::vector<InputFile>& files() const { return files_; }

    /// The most that a run needs, once validated.
    [[nodiscard]] double memory_per_run() const { return memory_per_run_; }

private:
    [[nodiscard]] std::vector<std::size_t> levels(std::size_t setting) const;

    Value config_;
    const Registry* registry_;
    std::vector<Factor> factors_;
    std::size_t settings_ = 1;
    std::size_t seeds_;
    double memory_per_run_ = 0;
    std::vector<InputFile> files_;
};

}  // namespace brood
