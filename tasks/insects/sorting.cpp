// Sorting by likeness. An item's f is the sum of 1 - d / alpha over its neighbours, over their area.

#include "sorters.hpp"

#include <brood/names.hpp>
#include <brood/network.hpp>

#include <fmt/core.h>

#include <map>

namespace brood {
namespace {

constexpr std::size_t most_items = 8000;
constexpr Integer data_seed{
    .name = "data", .fallback = 1, .range = {0, 1e15}, .help = "The seed of the items, without a file."};
constexpr Integer groups{.name = "groups", .fallback = 4, .range = {1, 100}, .help = "Of those items."};

constexpr Real alpha(double usual) {
    return {
        .name = "alpha", .fallback = usual, .range = {1e-6, 1e6}, .help = "Items that differ by more than this repel."};
}

constexpr Integer reach(std::int64_t usual) {
    return {
        .name = "reach", .fallback = usual, .range = {1, 5}, .help = "How many cells an ant sees in each direction."};
}

constexpr Integer members(std::int64_t usual) {
    return {.name = "members", .fallback = usual, .range = {1, most_items}, .help = "Of each group."};
}

/// Spares reading a table that is far past the limit. Blank rows do not count.
void refuse_if_huge(const TextFile& file) {
    std::size_t rows = 0;
    const std::string& text = file.text();
    for (std::size_t at = 0; at < text.size(); at = text.find('\n', text.find_first_of("0123456789", at))) {
        if (++rows > 2 * most_items) {
            file.refuse(0, fmt::format("there are more than {} items", most_items));
        }
    }
}

struct Items {
    void add(std::string name, std::size_t kind, const Origin& origin) {
        if (names.size() == most_items) {
            throw InputError(fmt::format("there are more than {} items", most_items), origin);
        }
        names.push_back(std::move(name));
        kinds.push_back(kind);
    }

    std::vector<std::string> names;
    std::vector<std::size_t> kinds;
    std::vector<float> differences;                          ///< Between every two.
    std::vector<std::pair<std::size_t, std::size_t>> edges;  ///< If they are the nodes of a graph.
};

class LikenessSorters : public Sorters {
public:
    LikenessSorters(Setup& setup, const Keys& keys, std::string_view fitness, Items items, const Real& scale,
                    const Integer& sight)
        : Sorters(setup, keys, fitness, items.kinds),
          items_(std::move(items)),
          alpha_(setup.varying(scale)),
          reach_(whole(setup, sight)) {}

    /// The answer, for a user's own data.
    void illustrate(Figures& figures, Column column) const override {
        const std::span<const std::uint32_t> cells = Nest{column}[cells_];
        std::string text;
        for (std::size_t heap = 0; const std::vector<std::size_t>& group : groups_in(Nest{column})) {
            text += fmt::format("heap {}:", ++heap);
            for (const std::size_t cell : group) {
                text += " " + items_.names[cells[cell] - 1];
            }
            text += '\n';
        }
        figures.add(Listing{"Heaps", text});
    }

protected:
    [[nodiscard]] double fit(Nest nest, const Ant& ant, std::size_t item) const final {
        const float* differences = &items_.differences[item * kinds_.size()];
        return density(nest, ant.site, reach_, [differences, scale = 1 / nest[alpha_]](std::size_t other) {
            return 1 - differences[other] * scale;
        });
    }

    Items items_;

private:
    Varying alpha_;
    int reach_;
};

/// Lumer and Faieta (1994). Differences are Euclidean.
class DataSorting final : public LikenessSorters {
public:
    static constexpr Keys keys{duration(6000, step_help),
                               agents(20),
                               pick_threshold(0.05),
                               {.name = "k2",
                                .fallback = 0.15,
                                .range = {1e-6, 100},
                                .help = "It is dropped with the chance 2 f below this, and else for sure."}};
    static constexpr Text file{.name = "file",
                               .help = "A CSV file with an item in each row. Unset: Gaussians on a circle."};
    static constexpr Texts columns{
        .name = "columns",
        .help = "Those to compare, each scaled to a deviation of 0.22. Unset: all with numbers, but for the label."};
    static constexpr Text label{.name = "label",
                                .help = "A column of kinds, which only colours the items and judges the result."};
    static constexpr Integer each = members(200);
    static constexpr Real scale = alpha(0.25);
    static constexpr Integer sight = reach(2);

