#include "support/shipped.hpp"

#include <fmt/core.h>

#include <numbers>
#include <sstream>

namespace brood::test {
namespace {

Reply toured(const std::string& problem) {
    write("p.tsp", problem);
    write("p.tour", "TYPE : TOUR\nDIMENSION : 4\nTOUR_SECTION\n1\n2\n3\n4\n-1\nEOF\n");
    return command({"eval", "tsp", "--json", "--set", "task.file=p.tsp", "--set", "task.tour=p.tour"});
}

double length_of(const std::string& body) {
    const Reply reply = toured("TYPE: TSP\nDIMENSION: 4\nEDGE_WEIGHT_TYPE: " + body);
    REQUIRE_MESSAGE(reply.status == 0, reply.log);
    return figures_in(reply.out).at("tour_length");
}

TEST_CASE("each type of distance follows its definition") {
    const Sandbox sandbox;
    const std::string diamond = "\nNODE_COORD_SECTION\n1 0 0\n2 10 20\n3 20 0\n4 10 -20\nEOF\n";
    CHECK(length_of("EUC_2D" + diamond) == 4 * 22);
    CHECK(length_of("CEIL_2D" + diamond) == 4 * 23);
    CHECK(length_of("MAN_2D" + diamond) == 4 * 30);
    CHECK(length_of("MAX_2D" + diamond) == 4 * 20);
    CHECK(length_of("ATT" + diamond) == 4 * 8);
    CHECK(length_of("EUC_3D\nNODE_COORD_SECTION\n1 0 0 0\n2 1 2 2\n3 0 0 0\n4 2 3 6\n") == 2 * 3 + 2 * 7);
}

TEST_CASE("each layout of a matrix gives the same tour") {
    const Sandbox sandbox;
    // The distances 12, 13, 14, 23, 24 and 34 are the powers of two.
    for (const auto& [layout, numbers] : {std::pair{"FULL_MATRIX", "0 1 2 4 1 0 8 16 2 8 0 32 4 16 32 0"},
                                          {"UPPER_ROW", "1 2 4 8 16 32"},
                                          {"LOWER_COL", "1 2 4 8 16 32"},
                                          {"LOWER_ROW", "1 2 8 4 16 32"},
                                          {"UPPER_COL", "1 2 8 4 16 32"},
                                          {"UPPER_DIAG_ROW", "0 1 2 4 0 8 16 0 32 0"},
                                          {"LOWER_DIAG_COL", "0 1 2 4 0 8 16 0 32 0"},
                                          {"LOWER_DIAG_ROW", "0 1 0 2 8 0 4 16 32 0"},
                                          {"UPPER_DIAG_COL", "0 1 0 2 8 0 4 16 32 0"}}) {
        CHECK(length_of(fmt::format("EXPLICIT\r\nEDGE_WEIGHT_FORMAT : {}\r\nEDGE_WEIGHT_SECTION\r\n{}\r\n", layout,
                                    numbers)) == 1 + 8 + 32 + 4);
    }
}

TEST_CASE("a faulty problem gets an error that names the fault") {
    const Sandbox sandbox;
    const std::string cities = "EDGE_WEIGHT_TYPE: EUC_2D\nNODE_COORD_SECTION\n1 0 0\n2 1 0\n3 1 1\n";
    check_mentions(toured("TYPE: TSP\nDIMENSION: 4\n" + cities + "4 0").log, {"p.tsp", "truncated"});
    check_mentions(toured("TYPE: TSP\nDIMENSION: 3\n" + cities + "4 0 1\nEOF").log, {"DIMENSION is wrong"});
    check_mentions(toured("TYPE: TSP\nDIMENSION: 4\n" + cities + "4 0,5 1").log, {"'0,5' is not a number"});
    check_mentions(toured("TYPE: ATSP\nDIMENSION: 3\n" + cities).log, {"p.tsp, line 1", "'ATSP' is not supported"});
    check_mentions(toured("TYPE: TSP\nDIMENSION: 4\nEDGE_WEIGHT_TYPE: SPECIAL\n").log, {"'SPECIAL' is not supported"});
}

TEST_CASE("ants of every variant, and searchers of permutations, find the way round a circle") {
    const Sandbox sandbox;
    constexpr int cities = 16;
    std::string problem =
        fmt::format("TYPE: TSP\nDIMENSION: {}\nEDGE_WEIGHT_TYPE: EUC_2D\nNODE_COORD_SECTION\n", cities);
    for (int city = 0; city < cities; ++city) {
        const double angle = 2 * std::numbers::pi * (city * 7 % cities) / cities;
        problem += fmt::format("{} {} {}\n", city + 1, 1000 * std::cos(angle), 1000 * std::sin(angle));
    }
    write("p.tsp", problem);
    for (const std::string searcher :
         {"type='aco', variant='as'", "type='aco', variant='elitist'", "type='aco', variant='acs'",
          "type='aco', variant='mmas'", "type='ga'", "type='annealing'", "type='tabu'"}) {
        std::filesystem::remove_all("run");
        CHECK_MESSAGE(
            run_in("run", "tsp", {"task.file=p.tsp", "searcher={" + searcher + "}", "stop={evaluations=20000}"})
                    .at("tour_length") == cities * std::round(2000 * std::sin(std::numbers::pi / cities)),
            searcher);
    }
}

TEST_CASE("the published optimal tours measure their optima, and the ants come close") {
    const std::string data = BROOD_SOURCE_DIR "/../shared/data/tsplib/";
    if (!std::filesystem::exists(data)) {
        MESSAGE("SKIPPED: there is no ../shared/data/tsplib");
        return;
    }
    const Sandbox sandbox;
    for (const std::string& line : split(contents(data + "OPTIMA.txt"), '\n')) {
        std::string name;
        std::string type;
        int cities = 0;
        double optimum = 0;
        if (!(std::istringstream(line) >> name >> cities >> type >> optimum)) {
            continue;
        }
        const std::string file = fmt::format("task.file='{}{}.tsp'", data, name);
        if (const std::string tour = data + name + ".opt.tour"; std::filesystem::exists(tour)) {
            CHECK_MESSAGE(evaluated("tsp", {file, "task.tour='" + tour + "'"}).at("tour_length") == optimum, name);
        }
        if (cities <= 200) {
            CHECK_MESSAGE(run_in(name, "tsp", {file}).at("tour_length") <= 1.01 * optimum, name);
        }
    }
}

}  // namespace
}  // namespace brood::test
