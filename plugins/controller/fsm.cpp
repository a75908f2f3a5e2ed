#include "fsm_genome.hpp"

#include <brood/c_code.hpp>
#include <brood/controller.hpp>
#include <brood/drawing.hpp>
#include <brood/math.hpp>
#include <brood/names.hpp>

#include <fmt/core.h>

namespace brood {
namespace {

/// AutoMoDe's probabilistic machines (Francesca et al. 2014). In each step a robot carries out its state's behaviour.
/// Then, unless it has only just entered the state, it tries the transitions in a random order.
class StateMachine final : public Controller {
public:
    static constexpr Text machine{.name = "machine",
                                  .help = "One in AutoMoDe's text format, to score or to start a run from."};
    static constexpr Children behaviours{
        .name = "behaviours", .kind = "behaviour", .help = "They follow AutoMoDe's six, so the first has the id 6."};
    static constexpr Children conditions{.name = "conditions", .kind = "condition", .help = "The same."};
    static constexpr Texts without{
        .name = "without",
        .help = "Behaviours and conditions to leave out, beside those that the robot has no sensor for."};
    static constexpr Integer most_states{
        .name = "most_states", .fallback = 4, .range = {1, 100}, .help = "Of a machine."};
    static constexpr Integer most_transitions{
        .name = "most_transitions", .fallback = 4, .range = {1, 100}, .help = "From one state."};
    static constexpr Signal state{.name = "state", .help = "The state that the robot is in, from 0."};

    explicit StateMachine(Setup& setup)
        : repertoire_(setup, behaviours),
          conditions_(setup.make<Condition>(conditions)),
          parts_(read_parts(setup)),
          structure_(setup, parts_),
          state_(setup.provide(state)),
          is_settled_(setup.state()),
          dice_(setup.state(parts_.most_transitions)),
          knobs_(setup.scratch<std::vector<float>>()),
          states_(matrix(setup, parts_.most_states, 2 + parts_.behaviours.most_knobs)),
          ways_(matrix(setup, parts_.most_states * parts_.most_transitions, 2 + parts_.conditions.most_knobs)) {
        if (setup.has(machine)) {
            written_.genome = structure_.genome_for(read_machine(setup[machine], parts_, setup.origin(machine)));
            setup.offer(written_);
        }
    }

    void reset(Batch& batch) const override {
        repertoire_.reset(batch);
        for (const std::unique_ptr<Condition>& condition : conditions_) {
            call(*condition, &Stage::reset, batch);
        }
        for (std::size_t column = 0; column < batch.columns(); ++column) {
            install({batch, column});
        }
    }

    void step(Batch& batch) const override {
        repertoire_.prepare(batch);
        for (const std::size_t usable : parts_.conditions.usable) {
            call(*conditions_[usable], &Stage::step, batch);
        }
        math::draw_uniform(batch, dice_, stream());
        std::vector<float>& knobs = batch[knobs_];
        knobs.resize(std::max(parts_.behaviours.most_knobs, parts_.conditions.most_knobs));
        for (std::size_t column = 0; column < batch.columns(); ++column) {
            const Column robot(batch, column);
            const Rows line = states_[index_in(robot, state_)];
            const bool begins = std::exchange(robot[is_settled_], 1) == 0;
            repertoire_.act(robot, index_in(robot, line[0]), read_knobs(robot, line, knobs), begins);
            if (!begins) {
                try_transitions(robot, index_in(robot, line[1]), knobs);
            }
        }
    }

    void step_in_c(CCode& code) const override {
        repertoire_.prepare_in_c(code);
        for (const std::size_t usable : parts_.conditions.usable) {
            conditions_[usable]->step_in_c(code);
        }
        code.add("{{\nconst int begins = {0} == 0;\n{0} = 1;\nswitch ((int){1}) {{", is_settled_, state_);
        const std::size_t count = structure_.machine_of(structure_.genome_of(code.robot())).states.size();
        std::vector<float> knobs(std::max(parts_.behaviours.most_knobs, parts_.conditions.most_knobs));
        for (std::size_t from = 0; from < count; ++from) {
            code.add("case {}: {{", from);
            repertoire_.act_in_c(code, index_in(code.robot(), states_[from][0]),
                                 read_knobs(code.robot(), states_[from], knobs));
            try_transitions_in_c(code, from, knobs);
            code.add("}} break;");
        }
        code.add("}}\n}}");
    }

    void illustrate(Figures& figures, Column robot) const override {
        const Machine own = structure_.machine_of(structure_.genome_of(robot));
        figures.add(Listing{"State machine", machine_in_words(own, parts_) + machine_text(own, parts_) + '\n'});
        figures.add(Listing{"State machine", machine_in_dot(own, parts_), "dot"});
    }

private:
    static Matrix matrix(Setup& setup, std::size_t height, std::size_t width) {
        return {setup.state(height * width), height, width};
    }

    static std::size_t index_in(Column robot, Row row) {
        return static_cast<std::size_t>(static_cast<int>(robot[row]));
    }