    explicit DataSorting(Setup& setup)
        : LikenessSorters(setup, keys, "purity * heaped", read_items(setup), scale, sight) {}

private:
    using Axes = std::vector<std::vector<double>>;

    static Axes draw_gaussians(const Settings& settings, Items& items) {
        Random random(Seed(settings.count(data_seed)));
        Axes axes(2);
        for (std::size_t item = 0; item < settings.count(groups) * settings.count(each); ++item) {
            items.add(std::to_string(item), item % settings.count(groups), settings.origin(each));
            const Point centre = direction(45 + 360.0 * static_cast<double>(items.kinds.back()) /
                                                    static_cast<double>(settings.count(groups))) *
                                 std::sqrt(0.08);
            axes[0].push_back(centre.x + 0.1 * random.normal());
            axes[1].push_back(centre.y + 0.1 * random.normal());
        }
        return axes;
    }

    static void standardise(std::vector<double>& values) {
        const auto count = static_cast<double>(values.size());
        const double mean = std::accumulate(values.begin(), values.end(), 0.0) / count;
        const double squares = std::accumulate(values.begin(), values.end(), 0.0, [&](double sum, double value) {
            return sum + (value - mean) * (value - mean);
        });
        for (double& value : values) {
            value = squares > 0 ? (value - mean) * std::sqrt(0.05 * count / squares) : 0;
        }
    }

    static Axes read_file(Setup& setup, Items& items) {
        TextFile text(setup, file);
        refuse_if_huge(text);
        const DataTable table(std::move(text));
        const std::size_t labels = setup.has(label) ? table.columns(setup[label]).front() : table.names().size();
        std::vector<std::string> numeric;
        for (std::size_t column = 0; column < table.names().size(); ++column) {
            numeric.insert(
                numeric.end(),
                column != labels && (table.is_number(0, column) || table.is_number(table.size() - 1, column)) ? 1 : 0,
                table.names()[column]);
        }
        setup.suggest(columns, numeric);
        std::map<std::string, std::size_t> kinds;
        for (std::size_t row = 0; row < table.size(); ++row) {
            items.add(std::to_string(row + 1),
                      kinds.emplace(canonical(table.text(row, labels)), kinds.size()).first->second,
                      setup.origin(file));
        }
        Axes axes;
        for (const std::string& name : setup[columns]) {
            for (const std::size_t column : table.columns(name)) {
                std::vector<double>& values = axes.emplace_back();
                while (values.size() < table.size()) {
                    values.push_back(table.number(values.size(), column));
                }
                standardise(values);
            }
        }
        return axes;
    }

    /// However many axes there are, they spread the items as far as two do.
    static Items read_items(Setup& setup) {
        Items items;
        const Axes axes = setup.has(file) ? read_file(setup, items) : draw_gaussians(setup, items);
        if (axes.empty()) {
            throw InputError("there is no column of numbers to compare", setup.origin(columns));
        }
        const std::size_t count = items.kinds.size();
        setup.claim_memory(static_cast<double>(count * count * sizeof(float)), "the differences of the items",
                           setup.origin());
        items.differences.resize(count * count);
        for (std::size_t cell = 0; cell < count * count; ++cell) {
            double squares = 0;
            for (const std::vector<double>& values : axes) {
                squares +=
                    (values[cell / count] - values[cell % count]) * (values[cell / count] - values[cell % count]);
            }
            items.differences[cell] = static_cast<float>(std::sqrt(2 * squares / static_cast<double>(axes.size())));
        }
        return items;
    }

    [[nodiscard]] double drop_chance(Nest nest, const Ant& ant, std::size_t item) const override {
        const double f = fit(nest, ant, item);
        return f < nest[k2_] ? 2 * f : 1;
    }
};

/// Kuntz, Layzell and Snyers (1997). Two nodes differ by the share of their neighbours, themselves included, that only
/// one of them has.
class GraphPartition final : public LikenessSorters {
public:
    static constexpr Keys keys{duration(6000, step_help), agents(5), pick_threshold(0.03), drop_threshold(0.3)};
    static constexpr Text file{.name = "file", .help = "An edge list. Unset: a random graph with planted groups."};
    static constexpr Reals chances{.name = "edge_chances",
                                   .fallback = "[0.8, 0.01]",
                                   .range = {0, 1},
                                   .length = {2, 2},
                                   .help = "Within a planted group, and between two."};
    static constexpr Integer each = members(25);
    static constexpr Real scale = alpha(0.7);
    static constexpr Integer sight = reach(2);

