#include "gep_genome.hpp"

namespace brood {

Chromosome::Chromosome(Setup& setup, std::vector<Opcode> functions, std::size_t genes)
    : functions_(std::move(functions)),
      inputs_(setup.inputs().count),
      terminals_(inputs_ * 3 / 2 + 1),
      genes_(genes),
      head_(setup.count(head)),
      point_mutations_(setup[point_mutations]),
      transposition_(setup[transposition]) {
    const auto arity = [](Opcode opcode) { return spelling_of(opcode).arity; };
    places_ = head_ * arity(std::ranges::max(functions_, {}, arity)) + 1;
    setup.claim_memory(static_cast<double>(2 * genes_ * places_ * sizeof(Slot)), "a chromosome", setup.origin());
    const Slot constant = Processor::read_constants(setup);
    std::vector<Slot> all;
    for (std::size_t place = 0; place < genes_ * places_; ++place) {
        all.insert(all.end(), {Slot::choice(terminals_ + (place % places_ < head_ ? functions_.size() : 0)), constant});
    }
    declare(setup, std::move(all));
}

std::vector<Chromosome::Node> Chromosome::tree_of(const Genome& genome, std::size_t gene) const {
    std::vector<Node> nodes(1);
    for (std::size_t index = 0; index < nodes.size(); ++index) {
        const std::size_t start = 2 * (gene * places_ + index);
        const auto symbol = static_cast<std::size_t>(genome.genes[start]);
        nodes[index] = {.constant = start + 1, .first_child = nodes.size()};
        if (symbol < inputs_) {
            nodes[index].input = symbol;
        } else if (symbol >= terminals_) {
            const Opcode function = functions_[symbol - terminals_];
            nodes[index].function = function;
            nodes.resize(nodes.size() + spelling_of(function).arity);
        }
    }
    return nodes;
}

std::span<double> Chromosome::gene_in(Genome& genome, std::size_t gene) const {
    return std::span(genome.genes).subspan(2 * gene * places_, 2 * places_);
}

/// In a head, half are functions, however many inputs there are.
double Chromosome::draw_symbol(std::size_t place, Random& random) const {
    const bool is_function = place % places_ < head_ && random.chance(0.5);
    return static_cast<double>(is_function ? terminals_ + random.below(functions_.size()) : random.below(terminals_));
}

Genome Chromosome::draw(Random& random) const {
    Genome genome = SlotStructure::draw(random);
    for (std::size_t place = 0; place < genes_ * places_; ++place) {
        genome.genes[2 * place] = draw_symbol(place, random);
    }
    return genome;
}

/// Up to three places are copied in, and as many fall off the end of the head.
void Chromosome::insert_in_head(std::span<double> gene, std::size_t place, std::span<const double> from,
                                Random& random) const {
    const std::size_t count = std::min({1 + random.below(3), from.size() / 2, head_ - place});
    const std::span<const double> source = from.first(2 * count);
    const std::vector<double> sequence(source.begin(), source.end());
    const std::span<double> rest = gene.first(2 * head_).subspan(2 * place);
    std::shift_right(rest.begin(), rest.end(), std::ssize(sequence));
    std::ranges::copy(sequence, rest.begin());
}

void Chromosome::transpose(Genome& genome, Random& random) const {
    const std::span<double> gene = gene_in(genome, random.below(genes_));
    if (random.chance(transposition_)) {
        std::size_t low = random.below(head_);
        for (std::size_t high = low + random.below(head_ - low); low < high; ++low, --high) {
            std::ranges::swap_ranges(gene.subspan(2 * low, 2), gene.subspan(2 * high, 2));
        }
    }
    if (head_ > 1 && random.chance(transposition_)) {
        const std::size_t source = 2 * random.below(genes_ * places_);
        insert_in_head(gene, 1 + random.below(head_ - 1), std::span(genome.genes).subspan(source), random);
    }
    if (random.chance(transposition_)) {
        std::size_t root = random.below(head_);
        while (root < head_ && gene[2 * root] < static_cast<double>(terminals_)) {
            ++root;
        }
        if (root < head_) {
            insert_in_head(gene, 0, gene.subspan(2 * root), random);
        }
    }
    // Genes have different jobs here, so one is copied where Ferreira's moves to the front.
    if (random.chance(transposition_)) {
        if (const std::span<double> other = gene_in(genome, random.below(genes_)); other.data() != gene.data()) {
            std::ranges::copy(gene, other.begin());
        }
    }
}

void Chromosome::mutate(Genome& genome, Random& random) const {
    const double rate = point_mutations_ / static_cast<double>(genes_ * places_);
    for (std::size_t place = 0; place < genes_ * places_; ++place) {
        if (random.chance(rate)) {
            genome.genes[2 * place] = draw_symbol(place, random);
        }
        if (random.chance(rate)) {
            vary(genome, 2 * place + 1, random);
        }
    }
    transpose(genome, random);
}

/// Recombination of whole genes, at one point, or at two.
Genome Chromosome::cross(const Genome& first, const Genome& second, Random& random) const {
    const std::size_t kind = random.below(3);
    if (kind == 0) {
        return mix_stretches(first, second, 0, 2 * places_, random);
    }
    const std::size_t all = genes_ * places_;
    const std::size_t from = random.below(all);
    Genome child = first;
    std::copy_n(&second.genes[2 * from], 2 * (kind == 1 ? all - from : 1 + random.below(all - from)),
                &child.genes[2 * from]);
    return child;
}

}  // namespace brood
