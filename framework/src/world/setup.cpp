#include "config/resolve.hpp"
#include "config/value.hpp"
#include "expression/parser.hpp"
#include "world/blueprint.hpp"

#include <brood/names.hpp>
#include <brood/setup.hpp>
#include <brood/task.hpp>

#include <fmt/core.h>
#include <boost/algorithm/string/replace.hpp>

#include <stdexcept>
#include <utility>

namespace brood {
namespace {

std::string gigabytes(double bytes) {
    return fmt::format("{:.3g} GB", bytes / 1e9);
}

bool clash(const NamedSignal& first, const NamedSignal& second) {
    return first.name == second.name || (first.is_vector && looks_like_row_of(second.name, first.name)) ||
           (second.is_vector && looks_like_row_of(first.name, second.name));
}

bool heads_trace_column(std::string_view name) {
    return name == "trial" || name == "step" || name == "robot";
}

Row add_figure(Setup& setup, std::vector<Figure>& figures, std::string_view own_name, double weight,
               std::string_view formula) {
    const std::string name = setup.blueprint().prefix + std::string(own_name);
    for (const Figure& figure : figures) {
        if (same_name(figure.name, name)) {
            throw InputError(fmt::format("two figures are named '{}'", name), setup.origin());
        }
    }
    figures.push_back({.name = name,
                       .row = setup.state(),
                       .weight = weight,
                       .formula = std::string(formula),
                       .team = setup.blueprint().team});
    return figures.back().row;
}

}  // namespace

Setup::Setup(Value& table, Value& root, Blueprint& blueprint, Seed stream)
    : Settings(table), root_(&root), blueprint_(&blueprint), stream_(stream) {}

Setup Setup::nested(Value& table, Seed parent) const {
    return {table, *root_, *blueprint_, parent.branch(table.key)};
}

std::vector<Setup> Setup::nested_list(std::string_view key) const {
    std::vector<Setup> setups;
    for (Value& table : value(key).items) {
        setups.push_back(nested(table, stream_.branch(key)));
    }
    return setups;
}

Setup Setup::child(const Child& parameter) const {
    Value* table = parameter.top_level ? root_->find(parameter.name) : &value(parameter.name);
    if (table == nullptr) {
        throw std::logic_error(fmt::format("only a top-level component can own the table [{}]", parameter.name));
    }
    return nested(*table, stream_);
}

Setup Setup::child(const Table& parameter) const {
    return nested(value(parameter.name), stream_);
}

std::vector<Setup> Setup::children(const Children& parameter) const {
    return nested_list(parameter.name);
}

std::vector<Setup> Setup::children(const Tables& parameter) const {
    return nested_list(parameter.name);
}

void Setup::suggest(const Child& parameter, std::string_view type) {
    if (!has(parameter)) {
        Value& table = value(parameter.name);
        table.type = Value::Type::table;
        table.put("type", Value::of_text(type)).move_to(table.origin);
        resolve_child(table, parameter, *blueprint_->registry);
    }
}

std::unique_ptr<Component> Setup::make_component(std::string_view kind) {
    const Entry& entry = blueprint_->registry->get(kind, value("type").text);
    const std::size_t signals_before = blueprint_->signals.size();
    std::unique_ptr<Component> component;
    const Entry* parent = std::exchange(blueprint_->building, &entry);
    try {
        component = entry.make(*this);
    } catch (...) {
        ComponentError::blame(entry);
    }
    blueprint_->building = parent;
    component->entry_ = &entry;
    component->stream_ = stream_;
    blueprint_->components.push_back(&entry);
    guard_new_signals(*component, signals_before);
    return component;
}

void Setup::set_robots_per_world(std::size_t robots) {
    blueprint_->robots = robots;
}

Rows Setup::state(std::size_t count) {
    const auto columns = static_cast<double>(Batch::padded(blueprint_->robots));
    const std::string what = fmt::format("{} more numbers for each of {} robots", count, blueprint_->robots);
    claim_batch_memory(static_cast<double>(count) * columns * sizeof(float), what, origin());
    const Rows rows{.first = blueprint_->rows, .count = count};
    blueprint_->rows += count;
    return rows;
}

std::size_t Setup::reserve_in_world(std::size_t size, std::size_t bytes_each) {
    constexpr std::size_t alignment = 16;
    claim_batch_memory(static_cast<double>(size) * static_cast<double>(bytes_each),
                       fmt::format("{} more values in each world", size), origin());
    return std::exchange(blueprint_->world_bytes,
                         blueprint_->world_bytes + (size * bytes_each + alignment - 1) / alignment * alignment);
}

Varying Setup::add_varying(const Value& number) {
    const auto varied = blueprint_->spans.find(&number);
    Range span{number.real, number.real};
    if (varied != blueprint_->spans.end()) {
        // Another team's robots keep the config's own value.
        span = {std::min(span.low, varied->second.low), std::max(span.high, varied->second.high)};
    }
    blueprint_->varying.push_back({&number, state(), static_cast<float>(number.real)});
    return {blueprint_->varying.back().row, span};
}

Varying Setup::varying(const Real& parameter) {
    return add_varying(value(parameter.name));
}

Varying Setup::varying(const Integer& parameter) {
    return add_varying(value(parameter.name));
}

Rows Setup::add_signal(const Signal& signal, std::size_t count, bool is_vector) {
    const NamedSignal added{
        .name = canonical(blueprint_->prefix + boost::replace_all_copy(std::string(signal.name), "NAME", name())),
        .rows = state(count),
        .is_vector = is_vector,
        .declared = signal};
    if (is_reserved_word(added.name) || heads_trace_column(added.name)) {
        throw InputError(fmt::format("a signal cannot be called '{}'", added.name), origin(), "choose another name");
    }
    for (const NamedSignal& other : blueprint_->signals) {
        if (clash(added, other)) {
            throw InputError(fmt::format("the signal '{}' clashes with the signal '{}' of another component",
                                         added.name, other.name),
                             origin(), "choose another name");
        }
    }
    blueprint_->signals.push_back(added);
    return added.rows;
}

Rows Setup::provide(const Signal& signal, std::size_t count) {
    return add_signal(signal, count, true);
}

Row Setup::provide(const Signal& signal) {
    return add_signal(signal, 1, false)[0];
}

Rows Setup::signals(std::string_view name) {
    NamedSignal* found = blueprint_->find_signal(canonical(name));
    if (found == nullptr) {
        throw InputError(
            fmt::format("'{}' reads the signal '{}', which nothing before it provides", this->name(), name), origin(),
            did_you_mean(name, blueprint_->signal_names()));
    }
    found->wanted = true;
    return found->rows;
}

bool Setup::has_signal(std::string_view name) const {
    return blueprint_->find_signal(canonical(name)) != nullptr;
}

Row Setup::signal(std::string_view name) {
    const Rows rows = signals(name);
    if (rows.count != 1) {
        throw InputError(fmt::format("the signal '{}' has {} numbers where one is needed", name, rows.count), origin(),
                         "setup.signals() gives all of them");
    }
    return rows[0];
}

Rows Setup::genes(std::string_view name, std::size_t count) {
    return genes(name, 1, count).cells;
}

Matrix Setup::genes(std::string_view name, std::size_t height, std::size_t width) {
    blueprint_->genes.push_back({.name = blueprint_->prefix + std::string(name),
                                 .rows = state(height * width),
                                 .line_length = width,
                                 .owner = stream_});
    return {.cells = blueprint_->genes.back().rows, .height = height, .width = width};
}

std::size_t Setup::steps() const {
    return require<EpisodeLength>().steps;
}

void Setup::guard(const Component& writer, Rows rows, std::string_view what) {
    if (!writer.entry().plugin.empty()) {
        blueprint_->add_guard(writer.entry(), rows, state(), what);
    }
}

void Setup::guard_new_signals(const Component& component, std::size_t first) {
    for (NamedSignal& signal : std::span(blueprint_->signals).subspan(first)) {
        if (signal.provider == nullptr) {
            signal.provider = &component.entry();
            guard(component, signal.rows, fmt::format("the signal '{}'", signal.name));
        }
    }
}

Row Setup::term(std::string_view name, double weight, std::string_view formula) {
    return add_figure(*this, blueprint_->terms, name, weight, formula);
}

Row Setup::measure(std::string_view name) {
    return add_figure(*this, blueprint_->measures, name, 0, {});
}

Rows Setup::precise_measure(std::string_view name) {
    const Row first = measure(name);
    blueprint_->measures.back().remainder = state();
    return {first.index, 2};
}

void Setup::end_when(Row condition) {
    blueprint_->endings.push_back(condition);
    blueprint_->guards.push_back(
        {"the condition that ends an episode is NaN or infinite", {condition.index, 1}, state()});
}

std::size_t Setup::next_scratch() {
    return blueprint_->scratch_slots++;
}

void Setup::offer(const std::type_info& type, void* capability) {
    blueprint_->capabilities.push_back({type, capability});
}

std::vector<void*> Setup::offered(const std::type_info& type) const {
    std::vector<void*> found;
    for (const Blueprint::Capability& capability : blueprint_->capabilities) {
        if (capability.type == type) {
            found.push_back(capability.object);
        }
    }
    return found;
}

void* Setup::required(const std::type_info& type, std::string_view description) const {
    const std::vector<void*> found = offered(type);
    if (found.empty()) {
        const Entry* asker = blueprint_->building;
        const std::string who = asker != nullptr ? asker->title() : fmt::format("'{}'", name());
        throw InputError(fmt::format("{} needs {}, which this experiment lacks", who, description), origin());
    }
    return found.back();
}

void Setup::claim_batch_memory(double bytes, std::string_view what, const Origin& origin) {
    claim_memory(bytes, what, origin);
    blueprint_->memory_claimed_by_batch += bytes;
}

void Setup::claim_memory(double bytes, std::string_view what, const Origin& origin) {
    blueprint_->memory_claimed += bytes;
    if (blueprint_->memory_claimed > blueprint_->memory_limit) {
        throw InputError(fmt::format("the experiment cannot fit in memory: it needs at least {}, and there is {}",
                                     gigabytes(blueprint_->memory_claimed), gigabytes(blueprint_->memory_limit)),
                         origin, fmt::format("{} for {}", gigabytes(bytes), what));
    }
}

}  // namespace brood