    static constexpr Signal modularity{
        .name = "modularity",
        .help = "The share of the edges that lie within a heap, less what chance would give (Newman and Girvan 2004)."};

    /// A user's graph has no planted groups to be judged by.
    explicit GraphPartition(Setup& setup)
        : LikenessSorters(setup, keys, setup.has(file) ? "modularity" : "gathered", read_items(setup), scale, sight),
          modularity_(setup.provide(modularity)) {}

private:
    void measure(Nest nest, const std::vector<std::vector<std::size_t>>& touching) const override {
        Sorters::measure(nest, touching);
        if (!nest.batch().wants(modularity_)) {
            return;
        }
        // As in the other measures, a node that is being carried does not count.
        const std::size_t carried = touching.size();
        std::vector<std::size_t> heap_of(kinds_.size(), carried);
        for (std::size_t heap = 0; heap < touching.size(); ++heap) {
            for (const std::size_t cell : touching[heap]) {
                heap_of[nest[cells_][cell] - 1] = heap;
            }
        }
        double edges = 0;
        double within = 0;
        std::vector<double> ends(touching.size());
        for (const auto& [first, second] : items_.edges) {
            if (heap_of[first] != carried && heap_of[second] != carried) {
                edges += 1;
                within += heap_of[first] == heap_of[second] ? 1 : 0;
                ends[heap_of[first]] += 1;
                ends[heap_of[second]] += 1;
            }
        }
        const double squares = std::inner_product(ends.begin(), ends.end(), ends.begin(), 0.0);
        nest.set(modularity_, edges > 0 ? within / edges - squares / (4 * edges * edges) : 0);
    }

    static Network plant(const Settings& settings, Items& items) {
        Random random(Seed(settings.count(data_seed)));
        while (items.kinds.size() < settings.count(groups) * settings.count(each)) {
            items.add(std::to_string(items.kinds.size()), items.kinds.size() / settings.count(each),
                      settings.origin(each));
        }
        Network network(items.kinds.size());
        const std::vector<double> odds = settings[chances];
        for (std::size_t node = 0; node < network.size(); ++node) {
            for (std::size_t other = 0; other < node; ++other) {
                network.join(node, random.chance(odds[items.kinds[node] == items.kinds[other] ? 0 : 1]) ? other : node);
            }
        }
        return network;
    }

    static Items read_items(Setup& setup) {
        Items items;
        const Network network = setup.has(file) ? Network::read(TextFile(setup, file)) : plant(setup, items);
        while (items.kinds.size() < network.size()) {
            items.add(network.names[items.kinds.size()], 0, setup.origin(file));
        }
        for (const auto& [first, second] : network.edges()) {
            items.edges.emplace_back(first, second);
        }
        const std::size_t count = network.size();
        setup.claim_memory(static_cast<double>(count * count * sizeof(float)), "the differences of the nodes",
                           setup.origin());
        const auto for_each_near = [&](std::size_t node, auto visit) {
            visit(node);
            std::ranges::for_each(network.links(node), visit, &Network::Link::node);
        };
        items.differences.resize(count * count);
        for (std::size_t node = 0; node < count; ++node) {
            const std::span<float> shared = std::span(items.differences).subspan(node * count, count);
            for_each_near(node, [&](std::size_t middle) {
                for_each_near(middle, [&](std::size_t other) { shared[other] += 1; });
            });
            for (std::size_t other = 0; other < count; ++other) {
                shared[other] =
                    1 - 2 * shared[other] /
                            static_cast<float>(network.links(node).size() + network.links(other).size() + 2);
            }
        }
        return items;
    }

    Row modularity_;
};

}  // namespace

BROOD_REGISTER(DataSorting, "ant_sorting", "Ants sort data into heaps of like items.", DataSorting::file,
               DataSorting::columns, DataSorting::label, data_seed, groups, DataSorting::each, DataSorting::scale,
               DataSorting::sight, BROOD_SORTERS_DECLARATIONS(DataSorting));
BROOD_REGISTER(GraphPartition, "graph_partition", "Ants sort the nodes of a graph into well-connected groups.",
               GraphPartition::file, GraphPartition::chances, data_seed, groups, GraphPartition::each,
               GraphPartition::scale, GraphPartition::sight, BROOD_SORTERS_DECLARATIONS(GraphPartition),
               GraphPartition::modularity);

}  // namespace brood
