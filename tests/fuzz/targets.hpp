#pragma once

#include <functional>
#include <map>
#include <string>
#include <vector>

namespace brood::fuzz {

/// One of brood's parsers. It may take a text or throw an `InputError`, and anything else is a fault.
struct Target {
    std::function<void(const std::string&)> read;
    std::function<std::vector<std::string>()> examples;  ///< Sound texts, for the fuzzer to start from.
};

std::map<std::string, Target> targets();

}  // namespace brood::fuzz