    [[nodiscard]] MachineParts read_parts(const Setup& setup) const {
        MachineParts parts{.behaviours = {},
                           .conditions = {},
                           .most_states = setup.count(most_states),
                           .most_transitions = setup.count(most_transitions)};
        std::vector<std::string> names;
        std::vector<std::string> unwanted = setup.has(without) ? setup[without] : names;
        std::ranges::transform(unwanted, unwanted.begin(), canonical);
        const auto add = [&](Modules& modules, const Module& module, const std::string& name) {
            const std::string_view lack = call(module, &Module::lacks);
            std::string reason = lack.empty() ? "" : fmt::format("the robot lacks {}", lack);
            reason = std::ranges::count(unwanted, name) > 0 ? "controller.without leaves it out" : reason;
            if (reason.empty()) {
                modules.usable.push_back(modules.all.size());
            }
            modules.all.push_back({name, call(module, &Module::knobs), reason});
            modules.most_knobs = std::max(modules.most_knobs, modules.all.back().knobs.size());
            names.push_back(name);
        };
        for (std::size_t index = 0; index < repertoire_.size(); ++index) {
            add(parts.behaviours, repertoire_[index], repertoire_.names()[index]);
        }
        for (const Setup& table : setup.children(conditions)) {
            add(parts.conditions, *conditions_[parts.conditions.all.size()], table.name());
        }
        for (const std::string& name : unwanted) {
            if (std::ranges::count(names, name) == 0) {
                throw InputError(fmt::format("there is no behaviour or condition named '{}'", name),
                                 setup.origin(without), did_you_mean(name, names));
            }
        }
        if (parts.behaviours.usable.empty() || parts.conditions.usable.empty()) {
            throw InputError("a machine needs at least one behaviour and one condition", setup.origin(without));
        }
        return parts;
    }

    /// Each state and each transition gets a line: its module, one more number, and the values of the knobs.
    void install(Column robot) const {
        const auto write = [&](Rows line, const Machine::Use& use, std::size_t number, const Modules& modules) {
            robot[line[0]] = static_cast<float>(use.module);
            robot[line[1]] = static_cast<float>(number);
            for (std::size_t knob = 0; knob < modules.all[use.module].knobs.size(); ++knob) {
                robot[line[2 + knob]] = static_cast<float>(use.knob(modules, knob));
            }
        };
        const Machine own = structure_.machine_of(structure_.genome_of(robot));
        for (std::size_t from = 0; from < own.states.size(); ++from) {
            const auto& [behaviour, ways] = own.states[from];
            write(states_[from], behaviour, ways.size(), parts_.behaviours);
            for (std::size_t way = 0; way < ways.size(); ++way) {
                write(ways_[from * parts_.most_transitions + way], ways[way].condition, ways[way].target,
                      parts_.conditions);
            }
        }
    }

    static Knobs read_knobs(Column robot, Rows line, std::vector<float>& knobs) {
        for (std::size_t knob = 0; knob + 2 < line.count; ++knob) {
            knobs[knob] = robot[line[2 + knob]];
        }
        return knobs;
    }

    /// The first to fire in a random order is any of those that fire, at equal odds. Among them, a die over its chance
    /// is uniform, so the lowest such ratio picks one fairly.
    void try_transitions(Column robot, std::size_t count, std::vector<float>& knobs) const {
        const std::size_t first = index_in(robot, state_) * parts_.most_transitions;
        float lowest = 1;
        for (std::size_t way = 0; way < count; ++way) {
            const Rows line = ways_[first + way];
            const Condition& condition = *conditions_[index_in(robot, line[0])];
            const float chance =
                std::min(call(condition, &Condition::chance, robot, read_knobs(robot, line, knobs)), 1.0F);
            if (robot[dice_[way]] < lowest * chance) {
                lowest = robot[dice_[way]] / chance;
                robot[state_] = robot[line[1]];
                robot[is_settled_] = 0;
            }
        }
    }

    void try_transitions_in_c(CCode& code, std::size_t from, std::vector<float>& knobs) const {
        for (std::size_t way = 0; way < index_in(code.robot(), states_[from][1]); ++way) {
            const Rows line = ways_[from * parts_.most_transitions + way];
            const Condition& condition = *conditions_[index_in(code.robot(), line[0])];
            code.add(R"({}if (!begins) {{
const float chance = fminf({}, 1);
const float die = {};
if (die < lowest * chance) {{
lowest = die / chance;
{} = {};
{} = 0;
}}
}})",
                     way == 0 ? "float lowest = 1;\n" : "",
                     condition.chance_in_c(code, read_knobs(code.robot(), line, knobs)), code.noise(stream(), way),
                     state_, code.robot()[line[1]], is_settled_);
        }
    }

    Repertoire repertoire_;
    std::vector<std::unique_ptr<Condition>> conditions_;
    MachineParts parts_;
    MachineStructure structure_;
    HandWritten written_;
    Row state_;
    Row is_settled_;
    Rows dice_;
    Scratch<std::vector<float>> knobs_;
    Matrix states_;
    Matrix ways_;
};

constexpr std::string_view automode = R"(
behaviours = [
  { name = "exploration", type = "exploration" },
  { name = "stop", type = "stop" },
  { name = "phototaxis", type = "phototaxis" },
  { name = "anti_phototaxis", type = "anti_phototaxis" },
  { name = "attraction", type = "attraction" },
  { name = "repulsion", type = "repulsion" },
]
conditions = [
  { name = "black_floor", type = "floor", shade = "black" },
  { name = "grey_floor", type = "floor", shade = "grey" },
  { name = "white_floor", type = "floor", shade = "white" },
  { name = "many_neighbours", type = "neighbour_count" },
  { name = "few_neighbours", type = "neighbour_count", inverted = true },
  { name = "chance", type = "chance" },
]
)";

}  // namespace

BROOD_REGISTER_ENTRY(StateMachine, automode, "fsm", "A probabilistic state machine over behaviours and conditions.",
                     StateMachine::machine, StateMachine::behaviours, StateMachine::conditions, StateMachine::without,
                     StateMachine::most_states, StateMachine::most_transitions, MachineStructure::first_states,
                     MachineStructure::add_state, StateMachine::state, Repertoire::doing);

}  // namespace brood
