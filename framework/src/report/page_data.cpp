#include "report/page_data.hpp"

#include "report/palette.hpp"

#include <brood/version.hpp>

#include <boost/algorithm/string/replace.hpp>
#include <boost/beast/core/detail/base64.hpp>

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>

namespace brood {
namespace {

using Json = nlohmann::json;

constexpr std::uint16_t not_finite = std::numeric_limits<std::uint16_t>::max();

Json to_json(const Quantity& quantity) {
    const std::optional<std::size_t> channel = channel_of(quantity);
    if (!channel) {
        return quantity.offset;
    }
    Json list = Json::array({*channel, quantity.scale, quantity.offset});
    if (!quantity.row) {
        list.push_back(quantity.element);
    }
    return list;
}

Json to_json(const Mark& mark) {
    constexpr std::array shapes{"circle", "line", "polygon", "label", "link", "grid"};
    constexpr std::array anchors{"world", "each_robot", "on_robot"};
    // The cells of an array are alike, so one quantity stands for them all, with a cell in place of a robot.
    const Quantity last = mark.numbers.empty() ? Quantity(0) : mark.numbers.back();
    const std::size_t cells = mark.shape == Mark::Shape::grid ? last.array.size : 0;
    Json numbers = Json::array();
    for (const Quantity& number : std::span(mark.numbers).first(mark.numbers.size() - cells)) {
        numbers.push_back(to_json(number));
    }
    if (cells > 0) {
        numbers.push_back(to_json(last));
        numbers.back().erase(3);
    }
    return {{"shape", shapes.at(static_cast<std::size_t>(mark.shape))},
            {"numbers", numbers},
            {"cells", cells},
            {"colour", static_cast<int>(mark.style.colour)},
            {"filled", mark.style.filled},
            {"opacity", to_json(mark.style.opacity)},
            {"anchor", anchors.at(static_cast<std::size_t>(mark.style.anchor))},
            {"layer", mark.style.layer},
            {"text", mark.text}};
}

Json to_json(const Series& series) {
    Json lines = Json::array();
    for (const Series::Line& line : series.lines) {
        lines.push_back({{"name", line.name},
                         {"x", line.x},
                         {"y", line.y},
                         {"low", line.low},
                         {"high", line.high},
                         {"dots", line.dots}});
    }
    return {{"kind", "series"},
            {"title", series.title},
            {"xLabel", series.x_label},
            {"yLabel", series.y_label},
            {"lines", lines}};
}

Json to_json(const HeatMap& map) {
    Json json{{"kind", "heat"},   {"title", map.title},     {"valueLabel", map.value_label},
              {"rows", map.rows}, {"columns", map.columns}, {"values", map.values}};
    if (!map.axis.empty()) {
        json["span"] = {{"label", map.axis}, {"end", map.axis_end}};
    }
    return json;
}

/// Points are whole numbers of a small unit, x and y in turn, which is far shorter than pairs of reals.
Json to_json(const Paths& paths) {
    const double unit = std::pow(10, std::floor(std::log10(length(paths.view.size()))) - 3);
    const auto in_units = [&](const std::vector<Point>& points) {
        std::vector<long> numbers;
        for (const Point point : points) {
            numbers.insert(numbers.end(), {std::lround(point.x / unit), std::lround(point.y / unit)});
        }
        return numbers;
    };
    Json lines = Json::array();
    std::ranges::transform(paths.paths, std::back_inserter(lines), in_units);
    return {{"kind", "paths"},
            {"title", paths.title},
            {"view", {paths.view.low.x, paths.view.low.y, paths.view.high.x, paths.view.high.y}},
            {"unit", unit},
            {"paths", lines},
            {"marksLabel", paths.marks_label},
            {"marks", in_units(paths.marks)}};
}

Json to_json(const Graph& graph) {
    Json json{{"kind", "graph"}, {"title", graph.title}, {"nodes", Json::array()}, {"edges", Json::array()}};
    for (const Graph::Node& node : graph.nodes) {
        json["nodes"].push_back({{"label", node.label}, {"layer", node.layer}});
    }
    for (const Graph::Edge& edge : graph.edges) {
        if (edge.from < graph.nodes.size() && edge.to < graph.nodes.size()) {
            json["edges"].push_back({{"from", edge.from}, {"to", edge.to}, {"weight", edge.weight}});
        }
    }
    return json;
}

Json to_json(const Blocks& chart) {
    Json blocks = Json::array();
    for (const auto& [place, z, colour] : chart.blocks) {
        blocks.push_back(
            {std::round(place.x * 100) / 100, std::round(place.y * 100) / 100, z, static_cast<int>(colour)});
    }
    return {{"kind", "blocks"}, {"title", chart.title}, {"hexagonal", chart.hexagonal}, {"blocks", blocks}};
}

Json to_json(const Listing& listing) {
    return {{"kind", "listing"}, {"title", listing.title}, {"text", listing.text}};
}

Json to_json(const std::vector<Chart>& charts) {
    Json list = Json::array();
    for (const Chart& chart : charts) {
        if (const auto* listing = std::get_if<Listing>(&chart); listing == nullptr || listing->format == "text") {
            list.push_back(std::visit([](const auto& one) { return to_json(one); }, chart));
        }
    }
    return list;
}

Json named_rows(const std::vector<std::string>& names, const std::vector<Row>& rows) {
    Json list = Json::array();
    for (std::size_t index = 0; index < rows.size(); ++index) {
        list.push_back({{"name", names[index]}, {"value", to_json(rows[index])}});
    }
    return list;
}

Range finite_range(std::span<const float> values) {
    float low = std::numeric_limits<float>::max();
    float high = -low;
    for (const float value : values) {
        const bool counts = std::isfinite(value);
        low = counts && value < low ? value : low;
        high = counts && value > high ? value : high;
    }
    return low <= high ? Range{low, high} : Range{0, 0};
}

template <class Number>
void append(std::string& blob, std::span<const Number> numbers) {
    blob.append(reinterpret_cast<const char*>(numbers.data()), numbers.size_bytes());
    // A typed array must start at a multiple of its element's size.
    blob.resize((blob.size() + 3) / 4 * 4);
}

}  // namespace

PageData::PageData(const std::string& title, const std::string& status)
    : json_{{"title", title},     {"status", status}, {"version", version},
            {"palette", palette}, {"command", ""},    {"config", ""}} {
    for (const char* list : {"tiles", "curves", "comparisons", "notes", "stages", "clips"}) {
        json_[list] = Json::array();
    }
}

void PageData::add_tile(const std::string& label, const std::string& value) {
    json_["tiles"].push_back({{"label", label}, {"value", value}});
}

void PageData::add_curves(const std::vector<Chart>& charts) {
    json_["curves"] = to_json(charts);
}

void PageData::add_comparison(const Comparison& comparison) {
    Json groups = Json::array();
    for (const GroupSummary& group : comparison.groups) {
        groups.push_back({{"name", group.title}, {"values", group.sample}});
    }
    Json tables = Json::array();
    for (const Sheet& sheet : sheets_of(comparison)) {
        tables.push_back({{"rows", sheet.rows}, {"textColumns", sheet.text_columns}});
    }
    const Json boxes{{"kind", "boxes"},
                     {"title", "Champions by " + comparison.figure},
                     {"valueLabel", comparison.figure},
                     {"groups", groups}};
    json_["comparisons"].push_back(
        {{"figure", comparison.figure}, {"boxes", boxes}, {"tables", tables}, {"notes", notes_of(comparison)}});
}

void PageData::add_note(const std::string& note) {
    json_["notes"].push_back(note);
}

void PageData::set_recipe(const std::string& command, const std::string& config) {
    json_["command"] = command;
    json_["config"] = config;
}

void PageData::add_stage(const Drawing& drawing, const Wiring& wiring) {
    Json stage{{"view", nullptr},
               {"unit", drawing.unit},
               {"dt", drawing.seconds_per_step},
               {"robots", nullptr},
               {"marks", Json::array()},
               {"inputs", named_rows(wiring.input_names, wiring.sources)},
               {"outputs", named_rows(wiring.output_names, wiring.actions)}};
    if (const std::optional<Box>& view = drawing.view) {
        stage["view"] = {view->low.x, view->low.y, view->high.x, view->high.y};
    }
    if (const std::optional<Drawing::Robots>& robots = drawing.robots) {
        stage["robots"] = {{"x", to_json(robots->x)},
                           {"y", to_json(robots->y)},
                           {"heading", to_json(robots->heading)},
                           {"radius", to_json(robots->radius)}};
    }
    for (const Mark& mark : drawing.marks) {
        stage["marks"].push_back(to_json(mark));
    }
    json_["stages"].push_back(std::move(stage));
}

void PageData::add_clip(const std::string& label, const Clip& clip) {
    Json channels = Json::object();
    for (const auto& [row, channel] : clip.channels) {
        channels[std::to_string(row)] = pack(channel, clip.frames);
    }
    json_["clips"].push_back({{"label", label},
                              {"stage", json_["stages"].size() - 1},
                              {"robots", clip.robots},
                              {"frames", clip.frames},
                              {"stride", clip.stride},
                              {"steps", clip.steps},
                              {"cutShort", clip.cut_short},
                              {"channels", channels},
                              {"charts", to_json(clip.charts)}});
}

/// Positions stay floats. Other rows become 16 bits between their extremes, and one that never changes keeps one frame.
Json PageData::pack(const Channel& channel, std::size_t frames) {
    std::span<const float> values = channel.values;
    if (std::ranges::equal(values.subspan(channel.robots), values.first(values.size() - channel.robots))) {
        values = values.first(channel.robots);
        frames = 1;
    }
    const bool exact = channel.exact || frames == 1;
    Json json{{"start", blob_.size()}, {"frames", frames}, {"robots", channel.robots},
              {"exact", exact},        {"low", 0},         {"step", 1}};
    if (exact) {
        append(blob_, values);
        return json;
    }
    const Range range = finite_range(values);
    const double step = (range.high - range.low) / (not_finite - 1);
    const double per_step = step > 0 ? 1 / step : 0;
    std::vector<std::uint16_t> codes(values.size());
    std::ranges::transform(values, codes.begin(), [&](float value) {
        const double rounded_up = (value - range.low) * per_step + 0.5;
        return std::isfinite(value) ? static_cast<std::uint16_t>(rounded_up) : not_finite;
    });
    append<std::uint16_t>(blob_, codes);
    json["low"] = range.low;
    json["step"] = step;
    return json;
}

std::string PageData::text() const {
    namespace base64 = boost::beast::detail::base64;
    // In JSON a < can only be inside a string, where its escape means the same and cannot end the element.
    std::string text =
        boost::replace_all_copy(json_.dump(-1, ' ', false, Json::error_handler_t::replace), "<", "\\u003c");
    // The blob goes in by hand, since checking megabytes of it for escapes would take longer than all the rest.
    text.back() = ',';
    text += R"("blob":")";
    const std::size_t start = text.size();
    text.reserve(start + base64::encoded_size(blob_.size()) + 2);
    text.resize(start + base64::encoded_size(blob_.size()));
    base64::encode(text.data() + start, blob_.data(), blob_.size());
    return text += "\"}";
}

}  // namespace brood
