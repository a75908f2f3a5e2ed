#include "system/embedded.hpp"

#include <algorithm>

namespace brood {

std::optional<std::string_view> embedded_text(std::string_view path) {
    const std::span<const EmbeddedFile> files = embedded_files();
    const auto found = std::ranges::find(files, path, &EmbeddedFile::path);
    return found == files.end() ? std::nullopt : std::optional(found->text);
}

std::vector<ShippedConfig> shipped_configs() {
    std::vector<ShippedConfig> configs;
    for (const auto& [path, text] : embedded_files()) {
        if (path.starts_with("configs/") && path.ends_with(".toml")) {
            const std::string_view file = path.substr(path.rfind('/') + 1);
            const std::string_view line = text.substr(0, text.find('\n'));
            configs.push_back({file.substr(0, file.rfind('.')), text, line.substr(line.find_first_not_of("# "))});
        }
    }
    return configs;
}

}  // namespace brood
