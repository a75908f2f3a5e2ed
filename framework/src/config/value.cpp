#include "config/value.hpp"

#include <brood/names.hpp>

#include <algorithm>
#include <utility>

namespace brood {
namespace {

auto* find_in(auto& items, std::string_view key) {
    const auto found = std::ranges::find_if(items, [&](const Value& item) { return same_name(item.key, key); });
    return found == items.end() ? nullptr : &*found;
}

}  // namespace

Value Value::of_flag(bool flag) {
    return {.type = Type::flag, .flag = flag};
}

Value Value::of_integer(std::int64_t integer) {
    return {.type = Type::integer, .integer = integer, .real = static_cast<double>(integer)};
}

Value Value::of_real(double real) {
    return {.type = Type::real, .real = real};
}

Value Value::of_text(std::string_view text) {
    return {.type = Type::text, .text = std::string(text)};
}

Value Value::of_reals(const std::vector<double>& reals) {
    Value list{.type = Type::list};
    std::ranges::transform(reals, std::back_inserter(list.items), of_real);
    return list;
}

std::vector<double> Value::reals() const {
    std::vector<double> numbers;
    std::ranges::transform(items, std::back_inserter(numbers), &Value::real);
    return numbers;
}

const Value* Value::find(std::string_view wanted) const {
    return find_in(items, wanted);
}

Value* Value::find(std::string_view wanted) {
    return find_in(items, wanted);
}

Value& Value::put(std::string_view name, Value item) {
    item.key = name;
    if (Value* old = find(name)) {
        return *old = std::move(item);
    }
    return items.emplace_back(std::move(item));
}

void Value::move_to(const Origin& place) {
    origin = place;
    key_origin = place;
    for (Value& item : items) {
        item.move_to(place);
    }
}

Value table_of(std::string_view key, Value item) {
    Value table{.type = Value::Type::table,
                .key = item.key,
                .help = item.help,
                .origin = item.origin,
                .key_origin = item.key_origin};
    table.put(key, std::move(item));
    return table;
}

}  // namespace brood
