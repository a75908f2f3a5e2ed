#include "cli/assessment_rows.hpp"

#include <fmt/core.h>

#include <cmath>

namespace brood {

TextTable assessment_rows(const Blueprint& blueprint, const Assessment& assessment) {
    const std::size_t trials = assessment.trials.size();
    const std::string spread = trials > 1
                                   ? fmt::format("mean of {} fresh trials, sd {:.2g}", trials, assessment.deviation())
                                   : "one fresh trial";
    TextTable rows{{"fitness", fmt::format("{:.6g} ({})", assessment.fitness, spread)}};
    auto figure = assessment.figures.begin();
    for (const Figure& term : blueprint.terms) {
        const double value = *figure++;
        if (blueprint.terms.size() > 1) {
            rows.push_back({"  " + term.name, fmt::format("{:.6g} x {}", value, term.weight)});
        }
    }
    for (const Figure& measure : blueprint.measures) {
        const double value = *figure++;
        rows.push_back(
            {measure.name, std::isnan(value) && trials > 1 ? "NaN in some trial" : fmt::format("{:.6g}", value)});
    }
    return rows;
}

}  // namespace brood
