#include "support/shipped.hpp"

namespace brood::test {
namespace {

constexpr const char* config = R"toml(
task = { type = "training_data", file = "data.csv", inputs = ["near"], targets = ["turn"] }
controller = { type = "formula", outputs = ["input"] }
measures.miss = "abs(error)"
)toml";

Reply scored(const std::string& data) {
    write("c.toml", config);
    write("data.csv", data);
    return command({"eval", "c.toml", "--json"});
}

TEST_CASE("training data gives the same result however it was saved") {
    const Sandbox sandbox;
    const Reply clean = scored("near,turn\n0.5,0.25\n1,0.5\n");
    CHECK(figures_in(clean.out).at("miss") == 0.375);
    for (const char* data :
         {"near;turn\n0.5;0.25\n1;0.5", "near;turn\n0,5;0,25\n1;0,5\n", "near\tturn\n0.5\t0.25\n1\t0.5\n",
          "\xEF\xBB\xBFnear,turn\r\n0.5,0.25\r\n1,0.5\r\n", "near,turn\r0.5,0.25\r1,0.5\r",
          "\nnear,turn\n\n0.5,0.25\n,\n1,0.5\n\n", "Trace of Monday\nnear,turn\n0.5,0.25\n1,0.5\n",
          "Trace of Monday,\nnear,turn\n0.5,0.25\n1,0.5\n", "\"Near\", TURN \n\"0.5\", 0.25\n+1,5e-1\n",
          "turn,note,near\n0.25,\"a, b\",0.5\n0.5,,1\n"}) {
        const Reply reply = scored(data);
        CHECK_MESSAGE(reply.out == clean.out, data, reply.log);
    }
}

TEST_CASE("a trace's targets come from the next step, wherever its columns stand") {
    const Sandbox sandbox;
    const Reply trace = scored("trial,step,robot,near,turn\n0,0,0,0.5,1\n0,1,0,1,0.25\n0,2,0,0,0.5\n");
    CHECK(trace.out == scored("near,turn\n0.5,0.25\n1,0.5\n").out);
    CHECK(trace.out == scored("near,turn,robot,step,trial\n0.5,1,0,0,0\n1,0.25,0,1,0\n0,0.5,0,2,0\n").out);
}

TEST_CASE("faulty training data gets the line and the cause") {
    const Sandbox sandbox;
    check_mentions(scored("near,turn\n0.5,0.25\n1,left\n").log, {"data.csv, line 3", "'left'"});
    check_mentions(scored("near,turn\n0.5,0.25\n0,5,0,25\n").log, {"data.csv, line 3", "4 cells"});
    check_mentions(scored("near,trun\n0.5,0.25\n").log, {"data.csv, line 1", "'turn'"});
    check_mentions(scored("near,turn,Turn\n1,2,3\n").log, {"data.csv, line 1", "two columns"});
    check_mentions(scored("near,turn,kind\nNA,1,a\n1,1,b\n").log, {"line 2", "'NA'"});
    check_mentions(scored("near,turn\nm,rad\n0.5,0.25\n").log, {"line 2", "units"});
    check_mentions(scored("").log, {"data.csv", "header"});
}

TEST_CASE("a run keeps a copy of its data") {
    const Sandbox sandbox;
    scored("near,turn\n0.5,0.25\n1,0.5\n");
    const double miss = run_in("run", "c.toml", {"controller={type='ann'}", "stop.generations=30"}).at("miss");
    CHECK(miss < 0.05);
    std::filesystem::remove("data.csv");
    CHECK(evaluated("run").at("miss") == miss);
}

}  // namespace
}  // namespace brood::test
