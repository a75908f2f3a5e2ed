#pragma once

#include <brood/controller.hpp>

#include <memory>
#include <string>
#include <vector>

namespace brood {

struct Wiring;

/// A controller inside another, with inputs of its own. One that has `weights`, is written by hand or is trained by a
/// stage is frozen. The genes of any other evolve with the rest.
class Part {
public:
    /// It writes the rows `targets`, or those of them that its `drives` names.
    Part(Setup table, const std::vector<std::string>& target_names, Rows targets);

    /// The targets that it writes.
    [[nodiscard]] const std::vector<Row>& driven() const;

    void reset(Batch& batch) const;
    void step(Batch& batch) const;
    void step_in_c(CCode& code) const;
    void draw(Drawing& drawing) const;
    void illustrate(Figures& figures, Column robot) const;

private:
    std::string name_;
    std::unique_ptr<Controller> controller_;
    std::shared_ptr<Wiring> wiring_;
};

/// A controller that runs its parts in turn.
class Composite : public Controller {
public:
    void reset(Batch& batch) const override;
    void step(Batch& batch) const override;
    void step_in_c(CCode& code) const override;
    void draw(Drawing& drawing) const override;
    void illustrate(Figures& figures, Column robot) const override;

protected:
    std::vector<Part> parts_;
};

}  // namespace brood
