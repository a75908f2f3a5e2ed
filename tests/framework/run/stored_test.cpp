// The folders in tests/fixtures/runs are as earlier versions wrote them. Never make them again: add to them.

#include "support/shipped.hpp"

namespace brood::test {
namespace {

namespace fs = std::filesystem;

TEST_CASE("the run folders of every format open whole") {
    for (const fs::directory_entry& format : fs::directory_iterator(BROOD_SOURCE_DIR "/tests/fixtures/runs")) {
        const Sandbox sandbox;
        fs::copy(format, ".", fs::copy_options::recursive);
        for (const std::string run : {"plain", "teams", "staged", "structure", "online"}) {
            CAPTURE(run);
            const std::string progress = contents(run + "/progress.csv");
            const double fitness = evaluated(run).at("fitness");
            // An online run reports its whole swarm, which goes on learning, and not its champion.
            if (run != "online") {
                CHECK(fitness == Near{figures_in(contents(run + "/summary.json")).at("fitness"), 1e-4});
            }
            output_of({"report", run});
            output_of({"resume", run}, {run == "online" ? "stop.steps=1000" : "stop.generations=5"});
            CHECK(contents(run + "/progress.csv").size() > progress.size());
            CHECK(contents(run + "/progress.csv")
                      .starts_with(progress.substr(0, progress.rfind('\n', progress.size() - 2))));
        }
        output_of({"resume", "study"}, {"study.seeds=3"});
        check_mentions(output_of({"compare", "study", "--format", "csv"}), {",3,"});
    }
}

}  // namespace
}  // namespace brood::test
