#include "conformance/conformance.hpp"

#include "config/resolve.hpp"
#include "run/config.hpp"
#include "run/packing.hpp"
#include "run/search.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <numeric>

namespace brood {
namespace {

using Failure = std::optional<std::string>;

constexpr std::size_t most_steps = 120;
constexpr std::size_t most_worlds = 21;  // More than a vector's lanes, and no multiple of them.
constexpr std::size_t most_robots = 2000;
constexpr std::size_t generations = 4;

/// A hash of each signal and score, for each step of one world.
using History = std::vector<std::uint64_t>;

std::uint64_t hash_of(std::uint64_t before, double number) {
    return Seed(before).branch(std::isnan(number) ? 1 : std::bit_cast<std::uint64_t>(number + 0.0)).value();
}

/// An experiment of its own, with its own components.
class Subject {
public:
    Subject(const Config& config, const Registry& registry)
        : experiment(load_config(config.source, config.overrides, registry), registry), runner_(experiment) {
        runner_.batch().want_everything();
        runner_.set_learning(true);
        const std::size_t worlds = std::clamp<std::size_t>(most_robots / experiment.blueprint.robots, 2, most_worlds);
        Random random{Seed{experiment.seed}};  // NOLINT(misc-const-correctness): draw changes it.
        for (std::size_t world = 0; world < worlds; ++world) {
            pointers_.push_back(pointers_to(genomes_.emplace_back(experiment.draw(random))));
        }
    }

    [[nodiscard]] std::vector<std::size_t> all_worlds() const {
        std::vector<std::size_t> worlds(genomes_.size());
        std::iota(worlds.begin(), worlds.end(), 0);
        return worlds;
    }

    [[nodiscard]] std::size_t steps() const { return std::min(experiment.length.steps, most_steps); }

    /// Worlds go by number, and each has its own genome. They share trials in pairs, as those of a generation do.
    void start(const std::vector<std::size_t>& worlds) {
        episodes_.clear();
        for (const std::size_t world : worlds) {
            episodes_.push_back({.genomes = pointers_[world], .trial = Seed(world / 2), .figures = nullptr});
        }
        runner_.start(episodes_);
    }

    std::vector<History> advance(std::size_t count) {
        std::vector<History> histories(batch().worlds());
        for (std::size_t step = 0; step < count; ++step) {
            runner_.step();
            runner_.score();
            for (std::size_t world = 0; world < histories.size(); ++world) {
                histories[world].push_back(observe(world));
            }
        }
        return histories;
    }

    std::vector<History> play(const std::vector<std::size_t>& worlds) {
        start(worlds);
        return advance(steps());
    }

    Batch& batch() { return runner_.batch(); }

    Experiment experiment;

private:
    std::uint64_t observe(std::size_t world) {
        std::vector<Row> rows;
        std::ranges::transform(experiment.blueprint.taps, std::back_inserter(rows), &Tap::row);
        for (const NamedSignal& signal : experiment.blueprint.signals) {
            for (std::size_t offset = 0; offset < signal.rows.count; ++offset) {
                rows.push_back(signal.rows[offset]);
            }
        }
        std::uint64_t hash = 0;
        for (const Row row : rows) {
            const std::span<const float> values = batch().in_world(row, world);
            hash = std::accumulate(values.begin(), values.end(), hash, hash_of);
        }
        return hash;
    }

    EpisodeRunner runner_;
    std::vector<Lineup> genomes_;
    std::vector<std::vector<const Genome*>> pointers_;
    std::vector<Episode> episodes_;
};

History search_on(Search& search, std::size_t count) {
    History history;
    for (std::size_t round = 0; round < count; ++round) {
        const Generation generation = search.run_generation();
        history.push_back(hash_of(hash_of(0, generation.progress.best), generation.mean));
    }
    return history;
}

class Suite {
public:
    Suite(const Config& config, const Registry& registry) : config_(&config), registry_(&registry) {}

    [[nodiscard]] Failure finite_outputs() const {
        Subject subject = fresh();
        subject.play(subject.all_worlds());
        const Blueprint& blueprint = subject.experiment.blueprint;
        std::vector<double> figures;
        for (const Tap& tap : blueprint.taps) {
            const float* values = subject.batch()[tap.row];
            figures.push_back(std::accumulate(values, values + subject.batch().columns(), 0.0));
        }
        const auto is_finite = [](double figure) { return std::isfinite(figure); };
        const bool all_finite = std::ranges::all_of(std::span(figures).first(blueprint.terms.size()), is_finite) &&
                                std::ranges::all_of(std::span(figures).last(blueprint.guards.size()), is_finite);
        return all_finite ? Failure() : non_finite_cause(blueprint, figures);
    }

    [[nodiscard]] Failure repeatability() const {
        Subject subject = fresh();
        const std::vector<std::size_t> worlds = subject.all_worlds();
        const std::vector<History> first = subject.play(worlds);
        if (fresh().play(worlds) != first) {
            return "the same episodes went differently a second time; draw random numbers from the component's stream, "
                   "and keep nothing in static variables";
        }
        const History searched = search(generations, 0);
        if (search(generations, 0) != searched) {
            return "the same search went differently a second time; draw random numbers from the Random that is passed "
                   "in";
        }
        return {};
    }

