#include <brood/schedule.hpp>

#include <algorithm>

namespace brood {
namespace {

/// Each trial is a case with one prize, which all who solve it share (Haith et al. 1999). So the cases that count are
/// those that few can solve yet.
class SharedReward final : public Schedule {
public:
    static constexpr Table set{
        .name = "set",
        .fields = nullptr,
        .help = "Dotted keys with their values during the search, to make cases of every difficulty."};
    static constexpr Real solved_at{
        .name = "solved_at", .fallback = 0.5, .help = "The fitness in a trial that solves it."};

    explicit SharedReward(Setup& setup) : phase_{.changes = setup.changes(set)}, solved_at_(setup[solved_at]) {}

    [[nodiscard]] Phase phase() const override { return phase_; }

    void reward(std::span<Result> results) const override {
        std::vector<double> solvers;
        for (const Result& result : results) {
            solvers.resize(std::max(solvers.size(), result.trials.size()));
            for (std::size_t trial = 0; trial < result.trials.size(); ++trial) {
                solvers[trial] += result.trials[trial] >= solved_at_ ? 1 : 0;
            }
        }
        for (Result& result : results) {
            double share = 0;
            for (std::size_t trial = 0; trial < result.trials.size(); ++trial) {
                share += result.trials[trial] >= solved_at_ ? 1 / solvers[trial] : 0;
            }
            result.fitness = std::isfinite(result.fitness) ? share : result.fitness;
        }
    }

private:
    Phase phase_;
    double solved_at_;
};

}  // namespace

BROOD_REGISTER(SharedReward, "shared_reward", "A trial pays inversely to how many genomes solve it.", SharedReward::set,
               SharedReward::solved_at);

}  // namespace brood
