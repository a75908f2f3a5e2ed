#include "run/config.hpp"
#include "run/search.hpp"
#include "support/simulation.hpp"

#include <brood/drawing.hpp>

#include <algorithm>

namespace brood::test {
namespace {

/// The outputs are the genes, so an expression can score them and describe them.
constexpr const char* two_genes = R"(
task.steps = 1
controller = {type = "braitenberg", inputs = ["1"], base_speed = 0}
genotype.range = [0, 1]
fitness.final = "0"
)";

template <class Kind>
Kind first_chart(const Words& settings, int generations) {
    const std::unique_ptr<Experiment> experiment = build(two_genes, settings);
    Search search(*experiment, {.threads = 1});
    for (int generation = 0; generation < generations; ++generation) {
        search.run_generation();
    }
    Figures figures;
    experiment->lead().searcher->illustrate(figures);
    return std::get<Kind>(figures.charts.at(0));
}

TEST_CASE("NSGA-II spreads along the known front of ZDT1") {
    const auto chart = first_chart<Series>({"searcher={type='nsga2', population=40}",
                                            "fitness={terms={a={final='motor[0]', weight=-1}, b={final='(1 + 9 * "
                                            "motor[1]) * (1 - sqrt(motor[0] / (1 + 9 * motor[1])))', weight=-1}}}"},
                                           80);
    const Series::Line& front = chart.lines.front();
    REQUIRE(front.x.size() == 40);
    for (std::size_t index = 0; index < front.x.size(); ++index) {
        CHECK(-front.y[index] == Near{1 - std::sqrt(-front.x[index]), 0.02});
    }
    std::vector<double> places = front.x;
    std::ranges::sort(places);
    CHECK(places.front() < -0.98);
    CHECK(places.back() > -0.02);
    CHECK(std::ranges::adjacent_find(places, [](double left, double right) { return right - left > 0.12; }) ==
          places.end());
}

TEST_CASE("MAP-Elites finds the best of every cell") {
    const auto map = first_chart<HeatMap>(
        {"searcher={type='map_elites', cells=4, descriptor=['motor']}", "fitness.final=motor[0] + 2 * motor[1]"}, 150);
    for (std::size_t cell = 0; cell < 16; ++cell) {
        const std::size_t row = cell / 4;
        CHECK(map.values[cell] ==
              Near{static_cast<double>(cell % 4 + 1) / 4 + 2 * static_cast<double>(4 - row) / 4 - 0.02, 0.0201});
    }
    check_mentions(refusal(two_genes, {"searcher={type='map_elites', ranges=[[0, 1]]}"}),
                   {"each of the descriptor's 2 numbers"});
    check_mentions(refusal(two_genes, {"searcher={type='map_elites', descriptor=['proximity', 'proximity']}"}),
                   {"cannot fit in memory"});
}

TEST_CASE("novelty search leaves its start for the whole space, whatever the fitness wants") {
    const auto chart = first_chart<Series>({"searcher={type='novelty', descriptor=['motor']}",
                                            "genotype.initial_range=[0, 0.01]", "fitness.final=-sum(motor)"},
                                           100);
    std::array<int, 9> counts{};
    for (std::size_t index = 0; index < chart.lines[0].x.size(); ++index) {
        ++counts.at(3 * static_cast<std::size_t>(2.99 * chart.lines[0].x[index]) +
                    static_cast<std::size_t>(2.99 * chart.lines[0].y[index]));
    }
    CHECK(std::ranges::min(counts) >= 10);
}

TEST_CASE("species are those of the genomes' distances") {
    const auto species = [](const char* threshold) {
        return first_chart<HeatMap>({"searcher={type='neat', population=30, species=0}", threshold}, 2).rows.size();
    };
    CHECK(species("searcher.threshold=1") == 1);
    CHECK(species("searcher.threshold=1e-6") == 30);
}

TEST_CASE("the champion of the hard maze goes the long way round") {
    const std::string config = find_config("hard_maze").text;
    const Recording run(config, {}, evolve(*build(config), {}, [](const Generation&) {}).champions[0]);
    CHECK(run.last("distance_goal") < 0.05);
    // The only way out of the start's pocket is round the wall that ends at x = 1.58.
    CHECK(std::ranges::max(run.all("x")) > 1.58);
}

TEST_CASE("novelty refuses a searcher that would not heed it") {
    check_mentions(refusal("searcher = { type = 'novelty', inner = 'nsga2', descriptor = ['x'] }"), {"ignore"});
}

}  // namespace
}  // namespace brood::test
