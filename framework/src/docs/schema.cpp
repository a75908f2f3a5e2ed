// JSON Schema, draft 7, which is what TOML editors understand. It describes the standard spelling of a config.

#include "config/parameter.hpp"
#include "config/resolve.hpp"
#include "config/value_json.hpp"
#include "docs/generated.hpp"
#include "run/config.hpp"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <cmath>

namespace brood {
namespace {

using Json = nlohmann::ordered_json;

Json typed(const char* type) {
    return {{"type", type}};
}

Json either(Json first, Json second) {
    return {{"anyOf", Json::array({std::move(first), std::move(second)})}};
}

Json number(const char* type, Range range) {
    Json schema = typed(type);
    if (std::isfinite(range.low)) {
        schema["minimum"] = range.low;
    }
    if (std::isfinite(range.high)) {
        schema["maximum"] = range.high;
    }
    return schema;
}

Json list_of(Json item, Range length) {
    Json schema{{"type", "array"}, {"items", std::move(item)}};
    if (length.low > 0) {
        schema["minItems"] = static_cast<std::size_t>(length.low);
    }
    if (std::isfinite(length.high)) {
        schema["maxItems"] = static_cast<std::size_t>(length.high);
    }
    return schema;
}

/// A list, a lone item where one is enough, or nothing where that is the default.
Json loose_list(const Json& item, Range length, bool may_be_empty) {
    Json schema = list_of(item, length);
    if (length.low <= 1) {
        schema = either(schema, item);
    }
    return may_be_empty && length.low > 0 ? either(schema, {{"const", Json::array()}}) : schema;
}

Json reference_to(std::string_view name) {
    return {{"$ref", fmt::format("#/definitions/{}", name)}};
}

Json with_type(std::string_view type) {
    return {{"properties", {{"type", {{"const", type}}}}}, {"required", Json::array({"type"})}};
}

Json table_schema(std::span<const Parameter> declared, const Value& preset = {});

Json text_or_number() {
    return {{"type", Json::array({"string", "number"})}};
}

Json shape_of(const Parameter& parameter) {
    return match(
        parameter,  //
        [](const Real& real) { return number("number", real.range); },
        [](const Integer& integer) { return number("integer", integer.range); },
        [](const Flag& /*flag*/) { return typed("boolean"); },  //
        [](const Text& /*text*/) { return text_or_number(); },  //
        [](const Name& /*name*/) { return typed("string"); },
        [](const Choice& choice) { return Json{{"enum", options_of(choice)}}; },
        [](const Reals& reals) {
            return loose_list(number("number", reals.range), reals.length, reals.fallback == "[]");
        },
        [](const Integers& integers) {
            return loose_list(number("integer", integers.range), integers.length, integers.fallback == "[]");
        },
        [](const Texts& /*texts*/) { return loose_list(typed("string"), {}, true); },
        [](const Tuples& tuples) {
            const Json item = loose_list(number("number", tuples.range), tuples.width, false);
            return either(loose_list(item, tuples.length, tuples.fallback == "[]"), item);
        },
        [](const Child& child) {
            const Json untyped{{"type", "object"}, {"not", {{"required", Json::array({"type"})}}}};
            return Json{{"if", untyped},
                        {"then", reference_to(fmt::format("{}.{}", child.kind, child.fallback))},
                        {"else", reference_to(child.kind)}};
        },
        [](const Children& children) {
            return Json{{"type", Json::array({"array", "object", "string"})},
                        {"items", reference_to(children.kind)},
                        {"additionalProperties", reference_to(children.kind)}};
        },
        [](const Table& table) { return table.fields != nullptr ? table_schema(table.fields()) : typed("object"); },
        [](const Tables& tables) {
            return Json{
                {"type", "object"},
                {"additionalProperties", either(shape_of(tables.fields().front()), table_schema(tables.fields()))}};
        });
}

Json table_schema(std::span<const Parameter> declared, const Value& preset) {
    Json properties = Json::object();
    for (const Parameter& parameter : declared) {
        Json& schema = properties[std::string(parameter.name())] = shape_of(parameter);
        schema["description"] = fmt::format("{} Takes {}.", parameter.help(), expectation(parameter));
        const Value* inherited = preset.find(parameter.name());
        const Value fallback = inherited != nullptr ? *inherited : fallback_of(parameter);
        if (!fallback.is(Value::Type::unset) && !fallback.is(Value::Type::table) &&
            !std::holds_alternative<Children>(parameter)) {
            schema["default"] = json_of(fallback);
        }
    }
    return {{"type", "object"}, {"properties", properties}, {"additionalProperties", false}};
}

/// A kind is the name of a type, or a table whose `type` says which definition applies.
void define(const Entry& entry, Json& definitions) {
    const std::string kind(entry.kind->name);
    const std::string name = fmt::format("{}.{}", kind, entry.name);
    definitions[name] = table_schema(own_parameters(entry), preset_of(entry));
    definitions[name]["description"] = entry.summary;
    definitions[name]["properties"]["type"] = {{"const", entry.name}};

    definitions[kind + ".type"]["enum"].push_back(entry.name);
    if (!definitions.contains(kind)) {
        const Json table{{"type", "object"}, {"properties", {{"type", reference_to(kind + ".type")}}}};
        definitions[kind] = {{"if", typed("string")}, {"then", reference_to(kind + ".type")}, {"else", table}};
    }
    definitions[kind]["else"]["allOf"].push_back({{"if", with_type(entry.name)}, {"then", reference_to(name)}});
}

/// A table with no `type` takes its base's, which a schema cannot know. So the default type holds only without a base.
void defer_to_base(Json& schema) {
    Json defaults = Json::object();
    for (const auto& [key, shape] : schema["properties"].items()) {
        if (shape.contains("then")) {
            defaults[key] = {{"if", shape["if"]}, {"then", shape["then"]}};
            shape.erase("then");
        }
    }
    schema["if"] = {{"required", Json::array({"base"})}};
    schema["else"] = {{"properties", defaults}};
}

}  // namespace

std::string config_schema(const Registry& registry) {
    Json schema{{"$schema", "http://json-schema.org/draft-07/schema#"}, {"title", "A brood config"}};
    schema.update(table_schema(with_top_level_children({}, keys::all(), registry)));
    defer_to_base(schema);
    for (const Entry& entry : registry.entries()) {
        define(entry, schema["definitions"]);
    }
    return schema.dump(1) + "\n";
}

}  // namespace brood
