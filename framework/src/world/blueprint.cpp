#include "world/blueprint.hpp"

#include <fmt/core.h>
#include <brood/behaviour.hpp>
#include <brood/controller.hpp>

#include <algorithm>

namespace brood {

bool NamedSignal::is_the_controllers() const {
    const std::string_view kind = provider == nullptr ? "" : provider->kind->name;
    return declared.role == Signal::Role::action || kind == Controller::kind.name || kind == Behaviour::kind.name;
}

std::string NamedSignal::row_name(std::size_t offset) const {
    return is_vector ? name + "_" + std::to_string(offset) : name;
}

NamedSignal* Blueprint::find_signal(std::string_view name) {
    auto found = std::ranges::find(signals, prefix + std::string(name), &NamedSignal::name);
    found = found == signals.end() ? std::ranges::find(signals, name, &NamedSignal::name) : found;
    return found == signals.end() ? nullptr : &*found;
}

std::vector<std::string> Blueprint::signal_names() const {
    std::vector<std::string> names;
    std::ranges::transform(signals, std::back_inserter(names), &NamedSignal::name);
    return names;
}

void Blueprint::add_guard(const Entry& writer, Rows written, Row alarm, std::string_view what) {
    guards.push_back({fmt::format("{} wrote NaN or infinity to {}", writer.title(), what), written, alarm});
}

void Blueprint::forget_capabilities(std::size_t first) {
    capabilities.erase(capabilities.begin() + static_cast<std::ptrdiff_t>(first), capabilities.end());
}

void FrozenPart::install(const std::vector<double>& weights, const Origin& origin) {
    values.assign(rows.size(), 0);
    if (structure != nullptr) {
        Random random{Seed()};  // NOLINT(misc-const-correctness): draw changes it.
        const Genome genome = weights.empty() ? structure->draw(random) : Genome{weights};
        if (!structure->is_legal(genome)) {
            throw InputError(fmt::format("these weights are not a genome of the part '{}'", name), origin);
        }
        structure->decode(genome, values);
    } else if (weights.empty() || weights.size() == rows.size()) {
        std::ranges::transform(weights, values.begin(), [](double weight) { return static_cast<float>(weight); });
    } else {
        throw InputError(
            fmt::format("there are {} weights for the {} genes of the part '{}'", weights.size(), rows.size(), name),
            origin);
    }
}

std::size_t Blueprint::gene_count() const {
    std::size_t count = 0;
    for (const GeneBlock& block : genes) {
        count += block.rows.count;
    }
    return count;
}

bool looks_like_row_of(std::string_view name, const std::string& vector) {
    return name.size() > vector.size() + 1 && name.starts_with(vector + "_") &&
           name.find_first_not_of("0123456789", vector.size() + 1) == std::string_view::npos;
}

}  // namespace brood
