#include "support/shipped.hpp"

namespace brood::test {
namespace {

namespace fs = std::filesystem;

constexpr const char* exam = R"toml(
task.steps = 10
arena.size = [4, 4]
robot = { start = [2, 2], start_heading_deg = 0, motor_lag = 0, wheel_noise = 0 }
fitness.final = "x - 2"
measures.pace = "speed"
searcher.type = "cmaes"
)toml";

void hand_in(const std::string& folder, const std::string& controller, const std::string& more = "seed=1") {
    run_in("class/" + folder, "exam.toml", {controller, more, "searcher={population=4}", "stop.generations=1"});
}

/// The cells of each row, by its submission.
std::map<std::string, Words> marks(Words options = {}) {
    options.insert(options.begin(), {"mark", "exam.toml", "class"});
    std::map<std::string, Words> rows;
    for (const std::string& line : split(output_of(options), '\n')) {
        rows[line.substr(0, line.find(','))] = split(line + ",", ',');
    }
    return rows;
}

TEST_CASE("marking takes only the controller, and a broken submission gets its error") {
    const Sandbox sandbox;
    write("exam.toml", exam);
    hand_in("half/runs/best", "controller={type='constant', outputs=[0.5,0.5]}");
    hand_in("tuned_up", "controller={type='constant', outputs=[1,1]}", "robot.max_speed=1");
    hand_in("grown", "controller={type='neat'}");
    hand_in("wide", "controller={}", "genotype.range=[-50,50]");
    hand_in("oracle", "controller={inputs=['x']}");
    hand_in("more_eyes", "controller={}", "robot.sensors.proximity.angles_deg=[0,10,20]");
    hand_in("torn", "controller={}");
    write("class/torn/champion.json", "{");
    fs::create_directories("class/=SUM(A1)");
    write("class/late.zip", "");

    const std::map<std::string, Words> rows = marks();
    CHECK(rows.at("submission") == Words{"submission", "fitness", "fitness_sd", "pace", "error"});
    CHECK(std::stod(rows.at("half")[1]) == Near{0.04, 1e-5});
    CHECK(std::stod(rows.at("tuned_up")[1]) == Near{0.08, 1e-5});
    CHECK(rows.at("grown")[4].empty());
    CHECK(rows.at("wide")[4].empty());
    for (const auto& [name, cause] : {std::pair{"oracle", "reads 'x'"},
                                      {"more_eyes", "weights"},
                                      {"torn", "champion.json"},
                                      {"late.zip", "unpack"},
                                      {"'=SUM(A1)", "0 runs"}}) {
        CHECK(rows.at(name)[1].empty());
        check_mentions(rows.at(name)[4], {cause});
    }
    check_mentions(marks({"--seconds", "1e-9"}).at("half")[4], {"took more than"});
}

TEST_CASE("marking uses trials that no run has met, and replaces only its own table") {
    const Sandbox sandbox;
    const double own = run_in("class/ada", "phototaxis", {"stop.generations=5"}).at("fitness");
    output_of({"mark", "phototaxis", "class", "--out", "marks.csv"});
    const double marked = std::stod(split(split(contents("marks.csv"), '\n').at(1), ',').at(1));
    CHECK(marked != own);
    CHECK(marked == Near{own, 0.1});
    CHECK(command({"mark", "phototaxis", "class", "--out", "class/ada/progress.csv"}).status == 2);
}

}  // namespace
}  // namespace brood::test
