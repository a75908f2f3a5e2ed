#pragma once

#include <brood/genotype.hpp>
#include <optional>
#include "world/guards.hpp"
#include "world/wiring.hpp"

#include <brood/batch.hpp>
#include <brood/error.hpp>
#include <brood/parameter.hpp>
#include <brood/registry.hpp>

#include <cstddef>
#include <map>
#include <string>
#include <string_view>
#include <typeindex>
#include <vector>

namespace brood {

struct NamedSignal {
    std::string name;
    Rows rows;
    bool is_vector = false;
    Signal declared;
    bool wanted = false;
    const Entry* provider = nullptr;

    /// `proximity_3`, or just the name for a signal that is one number.
    [[nodiscard]] std::string row_name(std::size_t offset) const;

    /// Whether it is an action, or something that a controller says about itself.
    [[nodiscard]] bool is_the_controllers() const;
};

/// A fitness term or a measure.
struct Figure {
    std::string name;
    Row row;
    double weight = 0;
    std::string formula;
    std::optional<std::size_t> team{};  ///< Whose robots it is the mean of. Unset: all.
    Row remainder{};
};

struct GeneBlock {
    std::string name;
    Rows rows;
    std::size_t line_length = 0;  ///< Of a matrix; otherwise all the rows.
    Seed owner;
};

/// Weights as `pair_weights` describes them, which tells what each input feeds.
struct WeightBlock {
    Matrix weights;
    std::vector<Row> sources;
    std::size_t depth;
};

/// A part of a controller whose genes do not evolve.
struct FrozenPart {
    /// Takes what its `weights` could be. None stands for a part that has yet to be trained.
    void install(const std::vector<double>& weights, const Origin& origin);

    std::string name;
    std::string path;  ///< Its name, after those of its team and of the parts that it is in.
    std::size_t team = 0;
    const Structure* structure = nullptr;
    std::vector<Row> rows;
    std::vector<float> values;
};

/// A number of the config that a component reads as a row.
struct VaryingNumber {
    const Value* number;
    Row row;
    float constant;
};

struct InputFile {
    Origin origin;
    std::string given;  ///< Its path as the config has it,
    std::string found;  ///< as it is from any folder,
    std::string kept;   ///< and from the folder of a run.
    std::string contents;
};

/// A figure of an episode: the mean of a row over some robots.
struct Tap {
    Row row;
    std::size_t first;
    std::size_t count;
    Row remainder{};  ///< Added to it. The row that belongs to nobody is all zeros.
};

/// What the components asked of `Setup`: the meaning of every row of a batch.
struct Blueprint {
    struct Capability {
        std::type_index type;
        void* object;
    };

    const Registry* registry = nullptr;
    std::size_t robots = 1;  ///< In each world.
    std::size_t rows = 1;    ///< Row 0 is what a `Row` that was never assigned points at, so it belongs to nobody.
    std::size_t world_bytes = 0;
    std::size_t scratch_slots = 0;
    std::vector<NamedSignal> signals{};

    // These four are of the team, or the part of a controller, that is being built.
    std::vector<GeneBlock> genes{};
    Wiring wiring{};
    std::string prefix{};  ///< Of the names of its signals and figures.
    std::optional<std::size_t> team{};

    std::vector<WeightBlock> weight_blocks{};
    std::vector<std::string> trained_parts{};
    std::vector<FrozenPart> frozen{};
    std::map<const Value*, Range> spans{};  ///< Of the numbers that `[parameters]` varies.
    std::vector<VaryingNumber> varying{};
    std::vector<InputFile> files{};
    const Entry* building = nullptr;  ///< The component whose constructor is running.
    bool has_plastic_weights = false;
    std::span<const InputFile> known_files{};  ///< During set-up, those that need not be read again.

    std::vector<Figure> terms{};
    std::vector<Figure> measures{};
    std::vector<Expression> descriptors{};  ///< They write the rows of some measures.
    std::vector<Guard> guards{};
    std::vector<Tap>
        taps{};  ///< What an episode yields: terms, measures, terms of single robots, then the guards' alarms.
    std::vector<Row> endings{};
    std::vector<std::size_t> mirrors{};    ///< For each of the first rows, its image in the robot's midline.
    std::map<std::size_t, Row> earlier{};  ///< For some rows of signals, where their values of a step ago are kept.
    std::vector<const Entry*> components{};
    std::vector<Capability> capabilities{};
    double memory_claimed = 0;           ///< Bytes, counting one batch of the least size.
    double memory_claimed_by_batch = 0;  ///< The part of that which each further thread needs again.
    double memory_limit = 0;

    /// Null if there is none. The name is canonical.
    [[nodiscard]] NamedSignal* find_signal(std::string_view name);

    [[nodiscard]] std::vector<std::string> signal_names() const;
    [[nodiscard]] std::size_t gene_count() const;

    void add_guard(const Entry& writer, Rows written, Row alarm, std::string_view what);

    void forget_capabilities(std::size_t first);

    [[nodiscard]] std::size_t figure_count() const { return taps.size(); }
};

/// Whether `name` is how a trace heads one row of a vector called `vector`.
bool looks_like_row_of(std::string_view name, const std::string& vector);

}  // namespace brood
