#include <brood/part.hpp>

#include <fmt/core.h>

#include <algorithm>

namespace brood {
namespace {

/// Small controllers side by side, each with only the inputs that its outputs need (De Nardi et al. 2006).
class Modular final : public Composite {
public:
    static constexpr Children modules{
        .name = "modules", .kind = "controller", .help = "Any controllers, each with its own inputs and drives."};

    explicit Modular(Setup& setup) {
        std::vector<Row> driven;
        for (const Setup& table : setup.children(modules)) {
            for (const Row output : parts_.emplace_back(table, setup.output_names(), setup.outputs()).driven()) {
                if (std::ranges::count(driven, output) > 0) {
                    throw InputError(fmt::format("two modules drive '{}'",
                                                 setup.output_names().at(output.index - setup.outputs().first)),
                                     table.origin(drives), "give each its own with the key drives");
                }
                driven.push_back(output);
            }
        }
        if (parts_.empty()) {
            throw InputError("a modular controller needs modules", setup.origin(modules));
        }
    }
};

}  // namespace

BROOD_REGISTER(Modular, "modular", "Controllers for different outputs, which evolve together.", Modular::modules);

}  // namespace brood
