#include <brood/slots.hpp>

#include <cmath>

namespace brood {
namespace {

/// Evolved numbers end up in text that people read.
double shortened(double value, const Slot& slot) {
    const double scale = std::pow(10, 3 - std::floor(std::log10(std::max(slot.high - slot.low, 1e-9))));
    return std::clamp(std::round(value * scale) / scale, slot.low, slot.high);
}

}  // namespace

bool Slot::holds(double value) const {
    return value >= low && value <= high && (!whole || value == std::floor(value));
}

double Slot::at(double share) const {
    const double value = whole ? std::floor(low + share * (high - low + 1)) : low + share * (high - low);
    return value > low ? std::min(value, high) : low;
}

double Slot::share_of(double value) const {
    if (whole) {
        return (value - low + 0.5) / (high - low + 1);
    }
    return high > low ? (value - low) / (high - low) : 0;
}

double Slot::draw(Random& random) const {
    return whole ? at(random.uniform()) : shortened(at(random.uniform()), *this);
}

double Slot::varied(double value, Random& random) const {
    constexpr double step = 0.1;
    if (!whole) {
        return shortened(value + step * (high - low) * random.normal(), *this);
    }
    const double other = low + static_cast<double>(random.below(static_cast<std::size_t>(high - low)));
    return std::min(other < value ? other : other + 1, high);
}

void SlotStructure::declare(Setup& setup, std::vector<Slot> slots) {
    slots_ = std::move(slots);
    genes_ = setup.genes("slots", slots_.size());
    setup.offer<Structure>(*this);
    setup.offer<SlotStructure>(*this);
}

Genome SlotStructure::genome_of(Column robot) const {
    Genome genome{std::vector<double>(genes_.count)};
    for (std::size_t gene = 0; gene < genes_.count; ++gene) {
        genome.genes[gene] = robot[genes_[gene]];
    }
    return genome;
}

bool SlotStructure::is_legal(const Genome& genome) const {
    return std::ranges::equal(slots_, genome.genes, &Slot::holds);
}

void SlotStructure::decode(const Genome& genome, std::span<float> parameters) const {
    std::ranges::transform(genome.genes, parameters.begin(), [](double gene) { return static_cast<float>(gene); });
}

Genome SlotStructure::draw(Random& random) const {
    Genome genome;
    for (const Slot& slot : slots_) {
        genome.genes.push_back(slot.draw(random));
    }
    return genome;
}

/// A choice that differs counts as 1, and a real by its share of the range.
double SlotStructure::distance(const Genome& first, const Genome& second) const {
    double sum = 0;
    for (std::size_t gene = 0; gene < slots_.size(); ++gene) {
        if (const double gap = std::abs(first.genes[gene] - second.genes[gene]); gap > 0) {
            sum += slots_[gene].whole ? 1 : gap / (slots_[gene].high - slots_[gene].low);
        }
    }
    return sum;
}

void SlotStructure::vary(Genome& genome, std::size_t gene, Random& random) const {
    genome.genes[gene] = slots_[gene].varied(genome.genes[gene], random);
}

Genome SlotStructure::mix_stretches(Genome first, const Genome& second, std::size_t start, std::size_t size,
                                    Random& random) {
    for (; start < first.genes.size(); start += size) {
        if (random.chance(0.5)) {
            std::copy_n(&second.genes[start], size, &first.genes[start]);
        }
    }
    return first;
}

}  // namespace brood
