#include <brood/data_table.hpp>

#include <fmt/core.h>
#include <boost/algorithm/string/replace.hpp>

#include <algorithm>
#include <charconv>
#include <cmath>

namespace brood {

TextFile::TextFile(Setup& setup, const Text& parameter)
    : TextFile(setup[parameter], setup.input_file(parameter, most_bytes)) {}

TextFile::TextFile(std::string name, std::string text) : name_(std::move(name)), text_(std::move(text)) {
    constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";
    if (text_.find('\0') != std::string::npos) {
        refuse(0, "it is not plain text", "save it as CSV or text in UTF-8, not as UTF-16 or a workbook");
    }
    text_.erase(0, text_.starts_with(byte_order_mark) ? byte_order_mark.size() : 0);
    boost::replace_all(text_, "\r\n", "\n");
    std::ranges::replace(text_, '\r', '\n');
}

std::vector<std::string_view> TextFile::lines() const {
    std::vector<std::string_view> all;
    for (std::string_view rest = text_; !rest.empty();
         rest.remove_prefix(std::min(all.back().size() + 1, rest.size()))) {
        all.push_back(rest.substr(0, rest.find('\n')));
    }
    return all;
}

void TextFile::refuse(std::size_t line, std::string_view cause, std::string_view hint) const {
    throw InputError(fmt::format("{}{}: {:.300}", name_, line > 0 ? fmt::format(", line {}", line) : "", cause), {},
                     hint);
}

std::vector<std::string_view> words_of(std::string_view line, std::string_view separators) {
    std::vector<std::string_view> words;
    for (std::size_t start = line.find_first_not_of(separators); start != std::string_view::npos;
         start = line.find_first_not_of(separators, start + words.back().size())) {
        words.push_back(line.substr(start, line.find_first_of(separators, start) - start));
    }
    return words;
}

std::optional<double> number_in(std::string_view word) {
    word.remove_prefix(word.starts_with('+') ? 1 : 0);
    double number = 0;
    const auto [end, fault] = std::from_chars(word.begin(), word.end(), number);
    return fault == std::errc{} && end == word.end() && std::isfinite(number) ? std::optional(number) : std::nullopt;
}

}  // namespace brood
