#include <brood/arena/arena.hpp>
#include <brood/expression.hpp>
#include <brood/genotype.hpp>

namespace brood {
namespace {

class Variable final : public Feature {
public:
    static constexpr Reals start{.name = "start",
                                 .fallback = "[0]",
                                 .range = {-1e30, 1e30},
                                 .length = {1, 2},
                                 .help = "Its first value, or a range that each trial draws one from for all robots."};
    static constexpr Text update{.name = "update",
                                 .help = "An expression for its next value, which can read this one. Unset: it stays."};
    static constexpr Flag sensed{.name = "sensed", .help = "It is an input of the controller by default."};
    static constexpr Signal value{.name = "NAME", .help = "Its value."};

    explicit Variable(Setup& setup)
        : start_(setup[start].size() == 1 ? Range{setup[start][0], setup[start][0]} : read_range(setup, start)) {
        Signal signal = value;
        signal.role = setup[sensed] ? Signal::Role::sense : Signal::Role::fact;
        value_ = setup.provide(signal);
        if (setup.has(update)) {
            update_.emplace(setup, update);
        }
    }

    void reset(Batch& batch) const override {
        for (std::size_t world = 0; world < batch.worlds(); ++world) {
            const double first = batch.random(world, stream()).uniform(start_.low, start_.high);
            std::ranges::fill(batch.in_world(value_, world), static_cast<float>(first));
        }
    }

    void step(Batch& batch) const override {
        if (update_) {
            update_->evaluate(batch);
        }
        if (update_ && update_->result() != value_) {
            batch.copy({update_->result().index, 1}, {value_.index, 1});
        }
    }

private:
    Range start_;
    Row value_;
    std::optional<Expression> update_;
};

}  // namespace

BROOD_REGISTER(Variable, "variable", "A number of each robot, which a formula updates in every step.", Variable::start,
               Variable::update, Variable::sensed, Variable::value);

}  // namespace brood
