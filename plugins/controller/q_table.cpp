#include <brood/behaviour.hpp>
#include <brood/c_code.hpp>
#include <brood/controller.hpp>
#include <brood/drawing.hpp>
#include <brood/math.hpp>
#include <brood/q_table.hpp>

#include <fmt/core.h>

#include <algorithm>

namespace brood {
namespace {

/// Each input is a bit of the state. Whenever the state changes, the robot chooses a behaviour with a probability
/// proportional to exp(value / temperature).
class QTableController final : public Controller {
public:
    static constexpr std::size_t most_bits = 12;

    static constexpr Children behaviours{.name = "behaviours", .kind = "behaviour", .help = "What it chooses from."};
    static constexpr Real temperature{
        .name = "temperature",
        .fallback = 0.03,
        .range = {1e-6, 1e6},
        .help = "Of the Boltzmann choice. The lower, the more it keeps to the best value."};
    static constexpr Integer patience{.name = "patience",
                                      .fallback = 100,
                                      .range = {1, 1e6},
                                      .help = "Steps after which it chooses again even in the same state."};
    static constexpr Signal state{.name = "state", .help = "The inputs above 0.5 as a binary number; the first is 1."};

    explicit QTableController(Setup& setup)
        : inputs_(setup.inputs()),
          repertoire_(setup, behaviours),
          temperature_(static_cast<float>(setup[temperature])),
          patience_(static_cast<float>(setup[patience])) {
        if (inputs_.count > most_bits) {
            throw InputError(fmt::format("q_table takes at most {} inputs, not {}", most_bits, inputs_.count),
                             setup.origin(inputs), "each is a bit of the state; choose some with controller.inputs");
        }
        for (const Setup& table : setup.children(behaviours)) {
            const Behaviour& behaviour = repertoire_[knobs_.size()];
            if (const std::string_view lack = call(behaviour, &Module::lacks); !lack.empty()) {
                throw InputError(fmt::format("'{}' needs {}, which the robot lacks", table.name(), lack),
                                 table.origin());
            }
            std::vector<float>& values = knobs_.emplace_back();
            for (const Knob& knob : call(behaviour, &Module::knobs)) {
                values.push_back(static_cast<float>(knob.values.at(0.5)));
            }
        }
        table_ = {.values = setup.genes("values", std::size_t{1} << inputs_.count, repertoire_.size()),
                  .state = setup.provide(state),
                  .action = setup.state(),
                  .chose = setup.state(),
                  .patience = setup.state()};
        setup.offer(table_);
    }

    void reset(Batch& batch) const override { repertoire_.reset(batch); }

    void step(Batch& batch) const override {
        repertoire_.prepare(batch);
        for (std::size_t column = 0; column < batch.columns(); ++column) {
            const Column robot(batch, column);
            const float before = robot[table_.action];
            const std::size_t now = state_of(robot);
            const bool chooses = static_cast<float>(now) != robot[table_.state] || robot[table_.patience] <= 0;
            if (chooses) {
                robot[table_.state] = static_cast<float>(now);
                robot[table_.action] = static_cast<float>(choose(robot, table_.values[now]));
                robot[table_.patience] = patience_;
            }
            robot[table_.chose] = chooses ? 1 : 0;
            robot[table_.patience] -= 1;
            const auto action = static_cast<std::size_t>(robot[table_.action]);
            repertoire_.act(robot, action, knobs_[action], batch.step() == 1 || robot[table_.action] != before);
        }
    }

    void step_in_c(CCode& code) const override {
        repertoire_.prepare_in_c(code);
        std::string bits = "0";
        for (std::size_t bit = 0; bit < inputs_.count; ++bit) {
            bits += code.text(" + {} * ({} > 0.5f)", 1U << bit, inputs_[bit]);
        }
        code.add(R"({{
static const float chances[] = {{{0}}};
const int now = {1};
int action = (int){2};
if (now != {3} || {4} <= 0) {{
float ticket = {5};
for (action = 0; action + 1 < {6} && (ticket -= chances[now * {6} + action]) >= 0; ++action) {{}}
{3} = (float)now;
{4} = {7};
}}
{4} -= 1;
const int begins = step == 1 || action != {2};
{2} = (float)action;
switch (action) {{)",
                 chances(code.robot()), bits, table_.action, table_.state, table_.patience, code.uniform(stream()),
                 repertoire_.size(), patience_);
        for (std::size_t action = 0; action < repertoire_.size(); ++action) {
            code.add("case {}: {{", action);
            repertoire_.act_in_c(code, action, knobs_[action]);
            code.add("}} break;");
        }
        code.add("}}\n}}");
    }

    void illustrate(Figures& figures, Column robot) const override {
        HeatMap map{.title = "Chance of each behaviour", .value_label = "chance", .columns = repertoire_.names()};
        for (std::size_t line = 0; line < table_.values.height; ++line) {
            std::string bits;
            for (std::size_t bit = 0; bit < inputs_.count; ++bit) {
                bits += (line >> bit & 1U) != 0 ? '1' : '0';
            }
            map.rows.push_back("inputs " + bits);
        }
        map.values = chances(robot);
        figures.add(map);
    }

private:
    class Boltzmann {
    public:
        Boltzmann(Column robot, Rows values, float heat)
            : robot_(robot), values_(values), heat_(heat), best_(robot[values[0]]) {
            for (std::size_t action = 1; action < values.count; ++action) {
                best_ = std::max(best_, robot[values[action]]);
            }
        }

        /// Relative to the best action's, so that it cannot overflow.
        [[nodiscard]] float weight(std::size_t action) const {
            return math::exp((robot_[values_[action]] - best_) / heat_);
        }

        [[nodiscard]] double total() const {
            double sum = 0;
            for (std::size_t action = 0; action < values_.count; ++action) {
                sum += weight(action);
            }
            return sum;
        }

    private:
        Column robot_;
        Rows values_;
        float heat_;
        float best_;
    };

    /// Of each behaviour, state after state.
    [[nodiscard]] std::vector<double> chances(Column robot) const {
        std::vector<double> all;
        for (std::size_t line = 0; line < table_.values.height; ++line) {
            const Boltzmann odds(robot, table_.values[line], temperature_);
            for (std::size_t action = 0; action < repertoire_.size(); ++action) {
                all.push_back(odds.weight(action) / odds.total());
            }
        }
        return all;
    }

    [[nodiscard]] std::size_t state_of(Column robot) const {
        std::size_t bits = 0;
        for (std::size_t bit = 0; bit < inputs_.count; ++bit) {
            bits |= robot[inputs_[bit]] > 0.5F ? std::size_t{1} << bit : 0;
        }
        return bits;
    }

    [[nodiscard]] std::size_t choose(Column robot, Rows values) const {
        const Boltzmann odds(robot, values, temperature_);
        double ticket = Random(robot.seed(stream())).uniform() * odds.total();
        std::size_t action = 0;
        for (; action + 1 < values.count; ++action) {
            ticket -= odds.weight(action);
            if (ticket < 0) {
                break;
            }
        }
        return action;
    }

    Rows inputs_;
    Repertoire repertoire_;
    std::vector<std::vector<float>> knobs_;  ///< Of each behaviour, in the middle of their ranges.
    float temperature_;
    float patience_;
    QTable table_;
};

}  // namespace

BROOD_REGISTER(QTableController, "q_table",
               "Chooses among behaviours by a table of values for each state of its inputs.",
               QTableController::behaviours, QTableController::temperature, QTableController::patience,
               QTableController::state, Repertoire::doing);

}  // namespace brood
