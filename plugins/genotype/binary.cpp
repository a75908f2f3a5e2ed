#include <brood/levels.hpp>

namespace brood {
namespace {

/// Each parameter is a binary number, highest bit first. In Gray code, neighbouring values differ in one bit.
class Binary final : public Genotype {
public:
    static constexpr Integer bits{.name = "bits", .fallback = 8, .range = {1, 24}, .help = "For each parameter."};
    static constexpr Flag gray{.name = "gray", .fallback = true, .help = "Gray code, in place of plain binary."};

    explicit Binary(Setup& setup)
        : space_(&setup.require<ParameterSpace>()),
          bits_(setup.count(bits)),
          gray_(setup[gray]),
          genes_{.size = space_->size * bits_, .levels = 2},
          levels_(parameter_range(setup, Levels::range), std::size_t{1} << bits_) {
        setup.offer(genes_);
    }

    [[nodiscard]] Range span() const override { return levels_.ends(); }
    [[nodiscard]] std::size_t length() const override { return genes_.size; }
    [[nodiscard]] std::string_view usual_mutation() const override { return "redraw"; }
    [[nodiscard]] Genome draw(Random& random) const override { return draw_discrete(*this, genes_, *space_, random); }

    void decode(const Genome& genome, std::span<float> parameters) const override {
        auto gene = genome.genes.begin();
        for (float& parameter : parameters) {
            std::size_t level = 0;
            for (std::size_t bit = 0; bit < bits_; ++bit) {
                // A Gray bit says whether this bit differs from the one before.
                const std::size_t before = gray_ ? level % 2 : 0;
                level = 2 * level + (before ^ (*gene++ != 0 ? 1U : 0U));
            }
            parameter = levels_.value(static_cast<double>(level));
        }
    }

    [[nodiscard]] std::optional<Genome> encode(std::span<const double> parameters) const override {
        Genome genome;
        for (const double parameter : parameters) {
            const std::size_t level = levels_.nearest(parameter);
            const std::size_t code = gray_ ? level ^ (level / 2) : level;
            for (std::size_t bit = bits_; bit-- > 0;) {
                genome.genes.push_back(static_cast<double>(code >> bit & 1U));
            }
        }
        return genome;
    }

private:
    const ParameterSpace* space_;
    std::size_t bits_;
    bool gray_;
    DiscreteGenes genes_;
    Levels levels_;
};

}  // namespace

BROOD_REGISTER(Binary, "binary", "A few bits for each parameter, in plain or Gray code.", Levels::range, Binary::bits,
               Binary::gray);

}  // namespace brood
