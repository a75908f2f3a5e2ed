#include "run/parameters.hpp"

#include "run/config.hpp"

#include <brood/names.hpp>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <limits>

namespace brood {
namespace {

constexpr Signal own_signal{.name = "NAME", .help = "The value of this parameter."};

std::vector<Value*> owners_in(Value& config) {
    std::vector<Value*> owners{&config};
    for (Value& team : config.find(keys::teams.name)->items) {
        owners.push_back(&team);
    }
    return owners;
}

}  // namespace

void Parameters::refuse_setting(Value& config, const Override& change, bool has_genome) {
    const Value* changed_number = find_key(config, change.keys);
    for (Value* owner : owners_in(config)) {
        for (Value& table : owner->find(keys::varied.name)->items) {
            const Settings settings(table);
            const bool evolves = !settings[keys::evolve].empty();
            if (changed_number != nullptr && settings.has(keys::varied_key) && (has_genome || !evolves) &&
                find_key(config, split_key(settings[keys::varied_key], table.origin)) == changed_number) {
                const std::string_view range = settings.has(keys::formula) ? keys::within.name : keys::draw.name;
                throw InputError(
                    fmt::format("the parameter '{}' gives this key its value, so setting it would change nothing",
                                table.key),
                    change.value.origin,
                    fmt::format("set that parameter's {} to [VALUE, VALUE]", evolves ? keys::evolve.name : range));
            }
        }
    }
}

void Parameters::hold(Value& config) {
    for (Value* owner : owners_in(config)) {
        for (Value& table : owner->find(keys::varied.name)->items) {
            const Settings settings(table);
            if (const std::vector<double> ends = settings[keys::evolve]; !ends.empty()) {
                const Value* number = settings.has(keys::varied_key)
                                          ? find_key(config, split_key(settings[keys::varied_key], table.origin))
                                          : nullptr;
                const double value = number != nullptr && number->is_number() ? number->real : (ends[0] + ends[1]) / 2;
                table.find(keys::evolve.name)->items.clear();
                table.find(keys::draw.name)->items = Value::of_reals({value, value}).items;
            }
        }
    }
}

void Parameters::read_source(One& one, Setup& table) {
    const bool evolves = !table[keys::evolve].empty();
    const bool is_drawn = !table[keys::draw].empty();
    if (int{evolves} + int{is_drawn} + int{table.has(keys::formula)} != 1) {
        throw InputError(fmt::format("the parameter '{}' needs one of evolve, draw and formula", table.name()),
                         table.origin());
    }
    if (table[keys::within].empty() == table.has(keys::formula) &&
        (table.has(keys::varied_key) || !table.has(keys::formula))) {
        throw InputError("a formula for a key needs a range to stay within, and nothing else has one",
                         table.origin(keys::within), "within = [LOW, HIGH] goes with formula");
    }
    if (table.has(keys::formula)) {
        one.formula.emplace(table, keys::formula);
        one.range = table[keys::within].empty() ? Range{} : read_range(table, keys::within);
    } else {
        one.range = read_range(table, evolves ? keys::evolve : keys::draw);
    }
    if (evolves) {
        one.gene = table.genes(table.name(), 1)[0];
    }
}

void Parameters::read(Setup& owner, Value& config, std::optional<std::size_t> team) {
    Blueprint& blueprint = owner.blueprint();
    for (Setup& table : owner.children(keys::varied)) {
        One& one = all_.emplace_back(One{.name = blueprint.prefix + canonical(table.name()),
                                         .team = team,
                                         .origin = table.origin(keys::varied_key)});
        read_source(one, table);
        one.value = table.provide(own_signal);
        one.stream = table.stream();
        if (!table.has(keys::varied_key)) {
            continue;
        }
        one.keys = split_key(table[keys::varied_key], one.origin);
        one.number = find_key(config, one.keys);
        if (one.number == nullptr || !(one.number->is_number() || one.number->is(Value::Type::unset))) {
            throw InputError(fmt::format("the config has no number at '{}'", table[keys::varied_key]), one.origin,
                             "`brood check` prints all its keys; an item of a list goes by its name or index");
        }
        Range& span = blueprint.spans.try_emplace(one.number, one.range).first->second;
        span = {std::min(span.low, one.range.low), std::max(span.high, one.range.high)};
    }
}

/// Both ends of its range must be values that the key can take.
void Parameters::check_key(One& one, const Value& config, const Registry& registry) {
    for (const double end : {one.range.low, one.range.high}) {
        Override change{.keys = one.keys, .value = Value::of_real(end)};
        change.value.move_to(one.origin);
        Value trial = changed(config, {change}, registry);
        one.is_whole = find_key(trial, one.keys)->is(Value::Type::integer);
    }
}

void Parameters::mark_rebuilt(std::size_t index, const std::deque<Team>& teams) {
    const One& one = all_[index];
    const Team& team = teams[one.team.value_or(0)];
    const bool by_genes = std::ranges::any_of(std::span(all_).first(index + 1), [&](const One& earlier) {
        return earlier.gene && (&earlier == &one || one.formula);
    });
    const bool is_the_teams =
        std::ranges::any_of(one.keys, [&](const std::string& key) { return same_name(key, team.name); });
    if ((one.team && !is_the_teams) || (by_genes && (team.is_mixed || team.is_joined || team.sides > 1))) {
        throw InputError(fmt::format("'{}' is the same for all robots of a world, so they cannot each have their own",
                                     fmt::join(one.keys, ".")),
                         one.origin, "docs/bodies.md lists the keys that can differ between robots");
    }
    rebuilt_.push_back(index);
    rebuild_by_genes_ = rebuild_by_genes_ || by_genes;
}

void Parameters::connect(Setup& root, const std::deque<Team>& teams, const Value& config, const Parameters* checked) {
    Blueprint& blueprint = root.blueprint();
    constants_ = blueprint.varying;
    for (std::size_t index = 0; index < all_.size(); ++index) {
        One& one = all_[index];
        one.gene_span = call(*teams[one.team.value_or(0)].genotype, &Genotype::span);
        one.first = one.team ? teams[*one.team].first : 0;
        one.count = one.team ? teams[*one.team].count : blueprint.robots;
        root.measure(one.name);
        blueprint.measures.back().row = one.value;
        blueprint.measures.back().team = one.team;
        for (const VaryingNumber& number : constants_) {
            if (number.number == one.number) {
                one.targets.push_back(number.row);
            }
        }
        if (checked != nullptr) {
            one.is_whole = checked->all_[index].is_whole;
        } else if (one.number != nullptr) {
            check_key(one, config, *blueprint.registry);
        }
        if (one.number != nullptr && one.targets.empty()) {
            mark_rebuilt(index, teams);
        }
    }
}

void Parameters::work_out(const One& one, Batch& batch) {
    const Slot slot{one.range.low, one.range.high, one.is_whole};
    float* values = batch[one.value];
    if (one.formula) {
        one.formula->evaluate(batch);
        std::transform(
            batch[one.formula->result()], batch[one.formula->result()] + batch.columns(), values, [&](double value) {
                const double number = std::isnan(value) && one.number != nullptr ? slot.low : value;
                return static_cast<float>(std::clamp(slot.whole ? std::round(number) : number, slot.low, slot.high));
            });
    } else if (one.gene) {
        std::transform(batch[*one.gene], batch[*one.gene] + batch.columns(), values, [&](double gene) {
            return static_cast<float>(slot.at((gene - one.gene_span.low) / (one.gene_span.high - one.gene_span.low)));
        });
    } else {
        for (std::size_t world = 0; world < batch.worlds(); ++world) {
            std::ranges::fill(batch.in_world(one.value, world),
                              static_cast<float>(slot.at(batch.random(world, one.stream).uniform())));
        }
    }
}

void Parameters::reset(Batch& batch) const {
    for (const VaryingNumber& number : constants_) {
        std::fill_n(batch[number.row], batch.width(), number.constant);
    }
    for (const One& one : all_) {
        work_out(one, batch);
        for (const Row target : one.targets) {
            for (std::size_t world = 0; world < batch.worlds(); ++world) {
                std::ranges::copy(batch.in_world(one.value, world).subspan(one.first, one.count),
                                  batch.in_world(target, world).subspan(one.first).begin());
            }
        }
    }
}

Parameters::Values Parameters::values(const Batch& batch) const {
    Values numbers;
    for (const std::size_t index : rebuilt_) {
        const One& one = all_[index];
        // A float can lie just outside the range that it was drawn from.
        numbers.push_back(std::clamp<double>(batch[one.value][one.first], one.range.low, one.range.high));
    }
    return numbers;
}

std::array<Parameters::Values, 2> Parameters::extremes() const {
    std::array<Values, 2> ends;
    for (const std::size_t index : rebuilt_) {
        ends[0].push_back(all_[index].range.low);
        ends[1].push_back(all_[index].range.high);
    }
    return ends;
}

void Parameters::write(const Values& values, Value& config) const {
    for (std::size_t place = 0; place < rebuilt_.size(); ++place) {
        const One& one = all_[rebuilt_[place]];
        Value& number = *find_key(config, one.keys);
        number.type = one.is_whole ? Value::Type::integer : Value::Type::real;
        number.real = values[place];
        number.integer = one.is_whole ? std::llround(values[place]) : 0;
        number.origin = one.origin;
    }
}

}  // namespace brood
