#include "run/plots.hpp"

#include "run/config.hpp"
#include "world/blueprint.hpp"

#include <brood/names.hpp>

#include <fmt/core.h>

namespace brood {
namespace {

std::string column_for(const std::string& name, const Blueprint& blueprint, const Origin& origin) {
    std::vector<std::string> known;
    for (const auto& [prefix, figures] :
         {std::pair{"term_", &blueprint.terms}, std::pair{"measure_", &blueprint.measures}}) {
        for (const Figure& figure : *figures) {
            if (same_name(known.emplace_back(figure.name), name)) {
                return prefix + figure.name;
            }
        }
    }
    throw InputError(fmt::format("there is no term or measure '{}'", name), origin, did_you_mean(name, known));
}

}  // namespace

Plot::Plot(Setup& table) : title(table.name()), labels(table[keys::plot_y]) {
    labels.insert(labels.begin(), table[keys::plot_x]);
    for (std::size_t index = 0; index < labels.size(); ++index) {
        const Origin origin = index == 0 ? table.origin(keys::plot_x) : table.origin(keys::plot_y, index - 1);
        if (table[keys::plot_over] == "generations") {
            columns.push_back(column_for(labels[index], table.blueprint(), origin));
        } else if (expressions.emplace_back(table, labels[index], origin).results().size() != 1) {
            throw InputError("this must give one number", origin);
        }
    }
}

void Plot::extend(Series& chart, std::span<const double> values) const {
    for (std::size_t index = 1; index < values.size(); ++index) {
        if (chart.lines.size() < index) {
            chart.title = title;
            chart.x_label = labels[0];
            chart.y_label = labels.size() == 2 ? labels[1] : "";
            chart.lines.push_back({.name = labels[index], .x = {}, .y = {}, .dots = true});
        }
        chart.lines[index - 1].x.push_back(values[0]);
        chart.lines[index - 1].y.push_back(values[index]);
    }
}

}  // namespace brood
