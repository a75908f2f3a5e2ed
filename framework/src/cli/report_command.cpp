// `brood report` and `brood watch`.

#include "cli/commands.hpp"
#include "report/report.hpp"
#include "report/server.hpp"
#include "run/folder.hpp"
#include "system/files.hpp"
#include "system/interrupt.hpp"

#include <fmt/core.h>

namespace brood {

void report_command(const Options& options, const Registry& registry, const Console& console) {
    const bool has_own_folder = options.folders.size() == 1 && is_experiment_folder(options.folders[0]);
    const std::filesystem::path usual = std::filesystem::path(has_own_folder ? options.folders[0] : "") / files::report;
    const std::filesystem::path path = options.out.value_or(usual.string());
    if (path.extension() == ".svg") {
        throw InputError("a report is a page of HTML", {},
                         "`brood compare --format svg` and `brood eval --svg` draw figures");
    }
    require_replaceable(path, report_signature, "a report by brood");
    const std::string page = report_page(report_data(options.folders, registry), false);
    OutputFile file = OutputFile::replace(path);
    file.write(page);
    file.flush();
    *console.out << path.string() << '\n';
}

void watch_command(const Options& options, const Registry& registry, const Console& console) {
    // A fault is better told here than in the browser.
    report_data(std::array{options.subject}, registry);
    const InterruptScope interrupts;
    const LiveServer server(options.subject, registry, static_cast<int>(options.port));
    *console.out << server.url() << '\n' << std::flush;
    *console.log << "Open that address in a browser. Ctrl-C stops.\n";
    wait_for_stop();
}

}  // namespace brood