    [[nodiscard]] Failure independence() const {
        Subject subject = fresh();
        std::vector<std::size_t> worlds = subject.all_worlds();
        const std::vector<History> together = subject.play(worlds);
        std::ranges::reverse(worlds);
        const std::vector<History> reversed = fresh().play(worlds);
        const bool order_matters = !std::equal(together.rbegin(), together.rend(), reversed.begin());
        if (order_matters || fresh().play({1}).front() != together[1]) {
            return "a world went differently beside other worlds; do not mix columns, use a column's index, or share a "
                   "variable between robots";
        }
        return {};
    }

    [[nodiscard]] Failure reset() const {
        Subject used = fresh();
        const std::vector<History> first = used.play(used.all_worlds());
        if (used.play(used.all_worlds()) != first) {
            return "an episode went differently after another; keep state in rows from setup.state(), not in members";
        }
        return {};
    }

    [[nodiscard]] Failure save_and_restore() const {
        Subject original = fresh();
        Subject heir = fresh();
        const std::size_t half = original.steps() / 2;
        original.start(original.all_worlds());
        original.advance(half);
        heir.batch().restore(original.batch());
        if (heir.advance(original.steps() - half) != original.advance(original.steps() - half)) {
            return "an episode went differently after its batch was saved and restored; keep state in rows from "
                   "setup.state(), not in members or scratch";
        }
        if (search(generations / 2, generations / 2) != search(generations, 0)) {
            return "a search went differently after it was saved and restored; checkpoint() must keep all that changes";
        }
        return {};
    }

private:
    [[nodiscard]] Subject fresh() const { return {*config_, *registry_}; }

    /// Searches for some generations, then hands over to a new experiment for some more.
    [[nodiscard]] History search(std::size_t before, std::size_t after) const {
        Subject first = fresh();
        if (first.experiment.is_online()) {
            return {};
        }
        first.experiment.length.steps = first.steps();
        Search started(first.experiment, {.threads = 1});
        History history = search_on(started, before);
        if (after > 0) {
            Subject second = fresh();
            second.experiment.length.steps = second.steps();
            Search resumed(second.experiment, {.threads = 1});
            Archive::Contents contents = save(started);
            restore(resumed, contents);
            std::ranges::copy(search_on(resumed, after), std::back_inserter(history));
        }
        return history;
    }

    const Config* config_;
    const Registry* registry_;
};

/// The key at which a kind of component goes, among some declarations and those of their default children.
std::optional<std::string> key_for(const Entry& entry, std::span<const Parameter> declared, const Registry& registry) {
    for (const Parameter& parameter : declared) {
        const auto* children = std::get_if<Children>(&parameter);
        if (children != nullptr && children->kind == entry.kind->name) {
            return fmt::format("{}.{}", children->name, entry.name);
        }
        const auto* child = std::get_if<Child>(&parameter);
        if (child != nullptr && child->kind == entry.kind->name) {
            return std::string(child->name);
        }
    }
    for (const Parameter& parameter : declared) {
        if (const auto* child = std::get_if<Child>(&parameter)) {
            const Entry& usual = registry.get(child->kind, child->fallback);
            if (const std::optional<std::string> key = key_for(entry, own_parameters(usual), registry)) {
                return fmt::format("{}.{}", child->name, *key);
            }
        }
    }
    return std::nullopt;
}

}  // namespace

std::optional<Config> config_to_try(const Entry& entry, const Registry& registry) {
    const std::optional<std::string> key = key_for(entry, with_top_level_children({}, keys::all(), registry), registry);
    if (!key) {
        return std::nullopt;
    }
    Config config{.source = {.name = "a config of defaults", .text = {}}};
    config.set(*key + ".type", fmt::format("'{}'", entry.name));
    if (entry.kind->name == Task::kind.name) {
        config.set("fitness.step", "0");
    } else {
        // Enough company that robots see and touch each other.
        config.set("robot.count", 8);
    }
    if (entry.kind->name == Learner::kind.name) {
        config.set("robot.radio_range", 0.5).set("learner.window", 10);
    }
    return config;
}

std::vector<Verdict> check_conformance(const Config& config, const Registry& registry) {
    // A fault in set-up is one error, not a failure of every check.
    const Subject sound(config, registry);
    const Suite suite(config, registry);
    const std::array checks{std::pair{"finite outputs", &Suite::finite_outputs},
                            std::pair{"repeatability", &Suite::repeatability},
                            std::pair{"independence between columns", &Suite::independence},
                            std::pair{"reset", &Suite::reset}, std::pair{"save and restore", &Suite::save_and_restore}};
    std::vector<Verdict> verdicts;
    for (const auto& [name, check] : checks) {
        try {
            verdicts.push_back({name, (suite.*check)()});
        } catch (const InputError&) {
            throw;
        } catch (const std::exception& error) {
            verdicts.push_back({name, error.what()});
        }
    }
    return verdicts;
}

}  // namespace brood
