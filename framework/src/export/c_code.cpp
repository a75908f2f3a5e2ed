#include <brood/behaviour.hpp>
#include <brood/c_code.hpp>
#include <brood/controller.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <utility>

namespace brood {
namespace {

constexpr std::string_view seed_functions = R"(static uint64_t scramble(uint64_t bits) {
bits = (bits ^ (bits >> 30)) * UINT64_C(0xbf58476d1ce4e5b9);
bits = (bits ^ (bits >> 27)) * UINT64_C(0x94d049bb133111eb);
return bits ^ (bits >> 31);
}

static uint64_t draw(uint64_t seed) {
return scramble(seed + UINT64_C(0x9e3779b97f4a7c15));
}

static uint64_t branch(uint64_t seed, uint64_t index) {
return scramble(draw(seed) ^ index);
})";

constexpr std::string_view noise_function = R"(static float noise(uint32_t hash) {
hash *= UINT32_C(0x7feb352d);
hash = (hash ^ (hash >> 15)) * UINT32_C(0x846ca68b);
return (float)((hash ^ (hash >> 16)) >> 8) * 0x1p-24f;
})";

[[noreturn]] void refuse(const Component& component, std::string_view method) {
    throw InputError(fmt::format("{} has no form in C", component.entry().title()), {},
                     fmt::format("its author can add one by overriding {}", method));
}

}  // namespace

void Controller::step_in_c(CCode& /*code*/) const {
    refuse(*this, "step_in_c");
}

void Behaviour::act_in_c(CCode& /*code*/, Knobs /*knobs*/) const {
    refuse(*this, "act_in_c");
}

std::string Condition::chance_in_c(CCode& /*code*/, Knobs /*knobs*/) const {
    refuse(*this, "chance_in_c");
}

void CCode::copy(Rows from, Rows to) {
    for (std::size_t index = 0; index < from.count; ++index) {
        add("{} = {};", to[index], from[index]);
    }
}

void CCode::define(std::string_view function) {
    if (std::ranges::count(functions_, function) == 0) {
        functions_.emplace_back(function);
    }
}

std::string CCode::product(Rows weights, const std::vector<Row>& inputs) {
    std::string sum;
    for (std::size_t index = 0; index < inputs.size(); ++index) {
        if (const float weight = robot_[weights[index]]; weight != 0) {
            sum += text("{}{} * {}", sum.empty() ? "" : " + ", weight, inputs[index]);
        }
    }
    return sum.empty() ? spell(0.0) : sum;
}

std::string CCode::seed_of_step(Seed stream) {
    define(seed_functions);
    return fmt::format("branch(UINT64_C({:#x}), step)", stream.value());
}

std::string CCode::uniform(Seed stream) {
    return text("((float)(draw(branch({}, state->seed)) >> 40) * 0x1p-24f)", seed_of_step(stream));
}

std::string CCode::noise(Seed stream, std::size_t index) {
    define(noise_function);
    return text("noise((uint32_t){} ^ state->seed)", seed_of_step(stream.branch(index)));
}

std::string CCode::take_statements() {
    return std::exchange(statements_, {});
}

std::string CCode::spell(Row row) {
    if (row == Row{}) {
        return spell(0.0);
    }
    places_.resize(std::max(places_.size(), row.index + 1));
    if (places_[row.index] == 0) {
        variables_.push_back(row);
        places_[row.index] = variables_.size();
    }
    return fmt::format("v[{}]", places_[row.index] - 1);
}

std::string CCode::spell(Rows rows) {
    std::vector<std::string> items;
    std::ranges::transform(rows.each(), std::back_inserter(items), [this](Row row) { return spell(row); });
    return fmt::format("{}", fmt::join(items, ", "));
}

std::string CCode::spell(const std::vector<double>& numbers) {
    std::vector<std::string> items;
    std::ranges::transform(numbers, std::back_inserter(items), [](double number) { return spell(number); });
    return fmt::format("{}", fmt::join(items, ", "));
}

std::string CCode::spell(double number) {
    if (std::isnan(number)) {
        return "NAN";
    }
    if (std::isinf(number)) {
        return number > 0 ? "INFINITY" : "-INFINITY";
    }
    const std::string digits = fmt::format("{}", static_cast<float>(number));
    return digits + (digits.find_first_of(".e") == std::string::npos ? ".0f" : "f");
}

}  // namespace brood
