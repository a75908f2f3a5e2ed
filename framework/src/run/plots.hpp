#pragma once

#include <brood/drawing.hpp>
#include <brood/expression.hpp>
#include <span>

#include <string>
#include <vector>

namespace brood {

/// A chart that the config asks for. Each list has x, and then each y.
struct Plot {
    explicit Plot(Setup& table);

    /// Adds a point for each y to a chart, which may be empty.
    void extend(Series& chart, std::span<const double> values) const;

    std::string title;
    std::vector<std::string> labels;
    std::vector<Expression> expressions;  ///< Over the steps of a replay;
    std::vector<std::string> columns;     ///< or else of progress.csv.
};

}  // namespace brood
