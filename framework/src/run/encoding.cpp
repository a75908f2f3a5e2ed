#include "run/encoding.hpp"

#include "config/resolve.hpp"
#include "run/config.hpp"

#include <brood/operators.hpp>
#include <brood/symmetry.hpp>

#include <fmt/core.h>

namespace brood {
namespace {

/// The parameters that the config gives, if any.
std::vector<double> read_start(const Setup& controller, std::size_t genes) {
    const std::vector<double> weights = controller[Controller::weights];
    const Origin origin = controller.origin(Controller::weights);
    const std::vector<Structure*> structures = controller.all<Structure>();
    if (const std::vector<HandWritten*> written = controller.all<HandWritten>(); !written.empty()) {
        if (!weights.empty()) {
            throw InputError("the controller is written out already, so it cannot have weights too", origin);
        }
        return written.back()->genome.genes;
    }
    if (!weights.empty() && structures.empty() && weights.size() != genes) {
        throw InputError(fmt::format("there are {} weights for {} genes", weights.size(), genes), origin,
                         "without them, `brood check` lists the genes");
    }
    if (!weights.empty() && !structures.empty() && !structures.back()->is_legal({weights})) {
        throw InputError("controller.weights is not a genome of this controller", origin,
                         "it has the form of the genome in a champion.json");
    }
    return weights;
}

/// Without two sides in both its inputs and its outputs, a symmetric robot could never turn.
std::vector<std::size_t> read_mirrors(const Setup& root) {
    const auto has_sides = [&](const std::vector<Row>& rows) {
        return !std::ranges::is_sorted(mirror_places(root, rows));
    };
    const Blueprint& blueprint = root.blueprint();
    std::vector<Row> genes;
    for (const GeneBlock& block : blueprint.genes) {
        std::ranges::copy(block.rows.each(), std::back_inserter(genes));
    }
    const bool is_sided =
        has_sides(blueprint.wiring.sources) && has_sides(blueprint.wiring.actions) && has_sides(genes);
    return is_sided ? mirror_places(root, genes) : std::vector<std::size_t>{};
}

std::string_view usual_genotype(const Experiment& experiment, const Setup& root) {
    const bool has_structure = !root.all<Structure>().empty();
    if (root.has(keys::searcher) && (!has_structure || !root.all<SlotStructure>().empty())) {
        const std::string type = type_of(experiment.config.find(keys::searcher.name), {});
        const Entry& searcher = experiment.blueprint.registry->get(keys::searcher.kind, type);
        if (!searcher.usual_genotype.empty()) {
            return searcher.usual_genotype;
        }
    }
    return has_structure ? "structure" : keys::genotype.fallback;
}

/// Has a flat genotype spell a structure, by a share from 0 to 1 for each of its slots.
void bridge_structure(Experiment& experiment, const Setup& root) {
    const std::vector<SlotStructure*> spelled = root.all<SlotStructure>();
    if (spelled.empty()) {
        const std::string genotype = type_of(experiment.config.find(keys::genotype.name), {});
        throw InputError(fmt::format("{} evolves a structure, which the genotype '{}' cannot encode",
                                     experiment.controller->entry().title(), genotype),
                         root.child(keys::genotype).origin(), "leave [genotype] out, or make its type \"structure\"");
    }
    experiment.slots = spelled.back()->slots();
    experiment.space.range = {0, 1};
    for (std::size_t index = 0; index < experiment.space.start.size(); ++index) {
        experiment.space.start[index] = experiment.slots[index].share_of(experiment.space.start[index]);
    }
}

}  // namespace

void build_genotype(Experiment& experiment, Setup& root) {
    ParameterSpace& space = experiment.space;
    const Setup controller = root.child(keys::controller);
    space.size = experiment.blueprint.gene_count();
    space.start = read_start(controller, space.size);
    space.mirrors = read_mirrors(root);
    root.offer(space);

    root.suggest(keys::genotype, usual_genotype(experiment, root));
    experiment.has_structure = type_of(experiment.config.find(keys::genotype.name), {}) == "structure";
    if (!experiment.has_structure && !root.all<Structure>().empty()) {
        bridge_structure(experiment, root);
    }
    experiment.genotype = root.make<Genotype>(keys::genotype);
    experiment.is_flat = has_flat_genomes(root);
    if (!space.start.empty()) {
        experiment.given = call(*experiment.genotype, &Genotype::encode, space.start);
        if (!experiment.given) {
            throw InputError(
                fmt::format("{} cannot start from this hand-written controller", experiment.genotype->entry().title()),
                controller.origin(Controller::weights));
        }
    }
    root.offer(*experiment.genotype);
}

}  // namespace brood
