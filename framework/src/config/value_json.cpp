#include "config/value_json.hpp"

#include <nlohmann/json.hpp>

namespace brood {

using Json = nlohmann::ordered_json;

Json json_of(const Value& value) {
    switch (value.type) {
        case Value::Type::unset:
            return nullptr;
        case Value::Type::flag:
            return value.flag;
        case Value::Type::integer:
            return value.integer;
        case Value::Type::real:
            return value.real;
        case Value::Type::text:
            return value.text;
        case Value::Type::list:
        case Value::Type::table:
            break;
    }
    Json items = value.is(Value::Type::list) ? Json::array() : Json::object();
    for (const Value& item : value.items) {
        if (items.is_array()) {
            items.push_back(json_of(item));
        } else if (!item.is(Value::Type::unset)) {
            items[item.key] = json_of(item);
        }
    }
    return items;
}

}  // namespace brood
