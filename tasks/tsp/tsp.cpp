#include "tsplib.hpp"

#include <brood/drawing.hpp>
#include <brood/fitness.hpp>
#include <brood/genotype.hpp>
#include <brood/task.hpp>

#include <algorithm>
#include <numeric>

namespace brood {
namespace {

class Salesman final : public Task {
public:
    static constexpr Text file{.name = "file",
                               .help = "A symmetric TSPLIB file. Unset: cities at random in a square of 10,000."};
    static constexpr Integer count{
        .name = "cities", .fallback = 100, .range = {3, Cities::most}, .help = "Without a file."};
    static constexpr Integer layout{
        .name = "layout", .fallback = 1, .range = {0, 1e15}, .help = "The seed of those cities."};
    static constexpr Text tour{.name = "tour", .help = "A TSPLIB tour file, to score or to start from."};
    static constexpr Signal total{.name = "tour_length",
                                  .help = "The measure of this name is exact, and this signal has seven digits."};

    explicit Salesman(Setup& setup)
        : cities_(setup.has(file) ? read_tsplib(TextFile(setup, file)) : scatter(setup)),
          genes_(setup.genes("order", cities_.costs.cities)),
          total_(setup.provide(total)),
          exact_(setup.precise_measure(total.name)),
          corners_(setup.world_array<float>(2 * cities_.places.size())) {
        if (setup.has(tour)) {
            written_.genome.genes = read_tour(TextFile(setup, tour), genes_.count);
            setup.offer(written_);
        }
        setup.offer(cities_.costs);
        setup.offer(usual_fitness_);
    }

    [[nodiscard]] std::size_t steps() const override { return 1; }

    void reset(Batch& batch) const override {
        std::vector<City> order(genes_.count);
        for (std::size_t column = 0; column < batch.columns(); ++column) {
            const Column salesman(batch, column);
            read_order(salesman, order);
            const double sum = cities_.costs.length_of(order);
            salesman[total_] = salesman[exact_[0]] = static_cast<float>(sum);
            salesman[exact_[1]] = static_cast<float>(sum - salesman[exact_[0]]);
            // Only a recording wants every row, this one included.
            for (std::size_t stop = 0; stop < cities_.places.size() && batch.wants(exact_[1]); ++stop) {
                batch.in_world(corners_, column)[2 * stop] = static_cast<float>(cities_.places[order[stop]].x);
                batch.in_world(corners_, column)[2 * stop + 1] = static_cast<float>(cities_.places[order[stop]].y);
            }
        }
    }

    void step(Batch& /*batch*/) const override {}

    void draw(Drawing& drawing) const override {
        if (cities_.places.empty()) {
            return;
        }
        const Box bounds = Box::around(cities_.places);
        drawing.view = bounds.grown(length(bounds.size()) / 50 + 1e-6);
        drawing.unit = "";
        Mark& outline = drawing.marks.emplace_back(Mark{Mark::Shape::polygon, {}, {.colour = Colour::blue}});
        for (std::size_t index = 0; index < corners_.size; ++index) {
            outline.numbers.emplace_back(corners_, index);
        }
    }

private:
    static Cities scatter(const Settings& settings) {
        constexpr double side = 10'000;
        Random random(Seed(settings.count(layout)));
        std::vector<Point> places(settings.count(count));
        std::ranges::generate(places, [&] { return Point{random.uniform(0, side), random.uniform(0, side)}; });
        return Cities::in_plane(places);
    }

    /// Each gene's rank is a city. So a permutation is the tour itself, and any other numbers are random keys.
    void read_order(Column salesman, std::vector<City>& order) const {
        std::vector<std::uint8_t> seen(order.size());
        bool is_permutation = true;
        for (std::size_t stop = 0; stop < order.size() && is_permutation; ++stop) {
            const float gene = salesman[genes_[stop]];
            order[stop] = gene >= 0 && gene < static_cast<float>(order.size()) ? static_cast<City>(gene) : 0;
            is_permutation = static_cast<float>(order[stop]) == gene && seen[order[stop]]++ == 0;
        }
        if (is_permutation) {
            return;
        }
        std::vector<std::size_t> stops(order.size());
        std::iota(stops.begin(), stops.end(), 0);
        std::ranges::stable_sort(stops, {}, [&](std::size_t stop) { return salesman[genes_[stop]]; });
        for (City rank = 0; rank < stops.size(); ++rank) {
            order[stops[rank]] = rank;
        }
    }

    Cities cities_;
    Rows genes_;
    Row total_;
    Rows exact_;
    WorldArray<float> corners_;
    HandWritten written_;
    UsualFitness usual_fitness_{.final = "-tour_length"};
};

}  // namespace

BROOD_REGISTER(Salesman, "tsp", "The travelling salesman. The fitness is minus the length of the tour.", Salesman::file,
               Salesman::count, Salesman::layout, Salesman::tour, Salesman::total);

}  // namespace brood
