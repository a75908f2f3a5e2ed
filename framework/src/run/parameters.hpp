#pragma once

#include "config/overrides.hpp"
#include "config/value.hpp"
#include "run/team.hpp"

#include <brood/expression.hpp>

#include <deque>
#include <optional>
#include <string>
#include <vector>

namespace brood {

/// The `[parameters]` of a config: numbers that evolve, are drawn for each trial, or follow others. A number that its
/// component reads as a row is set in that row. For any other, the experiment is built again.
class Parameters {
public:
    /// A value for each parameter that needs the experiment built again.
    using Values = std::vector<double>;

    /// Fixes each evolving parameter of a resolved config at its key's value, or else in the middle of its range.
    static void hold(Value& config);

    /// Refuses a `--set` that a parameter would overrule.
    static void refuse_setting(Value& config, const Override& change, bool has_genome);

    /// Call it before the task is built. Without a team, they apply to all robots and are genes of the first team.
    void read(Setup& owner, Value& config, std::optional<std::size_t> team);

    /// Call it once the teams are built. It adds a measure for each. It checks their keys, unless it is given
    /// parameters of the same config that have done so.
    void connect(Setup& root, const std::deque<Team>& teams, const Value& config, const Parameters* checked);

    /// Works them out for episodes whose genes are in place.
    void reset(Batch& batch) const;

    [[nodiscard]] bool need_rebuilding() const { return !rebuilt_.empty(); }
    [[nodiscard]] bool rebuild_by_genes() const { return rebuild_by_genes_; }

    /// Those of the first world, after `reset`.
    [[nodiscard]] Values values(const Batch& batch) const;

    /// The lowest and the highest that they can be.
    [[nodiscard]] std::array<Values, 2> extremes() const;

    void write(const Values& values, Value& config) const;

private:
    struct One {
        std::string name;
        std::optional<std::size_t> team;
        Origin origin;
        Range range{};
        Row value{};
        Seed stream{};
        std::optional<Row> gene{};
        std::optional<Expression> formula{};
        std::vector<std::string> keys{};
        const Value* number = nullptr;
        bool is_whole = false;
        std::vector<Row> targets{};
        Range gene_span{};
        std::size_t first = 0;  ///< The robots that it applies to.
        std::size_t count = 0;
    };

    static void read_source(One& one, Setup& table);
    static void check_key(One& one, const Value& config, const Registry& registry);
    void mark_rebuilt(std::size_t index, const std::deque<Team>& teams);
    static void work_out(const One& one, Batch& batch);

    std::vector<One> all_;
    std::vector<std::size_t> rebuilt_;
    std::vector<VaryingNumber> constants_;
    bool rebuild_by_genes_ = false;
};

}  // namespace brood
