// libFuzzer's entry points. BROOD_FUZZ names the target, and without it the names are listed.

#include "targets.hpp"

#include <brood/error.hpp>

#include <fmt/core.h>

#include <cstdint>
#include <cstdlib>
#include <filesystem>
#include <fstream>

namespace {

const brood::fuzz::Target& chosen() {
    static const brood::fuzz::Target target = [] {
        const char* name = std::getenv("BROOD_FUZZ");
        if (name != nullptr) {
            return brood::fuzz::targets().at(name);
        }
        for (const auto& entry : brood::fuzz::targets()) {
            fmt::print("{}\n", entry.first);
        }
        std::exit(0);
    }();
    return target;
}

}  // namespace

// NOLINTBEGIN(readability-identifier-naming)

/// Fills the folder `corpus`. An example that is refused ends the process, since its target would test too little.
extern "C" int LLVMFuzzerInitialize(int* /*count*/, char*** /*arguments*/) {
    const std::vector<std::string> examples = chosen().examples();
    std::filesystem::create_directories("corpus");
    for (std::size_t index = 0; index < examples.size(); ++index) {
        chosen().read(examples[index]);
        std::ofstream(fmt::format("corpus/example-{}", index), std::ios::binary) << examples[index];
    }
    return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t size) {
    try {
        chosen().read(std::string(bytes, bytes + size));
    } catch (const brood::InputError&) {
        return 0;
    }
    return 0;
}

// NOLINTEND(readability-identifier-naming)
