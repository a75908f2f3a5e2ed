#include "config/overrides.hpp"
#include "config/toml.hpp"
#include "config/value.hpp"

#include <brood/settings.hpp>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <stdexcept>
#include <utility>

namespace brood {
namespace {

using Type = Value::Type;

Value& given(Value& value) {
    if (value.is(Type::unset)) {
        throw InputError(fmt::format("'{}' needs a value here", value.key), value.origin);
    }
    return value;
}

template <class Member>
std::vector<Member> each(const Value& list, Member Value::* member) {
    std::vector<Member> result;
    std::ranges::transform(list.items, std::back_inserter(result), member);
    return result;
}

void fill_if_unset(Value& value, Value fallback) {
    if (value.is(Type::unset)) {
        fallback.key = value.key;
        fallback.move_to(value.origin);
        value = std::move(fallback);
    }
}

}  // namespace

Value& Settings::value(std::string_view key) const {
    Value* found = table_->find(key);
    if (found == nullptr) {
        throw std::logic_error(fmt::format("'{}' reads the parameter '{}', which it did not register", name(), key));
    }
    return *found;
}

double Settings::operator[](const Real& parameter) const {
    return given(value(parameter.name)).real;
}

std::int64_t Settings::operator[](const Integer& parameter) const {
    return given(value(parameter.name)).integer;
}

bool Settings::operator[](const Flag& parameter) const {
    return value(parameter.name).flag;
}

std::string Settings::operator[](const Text& parameter) const {
    return given(value(parameter.name)).text;
}

std::string Settings::operator[](const Name& parameter) const {
    return given(value(parameter.name)).text;
}

std::string Settings::operator[](const Choice& parameter) const {
    return value(parameter.name).text;
}

std::vector<double> Settings::operator[](const Reals& parameter) const {
    return each(value(parameter.name), &Value::real);
}

std::vector<std::int64_t> Settings::operator[](const Integers& parameter) const {
    return each(value(parameter.name), &Value::integer);
}

std::vector<std::string> Settings::operator[](const Texts& parameter) const {
    return each(given(value(parameter.name)), &Value::text);
}

std::vector<std::vector<double>> Settings::operator[](const Tuples& parameter) const {
    const Value& list = value(parameter.name);
    if (parameter.width.low > 1 && !list.items.empty() && list.items.front().is_number()) {
        return {each(list, &Value::real)};
    }
    std::vector<std::vector<double>> tuples;
    tuples.reserve(list.items.size());
    for (const Value& item : list.items) {
        tuples.push_back(item.is_number() ? std::vector{item.real} : each(item, &Value::real));
    }
    return tuples;
}

std::vector<Change> Settings::changes(const Table& parameter) const {
    std::vector<Change> all;
    for (const auto& [keys, leaf] : leaves_of(value(parameter.name))) {
        all.push_back({.key = fmt::format("{}", fmt::join(keys, ".")),
                       .value = to_inline_toml(leaf),
                       .text = leaf.is(Type::text) ? leaf.text : to_inline_toml(leaf),
                       .origin = leaf.origin});
    }
    return all;
}

std::size_t Settings::count(const Integer& parameter) const {
    return static_cast<std::size_t>((*this)[parameter]);
}

void Settings::suggest(const Real& parameter, double fallback) {
    fill_if_unset(value(parameter.name), Value::of_real(fallback));
}

void Settings::suggest(const Integer& parameter, std::int64_t fallback) {
    fill_if_unset(value(parameter.name), Value::of_integer(fallback));
}

void Settings::suggest(const Text& parameter, std::string_view fallback) {
    fill_if_unset(value(parameter.name), Value::of_text(fallback));
}

void Settings::suggest(const Texts& parameter, const std::vector<std::string>& fallback) {
    Value list{.type = Type::list};
    std::ranges::transform(fallback, std::back_inserter(list.items), Value::of_text);
    fill_if_unset(value(parameter.name), std::move(list));
}

Origin Settings::origin() const {
    return table_->origin;
}

const std::string& Settings::name() const {
    return table_->key;
}

bool Settings::is_set(std::string_view key) const {
    return !value(key).is(Type::unset);
}

Origin Settings::origin_of(std::string_view key) const {
    return value(key).origin;
}

Origin Settings::origin_of(std::string_view key, std::size_t item) const {
    const Value& list = value(key);
    const bool stands_apart = item < list.items.size() && !list.items[item].is_number();
    return stands_apart ? list.items[item].origin : list.origin;
}

}  // namespace brood
