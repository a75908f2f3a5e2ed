#include "support/simulation.hpp"

#include <algorithm>

namespace brood::test {
namespace {

constexpr const char* small_search = "task.steps = 10\nsearcher.population = 20";

struct Finished {
    Outcome outcome;
    std::vector<Generation> generations;
};

Finished run(const Words& settings) {
    Finished finished;
    finished.outcome =
        evolve(*build(small_search, settings), {}, [&](const Generation& one) { finished.generations.push_back(one); });
    return finished;
}

TEST_CASE("a run stops at the first limit that it reaches") {
    CHECK(run({}).outcome.progress.generations == 100);
    CHECK(run({"stop.generations=3", "stop.evaluations=1000"}).outcome.progress.evaluations == 60);
    CHECK(run({"stop.evaluations=2401"}).outcome.progress.generations == 121);

    const Outcome timed = run({"stop.seconds=0.05"}).outcome;
    CHECK(timed.stopped_by == "seconds");
    CHECK(timed.progress.seconds >= 0.05);

    const Finished aimed =
        run({"stop.target=0.79", "fitness.step=speed", "robot.wheel_noise=0", "genotype.initial_range=[0,0]"});
    CHECK(aimed.outcome.stopped_by == "target");
    CHECK(aimed.generations.size() > 1);
    CHECK(std::ranges::count_if(aimed.generations, [](const Generation& one) { return one.progress.best >= 0.79; }) ==
          1);
}

TEST_CASE("a generation shares its trials, and the next has others") {
    const Finished finished = run({"controller.type=constant", "fitness.final=x", "stop.generations=2"});
    CHECK(finished.generations[0].progress.best == finished.generations[0].worst);
    CHECK(finished.generations[0].progress.best != finished.generations[1].progress.best);
}

TEST_CASE("the reported fitness is free of the luck of selection") {
    // No gene matters here: the fitness is where the robot happened to start.
    const Finished finished = run({"robot.max_speed=0", "fitness.final=x", "champion.test_trials=2000"});
    CHECK(finished.outcome.assessment.fitness == Near{0.5, 0.03});
    CHECK(finished.outcome.assessment.deviation() == Near{0.945 / std::sqrt(12), 0.02});
}

TEST_CASE("robot-steps are those really simulated") {
    const Words few{"stop.generations=1", "champion={finalists=2, validation_trials=3, test_trials=4}",
                    "robot.count=2"};
    CHECK(run(few).outcome.robot_steps == (20 + 2 * 3 + 4) * 2 * 10);
    CHECK(run({few[0], few[1], few[2], "fitness.until=time > 0.25"}).outcome.robot_steps == (20 + 2 * 3 + 4) * 2 * 3);
}

TEST_CASE("a non-finite fitness ranks last, and is counted") {
    for (const char* bad : {"sqrt(-1)", "1/0", "-1/0"}) {
        const Finished finished = run({"stop.generations=10", "controller.inputs=[]", "fitness.terms.fine=speed",
                                       std::string("fitness.terms.risky.final=if(motor[0] > 0, ") + bad + ", 0)"});
        CHECK(finished.generations[0].non_finite > 0);
        CHECK(finished.generations[0].mean == Near{0.5, 0.5});
        CHECK(finished.outcome.non_finite >= finished.generations[0].non_finite);
        CHECK(finished.outcome.champions[0].genes[0] <= 0);
        check_mentions(finished.outcome.non_finite_cause, {"'risky'"});
    }
}

TEST_CASE("a request may bring its own trials, and results keep the order of requests") {
    const std::unique_ptr<Experiment> experiment = build(small_search, {"controller.type=constant", "fitness.final=x"});
    Evaluator evaluator(*experiment, {});
    const std::vector<Request> requests{{{}, {Seed(3)}}, {}, {{}, {Seed(2), Seed(3), Seed(1)}}};
    const std::span<const Result> results = evaluator.evaluate(requests, std::vector{Seed(1), Seed(2)});
    CHECK(results[0].fitness == results[2].trials[1]);
    CHECK(results[1].trials[0] == results[2].trials[2]);
    CHECK(results[1].fitness == (results[2].trials[0] + results[2].trials[2]) / 2);
    CHECK(results[1].trials[0] != results[1].trials[1]);
}

}  // namespace
}  // namespace brood::test
