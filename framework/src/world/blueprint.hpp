#pragma once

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
};

/// A fitness term or a measure.
struct Figure {
    std::string name;
    Row row;
    double weight = 0;
    std::string formula;
};

struct GeneBlock {
    std::string name;
    Rows rows;
    std::size_t line_length = 0;  ///< Of a matrix; otherwise all the rows.
};

/// What the components asked of `Setup`: the meaning of every row in a team's batch.
struct Blueprint {
    struct Capability {
        std::type_index type;
        void* object;
    };

    const Registry* registry = nullptr;
    std::size_t robots = 1;  ///< In each world.
    std::size_t rows = 1;    ///< Row 0 is what a `Row` that was never assigned points at, so it belongs to nobody.
    std::size_t scratch_slots = 0;
    std::vector<NamedSignal> signals{};
    std::vector<GeneBlock> genes{};
    Wiring wiring{};
    std::vector<Figure> terms{};
    std::vector<Figure> measures{};
    std::vector<Expression> descriptors{};  ///< They write the rows of some measures.
    std::vector<Guard> guards{};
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

    /// What an episode yields: each term, each measure, then each guard's alarm.
    [[nodiscard]] std::vector<Row> figure_rows() const;
    [[nodiscard]] std::size_t figure_count() const { return terms.size() + measures.size() + guards.size(); }
};

}  // namespace brood
