#include <brood/expression.hpp>
#include <brood/fitness.hpp>
#include <brood/tally.hpp>

#include <optional>
#include <vector>

namespace brood {
namespace {

class ExpressionFitness final : public Fitness {
public:
    /// Go fast and straight, away from obstacles (Floreano and Mondada 1994).
    static constexpr std::string_view obstacle_avoidance = "speed * (1 - sqrt(turn)) * (1 - max(proximity))";

    static constexpr Real weight{.name = "weight", .fallback = 1, .help = "What the term is multiplied by."};
    static constexpr Tables terms{.name = "terms",
                                  .fields = parameters<Tally::step, Tally::total, Tally::final, weight>,
                                  .help = "Named parts that are added to the fitness and logged separately."};
    static constexpr Text until{
        .name = "until", .help = "An expression. The episode ends after the step in which it is true for any robot."};

    explicit ExpressionFitness(Setup& setup) {
        std::vector<Setup> named = setup.children(terms);
        if (named.empty() && !Tally::is_defined(setup)) {
            suggest_usual(setup);
        }
        for (const Text& part : Tally::all_parts) {
            if (setup.has(part)) {
                tallies_.emplace_back(setup, setup.term(part.name, 1, setup[part]), std::array{part});
            }
        }
        for (Setup& term : named) {
            tallies_.emplace_back(term, term.term(term.name(), term[weight], formula_of(term)));
        }
        if (setup.has(until)) {
            setup.end_when(until_.emplace(setup, until).result());
        }
    }

    void step(Batch& batch) const override {
        for (const Tally& tally : tallies_) {
            tally.observe(batch);
        }
        if (until_) {
            until_->evaluate(batch);
        }
    }

    void score(Batch& batch) const override {
        for (const Tally& tally : tallies_) {
            tally.score(batch);
        }
    }

private:
    static void suggest_usual(Setup& setup) {
        const std::vector<UsualFitness*> offered = setup.all<UsualFitness>();
        if (offered.empty()) {
            setup.suggest(Tally::step, obstacle_avoidance);
            return;
        }
        const UsualFitness& usual = *offered.back();
        for (const auto& [key, text] : {std::pair{Tally::step, usual.step}, std::pair{Tally::total, usual.total},
                                        std::pair{Tally::final, usual.final}, std::pair{until, usual.until}}) {
            if (!text.empty()) {
                setup.suggest(key, text);
            }
        }
    }

    static std::string formula_of(const Settings& term) {
        std::string formula;
        for (const Text& part : Tally::all_parts) {
            if (term.has(part)) {
                formula += (formula.empty() ? "" : "; ") + term[part];
            }
        }
        return formula;
    }

    std::vector<Tally> tallies_;
    std::optional<Expression> until_;
};

}  // namespace

BROOD_REGISTER(ExpressionFitness, "expression",
               "Formulas over signals. With none given, it is the task's own; in an arena, avoiding obstacles.",
               Tally::step, Tally::total, Tally::final, ExpressionFitness::until, ExpressionFitness::terms);

}  // namespace brood
