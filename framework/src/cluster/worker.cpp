#include "cluster/worker.hpp"

#include "cluster/crew.hpp"
#include "run/config.hpp"
#include "study/study_folder.hpp"

#include <algorithm>
#include <memory>

namespace brood {
namespace {

class Worker {
public:
    Worker(const Registry& registry, const Execution& execution) : registry_(&registry), execution_(execution) {}

    Report carry_out(const Order& order) {
        if (!order.study_folder.empty()) {
            return do_runs(order);
        }
        if (!order.config.empty()) {
            dispatcher_.reset();
            experiment_ = std::make_unique<Experiment>(config_in(order), *registry_);
            dispatcher_ = std::make_unique<Dispatcher>(*experiment_, execution_);
        }
        Report report;
        const std::size_t figures = experiment_->blueprint.figure_count();
        report.figures.resize(order.trials.size() * figures);
        const std::vector<const Genome*> genomes = genomes_in(order);
        std::vector<Episode> episodes;
        for (std::size_t index = 0; index < order.trials.size(); ++index) {
            const std::size_t each = genomes.size() / order.trials.size();
            episodes.push_back({.genomes = std::span(genomes).subspan(index * each, each),
                                .trial = Seed(order.trials[index]),
                                .figures = &report.figures[index * figures]});
        }
        report.robot_steps = dispatcher_->run(episodes);
        return report;
    }

private:
    [[nodiscard]] Value config_in(const Order& order) const {
        return load_config(
            {.name = std::filesystem::path(order.study_folder) / "rank 0's config", .text = order.config}, {},
            *registry_);
    }

    std::vector<const Genome*> genomes_in(const Order& order) {
        genomes_.resize(order.lengths.size());
        std::span<const double> genes = order.genes;
        for (std::size_t index = 0; index < genomes_.size(); genes = genes.subspan(order.lengths[index++])) {
            genomes_[index].genes.assign(genes.begin(), genes.subspan(order.lengths[index]).begin());
            const auto fits = [&](const Team& team) { return call(*team.genotype, &Genotype::fits, genomes_[index]); };
            if (std::ranges::none_of(experiment_->teams, fits)) {
                throw std::runtime_error("its brood or its plugins differ from rank 0's");
            }
        }
        return pointers_to(genomes_);
    }

    Report do_runs(const Order& order) {
        if (!std::filesystem::exists(order.study_folder)) {
            throw std::runtime_error("it cannot see the study's folder, which must be on a shared file system");
        }
        Report report;
        const StudyListener listener{.on_warning = [&](const std::string& line) { report.log += line + '\n'; }};
        Study study(config_in(order), *registry_);
        study.validate();
        run_here(study, order.study_folder, order.runs, execution_, listener);
        return report;
    }

    const Registry* registry_;
    Execution execution_;
    std::unique_ptr<Experiment> experiment_;
    std::unique_ptr<Dispatcher> dispatcher_;
    Lineup genomes_;
};

}  // namespace

void serve(Cluster& cluster, const Registry& registry, const Execution& execution) {
    Worker worker(registry, execution);
    obey(cluster, [&](const Order& order) { return worker.carry_out(order); });
}

}  // namespace brood
