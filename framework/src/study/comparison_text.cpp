#include "run/csv.hpp"
#include "study/comparison.hpp"
#include "system/text.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <map>

namespace brood {
namespace {

using Words = std::vector<std::string>;

constexpr std::string_view legend =
    "p is from the two-sided Mann-Whitney test. A is the chance that a run of the first setting scores higher than one "
    "of the second (Vargha and Delaney).";

std::string span_of(Interval interval) {
    return fmt::format("{:.4g} to {:.4g}", interval.low, interval.high);
}

Sheet group_sheet(const Comparison& comparison) {
    const bool has_goal = std::ranges::any_of(comparison.groups,
                                              [](const GroupSummary& group) { return group.success_rate.has_value(); });
    Sheet sheet{{{"setting", "runs", "median " + comparison.figure, "quartiles", "95% interval", "solved",
                  "evaluations to solve"}},
                1};
    for (const GroupSummary& group : comparison.groups) {
        sheet.rows.push_back(
            {group.title, std::to_string(group.sample.size()), fmt::format("{:.4g}", group.median),
             span_of(group.quartiles), span_of(group.confidence),
             group.success_rate ? fmt::format("{:.0f}%", 100 * *group.success_rate) : "-",
             group.evaluations_to_success ? fmt::format("{:.0f}", *group.evaluations_to_success) : "-"});
    }
    for (Words& row : sheet.rows) {
        row.resize(has_goal ? row.size() : row.size() - 2);
    }
    return sheet;
}

Sheet pair_sheet(const Comparison& comparison) {
    Sheet sheet{{{"first", "second", "U", "p", "p (Holm)", "A"}}, 2};
    for (const PairTest& pair : comparison.pairs) {
        sheet.rows.push_back({comparison.groups[pair.first].title, comparison.groups[pair.second].title,
                              fmt::format("{}", pair.test.u), fmt::format("{:.3g}", pair.test.p),
                              fmt::format("{:.3g}", pair.corrected_p), fmt::format("{:.2f}", pair.test.effect)});
    }
    return sheet;
}

std::string escaped(std::string_view text, const std::map<char, std::string>& replacements) {
    std::string result;
    for (const char letter : text) {
        const auto found = replacements.find(letter);
        const bool is_control = static_cast<unsigned char>(letter) < ' ';
        result += found != replacements.end() ? found->second : std::string(1, is_control ? ' ' : letter);
    }
    return result;
}

std::map<char, std::string> with_backslash(std::string_view letters) {
    std::map<char, std::string> replacements;
    for (const char letter : letters) {
        replacements[letter] = {'\\', letter};
    }
    return replacements;
}

std::string for_terminal(std::string_view text) {
    return escaped(text, {});
}

std::string for_markdown(std::string_view text) {
    std::map<char, std::string> replacements = with_backslash("\\`*_[]|~$");
    replacements.insert({{'<', "&lt;"}, {'&', "&amp;"}});
    return escaped(text, replacements);
}

std::string for_latex(std::string_view text) {
    std::map<char, std::string> replacements = with_backslash("&%$#_{}");
    replacements.insert({{'\\', "\\textbackslash{}"},
                         {'~', "\\textasciitilde{}"},
                         {'^', "\\textasciicircum{}"},
                         {'<', "\\textless{}"},
                         {'>', "\\textgreater{}"},
                         {'|', "\\textbar{}"},
                         {'[', "{[}"},
                         {'*', "{*}"}});
    return escaped(text, replacements);
}

std::string text_table(const Sheet& sheet) {
    return aligned(sheet.rows, "");
}

std::string markdown_table(const Sheet& sheet) {
    std::string text;
    for (const Words& row : sheet.rows) {
        const bool is_header = text.empty();
        text += fmt::format("| {} |\n", fmt::join(row, " | "));
        for (std::size_t column = 0; is_header && column < row.size(); ++column) {
            text += column < sheet.text_columns ? "|---" : "|--:";
        }
        text += is_header ? "|\n" : "";
    }
    return text;
}

std::string latex_table(const Sheet& sheet) {
    const std::string columns =
        std::string(sheet.text_columns, 'l') + std::string(sheet.rows[0].size() - sheet.text_columns, 'r');
    std::string text = fmt::format("\\begin{{tabular}}{{{}}}\n\\hline\n", columns);
    for (const Words& row : sheet.rows) {
        text += fmt::format("{} \\\\\n{}", fmt::join(row, " & "), &row == &sheet.rows.front() ? "\\hline\n" : "");
    }
    return text + "\\hline\n\\end{tabular}\n";
}

std::string for_people(const Comparison& comparison, std::string (*escape)(std::string_view),
                       std::string (*table)(const Sheet&), const char* before_note = "") {
    Words paragraphs;
    for (Sheet& sheet : sheets_of(comparison)) {
        for (Words& row : sheet.rows) {
            std::ranges::transform(row, row.begin(), escape);
        }
        paragraphs.push_back(table(sheet));
    }
    for (const std::string& note : notes_of(comparison)) {
        paragraphs.push_back(before_note + escape(note) + "\n");
    }
    return fmt::format("{}", fmt::join(paragraphs, "\n"));
}

/// One table, in which a pair's row has a second setting under `versus`.
std::string as_csv(const Comparison& comparison) {
    const Words header{"figure",
                       "setting",
                       "versus",
                       "runs",
                       "median",
                       "q1",
                       "q3",
                       "ci_low",
                       "ci_high",
                       "success_rate",
                       "evaluations_to_success",
                       "u",
                       "p",
                       "p_holm",
                       "a12"};
    std::string text = csv_line(header);
    for (const GroupSummary& group : comparison.groups) {
        Words row{comparison.figure,
                  group.title,
                  "",
                  std::to_string(group.sample.size()),
                  csv_number(group.median),
                  csv_number(group.quartiles.low),
                  csv_number(group.quartiles.high),
                  csv_number(group.confidence.low),
                  csv_number(group.confidence.high),
                  csv_number(group.success_rate),
                  csv_number(group.evaluations_to_success)};
        row.resize(header.size());
        text += csv_line(row);
    }
    for (const PairTest& pair : comparison.pairs) {
        const Words figures{csv_number(pair.test.u), csv_number(pair.test.p), csv_number(pair.corrected_p),
                            csv_number(pair.test.effect)};
        Words row{comparison.figure, comparison.groups[pair.first].title, comparison.groups[pair.second].title};
        row.resize(header.size() - figures.size());
        row.insert(row.end(), figures.begin(), figures.end());
        text += csv_line(row);
    }
    return text;
}

}  // namespace

std::vector<Sheet> sheets_of(const Comparison& comparison) {
    std::vector<Sheet> sheets{group_sheet(comparison)};
    if (!comparison.pairs.empty()) {
        sheets.push_back(pair_sheet(comparison));
    }
    return sheets;
}

std::vector<std::string> notes_of(const Comparison& comparison) {
    Words notes = comparison.notes;
    if (!comparison.pairs.empty()) {
        notes.emplace(notes.begin(), legend);
    }
    return notes;
}

std::string render(const Comparison& comparison, std::string_view format) {
    if (format == "csv") {
        return as_csv(comparison);
    }
    if (format == "markdown") {
        return for_people(comparison, for_markdown, markdown_table);
    }
    if (format == "latex") {
        return for_people(comparison, for_latex, latex_table, "% ");
    }
    return for_people(comparison, for_terminal, text_table);
}

}  // namespace brood
