#include "run/json.hpp"

#include "run/config.hpp"
#include "system/files.hpp"

#include <brood/names.hpp>
#include <brood/version.hpp>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <cmath>

namespace brood {
namespace {

using Json = nlohmann::ordered_json;

constexpr int champion_format = 1;

std::string document(const Json& json) {
    return json.dump(2, ' ', false, Json::error_handler_t::replace) + "\n";
}

Json by_name(const std::vector<Figure>& figures, std::span<const double> values) {
    Json object = Json::object();
    for (std::size_t index = 0; index < figures.size(); ++index) {
        object[figures[index].name] = values[index];
    }
    return object;
}

void add_assessment(Json& json, const Blueprint& blueprint, const Assessment& assessment) {
    const std::span<const double> figures = assessment.figures;
    json["fitness"] = assessment.fitness;
    json["fitness_sd"] = assessment.deviation();
    json["trials"] = assessment.trials.size();
    json["terms"] = by_name(blueprint.terms, figures);
    json["measures"] = by_name(blueprint.measures, figures.subspan(blueprint.terms.size()));
}

Json parse_text(std::string_view text, const std::string& name) {
    constexpr int deepest = 32;
    const auto limit_depth = [&](int depth, Json::parse_event_t /*event*/, Json& /*parsed*/) {
        if (depth > deepest) {
            throw InputError(fmt::format("'{}' is nested more than {} deep", name, deepest));
        }
        return true;
    };
    try {
        return Json::parse(text, limit_depth);
    } catch (const Json::exception& error) {
        const std::string_view what = error.what();
        throw InputError(fmt::format("'{}' is damaged:{}", name, what.substr(what.find(']') + 1)));
    }
}

std::string read_with_room_for(const std::filesystem::path& path, std::size_t genes) {
    constexpr std::size_t bytes_per_gene = 64;
    constexpr std::size_t spare_bytes = std::size_t{16} << 20U;
    return read_file(path, genes * bytes_per_gene + spare_bytes);
}

/// The first team's genomes stand at the top, and any other's under its name in `teams`.
template <class Fill>
Json by_team(const Experiment& experiment, Fill fill) {
    Json json{{"format", champion_format}};
    for (std::size_t team = 0; team < experiment.teams.size(); ++team) {
        fill(team == 0 ? json : json["teams"][experiment.teams[team].name], team);
    }
    return json;
}

std::vector<Genome> genomes_in(const Json& json, const Genotype& genotype, const std::string& name) {
    const Json lists =
        json.contains("genomes") ? json["genomes"] : Json::array({json.contains("genome") ? json["genome"] : Json()});
    std::vector<Genome> genomes;
    for (const Json& genes : lists) {
        if (!genes.is_array() || !std::ranges::all_of(genes, &Json::is_number)) {
            throw InputError(fmt::format("the genome in '{}' must be a list of numbers", name));
        }
        require_fit(genomes.emplace_back(Genome{genes.get<std::vector<double>>()}), genotype,
                    fmt::format("the champion in '{}'", name));
    }
    if (genomes.empty()) {
        throw InputError(fmt::format("'{}' holds no genome", name));
    }
    return genomes;
}

double figure_in(const Json& json) {
    return json.is_null() ? std::nan("") : json.get<double>();
}

RunRecord record_in(const Json& json) {
    RunRecord record;
    json.at("seed").get_to(record.seed);
    json.at("generations").get_to(record.generations);
    json.at("evaluations").get_to(record.evaluations);
    json.at("robot_steps").get_to(record.robot_steps);
    json.at("stopped_by").get_to(record.stopped_by);
    record.steps = json.value("steps", std::size_t{0});
    record.evaluations_to_success = record.evaluations;
    record.fitness = figure_in(json.at("fitness"));
    if (json.contains("solved")) {
        record.solved = json["solved"].get<bool>();
    }
    for (const auto& [key, limit] : json.at("stop").items()) {
        record.stop.limits[key] = limit.get<double>();
    }
    for (const auto& [name, value] : json.at("measures").items()) {
        record.measures.emplace_back(name, figure_in(value));
    }
    return record;
}

}  // namespace

std::string champion_json(const Experiment& experiment, const Lineup& champions) {
    return document(by_team(experiment, [&](Json& json, std::size_t team) { json["genome"] = champions[team].genes; }));
}

std::string population_json(const Experiment& experiment, const std::vector<std::vector<Genome>>& populations) {
    const auto fill = [&](Json& json, std::size_t team) {
        json["genomes"] = Json::array();
        for (const Genome& genome : populations[team]) {
            json["genomes"].push_back(genome.genes);
        }
    };
    return by_team(experiment, fill).dump() + "\n";
}

std::vector<std::vector<Genome>> parse_populations(std::string_view text, const std::string& name,
                                                   const std::deque<Team>& teams) {
    const Json json = parse_text(text, name);
    if (!json.contains("format") || !(json.contains("genome") || json.contains("genomes"))) {
        throw InputError(fmt::format("'{}' is not a champion: it needs a format and a genome", name));
    }
    if (json["format"] != champion_format) {
        throw InputError(fmt::format("'{}' has format {}, and this version of brood reads format {}", name,
                                     json["format"].dump(), champion_format));
    }
    std::vector<std::vector<Genome>> populations;
    for (const Team& team : teams) {
        if (team.is_fixed) {
            populations.push_back({team.given.value_or(Genome{})});
        } else if (populations.empty() || (json.contains("teams") && json["teams"].contains(team.name))) {
            populations.push_back(
                genomes_in(populations.empty() ? json : json["teams"][team.name], *team.genotype, name));
        } else {
            throw InputError(fmt::format("'{}' has no genome for the team '{}'", name, team.name));
        }
    }
    return populations;
}

Lineup read_champions(const std::filesystem::path& path, const std::deque<Team>& teams) {
    std::size_t genes = 0;
    for (const Team& team : teams) {
        genes += team.genotype->length();
    }
    Lineup champions;
    for (const std::vector<Genome>& genomes :
         parse_populations(read_with_room_for(path, genes), path.string(), teams)) {
        champions.push_back(genomes.front());
    }
    return champions;
}

void require_fit(const Genome& genome, const Genotype& genotype, const std::string& what) {
    if (call(genotype, &Genotype::fits, genome)) {
        return;
    }
    // A genotype whose length varies takes some genomes that are shorter than its limit.
    Random random{Seed()};  // NOLINT(misc-const-correctness): draw changes it.
    const bool is_flat = call(genotype, &Genotype::draw, random).genes.size() == genotype.length();
    std::string fault = "is not a structure that this controller can have";
    if (is_flat && genome.genes.size() != genotype.length()) {
        fault = fmt::format("has {} genes, but this experiment takes {}", genome.genes.size(), genotype.length());
    } else if (is_flat) {
        fault = fmt::format("has genes that {} does not allow", genotype.entry().title());
    }
    throw InputError(fmt::format("{} {}", what, fault), {},
                     "a champion fits only the inputs, outputs and controller that it evolved with");
}

std::optional<double> RunRecord::measure(std::string_view name) const {
    const auto found = std::ranges::find_if(measures, [&](const auto& one) { return same_name(one.first, name); });
    return found == measures.end() ? std::nullopt : std::optional(found->second);
}

std::optional<RunRecord> read_summary(const std::filesystem::path& path) {
    if (std::error_code ignored; !std::filesystem::exists(path, ignored)) {
        return std::nullopt;
    }
    try {
        return record_in(parse_text(read_with_room_for(path, 0), path.string()));
    } catch (const Json::exception&) {
        return std::nullopt;
    } catch (const InputError&) {
        return std::nullopt;
    }
}

std::string summary_json(const Experiment& experiment, const Outcome& outcome) {
    Json json{{"version", version},
              {"seed", experiment.seed},
              {"generations", outcome.progress.generations},
              {"evaluations", outcome.progress.evaluations},
              {"non_finite", outcome.non_finite},
              {"robot_steps", outcome.robot_steps},
              {"seconds", outcome.progress.seconds},
              {"stop", experiment.stop.limits},
              {"stopped_by", outcome.stopped_by},
              {"plugins", experiment.plugins}};
    if (experiment.is_online()) {
        json["steps"] = outcome.progress.steps;
    }
    if (experiment.stop.limits.contains(keys::target.name)) {
        json["solved"] = outcome.stopped_by == keys::target.name;
    }
    add_assessment(json, experiment.blueprint, outcome.assessment);
    for (const auto& [name, value] : outcome.arms_race) {
        json["measures"][name] = value;
    }
    return document(json);
}

std::string assessment_json(const Experiment& experiment, const Assessment& assessment) {
    Json json{{"seed", experiment.seed}};
    add_assessment(json, experiment.blueprint, assessment);
    json["trial_fitness"] = assessment.trials;
    return document(json);
}

}  // namespace brood
