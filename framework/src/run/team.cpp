#include "run/team.hpp"

#include "run/config.hpp"

#include <brood/names.hpp>
#include <brood/task.hpp>

#include <fmt/format.h>

#include <algorithm>

namespace brood {
namespace {

void read_dealing(Team& team, const Settings& table) {
    team.sides = table.count(keys::sides);
    team.is_mixed = table[keys::composition] == "mixed";
    team.is_joined = table[keys::composition] == "joined";
    team.has_individual_credit = team.is_mixed && table[keys::credit] == "individual";
}

/// Leaves the count at 0 if the config does not say.
void claim_robots(Team& team, const Setup& table, std::vector<bool>& taken) {
    team.count = table.has(keys::team_size) ? table.count(keys::team_size) : 0;
    team.first = taken.size();
    for (const Squad* squad : table.all<Squad>()) {
        if (!same_name(squad->name, team.name)) {
            continue;
        }
        if (squad->count == 0 || (team.count != 0 && team.count != squad->count)) {
            throw InputError(fmt::format("the team '{}' takes the variant of its name, which has {} robots", team.name,
                                         squad->count),
                             table.origin(keys::team_size));
        }
        team.first = squad->first;
        team.count = squad->count;
        std::fill_n(taken.begin() + static_cast<std::ptrdiff_t>(team.first), team.count, true);
    }
}

void share_robots(std::deque<Team>& teams, const std::vector<Setup>& tables, std::size_t robots) {
    std::vector<bool> taken(robots);
    std::size_t claimed = 0;
    for (std::size_t index = 0; index < teams.size(); ++index) {
        claim_robots(teams[index], tables[index], taken);
        claimed += teams[index].count;
    }
    const auto open = static_cast<std::size_t>(std::ranges::count(teams, 0, &Team::count));
    const std::size_t share = open > 0 && claimed < robots ? (robots - claimed) / open : 0;
    if (claimed + open * share != robots || (open > 0 && share == 0)) {
        std::vector<std::string> names;
        std::ranges::transform(teams, std::back_inserter(names), &Team::name);
        throw InputError(
            fmt::format("the teams {} cannot share out the world's {} robots", fmt::join(names, ", "), robots),
            tables.front().origin(), "the teams' counts must add up to robot.count");
    }
    for (std::size_t index = 0; index < teams.size(); ++index) {
        if (Team& team = teams[index]; team.first == robots) {
            team.count = team.count > 0 ? team.count : share;
            const auto free = std::search_n(taken.begin(), taken.end(), static_cast<std::ptrdiff_t>(team.count), false);
            if (free == taken.end()) {
                throw InputError(fmt::format("another team's variant lies among the robots of '{}'", team.name),
                                 tables[index].origin(), "list that variant last");
            }
            team.first = static_cast<std::size_t>(free - taken.begin());
            std::fill_n(free, team.count, true);
        }
    }
}

}  // namespace

void Team::decode(const Genome& genome, std::span<float> parameters) const {
    call(*genotype, &Genotype::decode, genome, parameters);
    for (std::size_t index = 0; index < slots.size(); ++index) {
        parameters[index] = static_cast<float>(slots[index].at(parameters[index]));
    }
}

std::deque<Team> read_teams(const Setup& root) {
    std::deque<Team> teams(1);
    read_dealing(teams.front(), root.child(keys::team));
    const std::vector<Setup> tables = root.children(keys::teams);
    if (tables.empty()) {
        return teams;
    }
    if (const Team& usual = teams.front(); usual.sides > 1 || usual.is_mixed || usual.is_joined) {
        throw InputError("[team] is for a config without [teams]", root.origin(keys::team),
                         "give these keys to each team");
    }
    teams.clear();
    for (const Setup& table : tables) {
        Team& team = teams.emplace_back();
        team.name = canonical(table.name());
        team.is_fixed = table[keys::fixed];
        read_dealing(team, table);
    }
    if (teams.front().is_fixed) {
        throw InputError("the first team's fitness is the run's, so it cannot be fixed", tables.front().origin(),
                         "list it later");
    }
    return teams;
}

void seat_teams(std::deque<Team>& teams, const Setup& root) {
    std::vector<Setup> tables = root.children(keys::teams);
    if (tables.empty()) {
        tables.push_back(root.child(keys::team));
        teams.front().count = root.blueprint().robots;
    } else {
        share_robots(teams, tables, root.blueprint().robots);
    }
    for (std::size_t index = 0; index < teams.size(); ++index) {
        if (const Team& team = teams[index]; team.count % team.sides != 0) {
            throw InputError(fmt::format("{} robots do not divide into {} sides", team.count, team.sides),
                             tables[index].origin(keys::sides));
        }
    }
}

}  // namespace brood
