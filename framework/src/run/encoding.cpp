#include "run/encoding.hpp"
#include "run/embodied.hpp"

#include "config/parameter.hpp"
#include "config/resolve.hpp"
#include "run/config.hpp"

#include <brood/local_search.hpp>
#include <brood/operators.hpp>
#include <brood/symmetry.hpp>
#include <brood/tour.hpp>

#include <fmt/core.h>

namespace brood {
namespace {

/// The controller's parameters, if the config gives them.
std::vector<double> read_weights(const Setup& controller, std::size_t genes) {
    std::vector<double> weights = controller[Controller::weights];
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

/// The body's genes start in the middle of the usual range.
std::vector<double> read_start(const Team& team, const Setup& controller) {
    std::vector<double> one = read_weights(controller, team.gene_count - team.body_genes);
    one.insert(one.begin(), one.empty() ? 0 : team.body_genes, controller.all<Structure>().empty() ? 0 : 0.5);
    std::vector<double> start;
    for (std::size_t robot = 0; robot < (team.is_joined ? team.side_size() : 1); ++robot) {
        start.insert(start.end(), one.begin(), one.end());
    }
    return start;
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

std::string_view usual_genotype(const Team& team, const Setup& setup, const Value& tables) {
    const bool has_structure = !setup.all<Structure>().empty();
    const bool has_slots = !setup.all<SlotStructure>().empty();
    if (!setup.all<EdgeCosts>().empty()) {
        const std::string type = type_of(tables.find(keys::searcher.name), {});
        const Entry* searcher = setup.blueprint().registry->find(keys::searcher.kind, type);
        const bool needs_reals = searcher != nullptr && searcher->usual_genotype == "real" &&
                                 find_parameter(searcher->parameters, LocalSearch::neighbours.name) == nullptr;
        return needs_reals ? "real" : "permutation";
    }
    if (setup.has(keys::searcher) && (!has_structure || has_slots)) {
        const std::string type = type_of(tables.find(keys::searcher.name), {});
        const Entry& searcher = setup.blueprint().registry->get(keys::searcher.kind, type);
        if (!searcher.usual_genotype.empty()) {
            return searcher.usual_genotype;
        }
    }
    return has_structure && !(team.is_joined && has_slots) ? "structure" : keys::genotype.fallback;
}

/// A structure decodes to all the genes but the body's.
void require_lone_structure(const Team& team, const Setup& setup) {
    const std::vector<Structure*> structures = setup.all<Structure>();
    std::vector<GeneBlock> blocks;
    std::ranges::copy_if(std::span(team.genes).subspan(team.body_genes), std::back_inserter(blocks),
                         [](const GeneBlock& block) { return block.rows.count > 0; });
    const bool has_others = std::ranges::adjacent_find(blocks, std::not_equal_to{}, &GeneBlock::owner) != blocks.end();
    if (structures.size() > 1 || (structures.size() == 1 && has_others)) {
        throw InputError("a structure cannot evolve beside the genes of a task or of another part",
                         setup.origin(keys::controller), "freeze the other parts, or train each in a stage of its own");
    }
}

/// Has a flat genotype spell a structure, by a share from 0 to 1 for each of its slots.
void bridge_structure(Team& team, const Setup& setup, const std::string& genotype) {
    const std::vector<SlotStructure*> spelled = setup.all<SlotStructure>();
    if (spelled.empty()) {
        throw InputError(fmt::format("{} evolves a structure, which the genotype '{}' cannot encode",
                                     team.controller->entry().title(), genotype),
                         setup.origin(keys::genotype), "leave [genotype] out, or make its type \"structure\"");
    }
    while (team.slots.size() < team.space.size) {
        team.slots.resize(team.slots.size() + team.body_genes);
        std::ranges::copy(spelled.back()->slots(), std::back_inserter(team.slots));
    }
    team.space.range = {0, 1};
    for (std::size_t index = 0; index < team.space.start.size(); ++index) {
        team.space.start[index] = team.slots[index].share_of(team.space.start[index]);
    }
}

}  // namespace

void build_genotype(Team& team, Setup& setup, const Value& tables) {
    ParameterSpace& space = team.space;
    const Setup controller = setup.child(keys::controller);
    require_lone_structure(team, setup);
    space.size = team.gene_count * (team.is_joined ? team.side_size() : 1);
    space.start = read_start(team, controller);
    space.mirrors = team.is_joined ? std::vector<std::size_t>{} : read_mirrors(setup);
    if (!setup.all<EdgeCosts>().empty()) {
        space.range = {0, static_cast<double>(space.size) - 1};
    }
    setup.offer(space);

    setup.suggest(keys::genotype, usual_genotype(team, setup, tables));
    const std::string type = type_of(tables.find(keys::genotype.name), {});
    team.has_structure = type == "structure";
    if (team.has_structure && team.is_joined) {
        throw InputError("a joined team needs a genotype whose genomes all have one length",
                         setup.origin(keys::genotype));
    }
    if (!team.has_structure && !setup.all<Structure>().empty()) {
        bridge_structure(team, setup, type);
    } else if (team.body_genes > 0 && !setup.all<Structure>().empty()) {
        team.embodied = embody(setup.require<Structure>(), team.body_genes);
        setup.offer(*team.embodied);
    }
    team.genotype = setup.make<Genotype>(keys::genotype);
    team.is_flat = has_flat_genomes(setup);
    if (!space.start.empty()) {
        team.given = call(*team.genotype, &Genotype::encode, space.start);
        if (!team.given) {
            throw InputError(
                fmt::format("{} cannot start from this hand-written controller", team.genotype->entry().title()),
                controller.origin(Controller::weights));
        }
    }
    setup.offer(*team.genotype);
}

std::vector<double> weights_of(const Team& team, const Genome& genome) {
    const auto body = static_cast<std::ptrdiff_t>(team.body_genes);
    if (team.has_structure) {
        return {genome.genes.begin() + body, genome.genes.end()};
    }
    std::vector<float> parameters(team.space.size);
    team.decode(genome, parameters);
    parameters.resize(team.gene_count);
    return {parameters.begin() + body, parameters.end()};
}

}  // namespace brood
