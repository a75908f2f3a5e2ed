#include <brood/neurons.hpp>
#include <brood/part.hpp>

#include <algorithm>

namespace brood {
namespace {

/// An arbitrator has an output for each primitive, and the primitive with the largest acts (Lee 1998). All of them
/// step all the time, so one with a memory has seen what went before.
class Hierarchy final : public Composite {
public:
    static constexpr Child arbitrator{
        .name = "arbitrator", .kind = "controller", .fallback = "ann", .help = "It chooses among the primitives."};
    static constexpr Children primitives{
        .name = "primitives", .kind = "controller", .help = "Any controllers, hierarchies included."};
    static constexpr Signal acting{.name = "acting", .help = "The place of the primitive that acts, from 0."};

    explicit Hierarchy(Setup& setup) : outputs_(setup.outputs()), acting_(setup.provide(acting)) {
        const std::vector<Setup> tables = setup.children(primitives);
        if (tables.empty()) {
            throw InputError("a hierarchy needs primitives", setup.origin(primitives));
        }
        std::vector<std::string> names;
        for (const Setup& table : tables) {
            proposals_.push_back(setup.state(outputs_.count));
            parts_.emplace_back(table, setup.output_names(), proposals_.back());
            names.push_back(table.name());
        }
        votes_ = setup.state(names.size());
        options_ = setup.state(names.size());
        parts_.emplace_back(setup.child(arbitrator), names, votes_);
    }

    void step(Batch& batch) const override {
        Composite::step(batch);
        pick_strongest(batch, votes_, acting_);
        for (std::size_t output = 0; output < outputs_.count; ++output) {
            for (std::size_t primitive = 0; primitive < proposals_.size(); ++primitive) {
                batch.copy({proposals_[primitive][output].index, 1}, {options_[primitive].index, 1});
            }
            select_rows(batch, acting_, options_, outputs_[output]);
        }
    }

    void step_in_c(CCode& code) const override {
        Composite::step_in_c(code);
        pick_strongest_in_c(code, votes_, acting_);
        for (std::size_t primitive = 0; primitive < proposals_.size(); ++primitive) {
            code.add("if ({} == {}) {{", acting_, primitive);
            code.copy(proposals_[primitive], outputs_);
            code.add("}}");
        }
    }

private:
    Rows outputs_;
    Row acting_;
    std::vector<Rows> proposals_;
    Rows votes_;
    Rows options_;
};

}  // namespace

BROOD_REGISTER(Hierarchy, "hierarchy", "An arbitrator that chooses among other controllers.", Hierarchy::arbitrator,
               Hierarchy::primitives, Hierarchy::acting);

}  // namespace brood
