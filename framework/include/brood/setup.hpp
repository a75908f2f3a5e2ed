#pragma once

#include <brood/batch.hpp>
#include <brood/settings.hpp>
#include <type_traits>

#include <memory>
#include <string>
#include <string_view>
#include <typeinfo>
#include <vector>

namespace brood {

class Component;

/// A number of the config as a row, so that `[parameters]` can give each robot and trial its own at no cost.
struct Varying {
    Row row;
    Range span;  ///< All that it can be. Its ends are equal if it is fixed.
};

/// What a component's constructor works with: its own table of the config, and the experiment built so far.
/// Everything is looked up by name here, once, so that a step needs no names.
class Setup : public Settings {
public:
    Setup(Value& table, Value& root, Blueprint& blueprint, Seed stream);

    // Children

    [[nodiscard]] Setup child(const Child& parameter) const;
    [[nodiscard]] Setup child(const Table& parameter) const;
    [[nodiscard]] std::vector<Setup> children(const Children& parameter) const;
    [[nodiscard]] std::vector<Setup> children(const Tables& parameter) const;

    /// Builds the component that this table describes.
    template <class Interface>
    std::unique_ptr<Interface> make() {
        return std::unique_ptr<Interface>(static_cast<Interface*>(make_component(Interface::kind.name).release()));
    }

    template <class Interface>
    std::unique_ptr<Interface> make(const Child& parameter) {
        return child(parameter).make<Interface>();
    }

    template <class Interface>
    std::vector<std::unique_ptr<Interface>> make(const Children& parameter) {
        std::vector<std::unique_ptr<Interface>> components;
        for (Setup& setup : children(parameter)) {
            components.push_back(setup.make<Interface>());
        }
        return components;
    }

    /// Gives an optional child that the config left out a type, which the resolved config records.
    void suggest(const Child& parameter, std::string_view type);
    using Settings::suggest;

    // Rows of the batch

    /// A task says this before it asks for rows.
    void set_robots_per_world(std::size_t robots);

    /// Rows of the component's own. They are zero when an episode starts.
    Rows state(std::size_t count);
    Row state() { return state(1)[0]; }

    template <class Element>
    WorldArray<Element> world_array(std::size_t size) {
        static_assert(std::is_trivially_copyable_v<Element> && alignof(Element) <= alignof(double));
        return {reserve_in_world(size, sizeof(Element)), size};
    }

    /// A row that holds a parameter's value when an episode starts.
    Varying varying(const Real& parameter);
    Varying varying(const Integer& parameter);

    /// Rows that the component fills and others can read by name.
    Rows provide(const Signal& signal, std::size_t count);
    Row provide(const Signal& signal);

    /// The rows of a signal that another component provides: one number, or a vector.
    Row signal(std::string_view name);
    Rows signals(std::string_view name);
    [[nodiscard]] bool has_signal(std::string_view name) const;

    /// A named block of rows that evolution fills.
    Rows genes(std::string_view name, std::size_t count);
    Matrix genes(std::string_view name, std::size_t height, std::size_t width);

    /// The rows that a controller reads.
    Rows inputs();

    /// The rows that a controller writes. They keep their values until it writes them again.
    Rows outputs();

    /// What those rows are called, such as `proximity_3`.
    const std::vector<std::string>& input_names();
    const std::vector<std::string>& output_names();

    /// The steps of an episode that does not end early.
    [[nodiscard]] std::size_t steps() const;

    /// A row for each robot's score in one term of the fitness, which is the weighted sum of the terms.
    /// Messages about the term quote its formula.
    Row term(std::string_view name, double weight = 1, std::string_view formula = {});

    /// A row for each robot's score in a figure that is reported but not selected on.
    Row measure(std::string_view name);

    /// A measure with more digits than a float has: it is the sum of two rows.
    Rows precise_measure(std::string_view name);

    /// An episode ends after the step in which this row is not zero for one of its robots.
    void end_when(Row condition);

    /// Blames a plugin's component for a NaN or an infinity in these rows, and scores such an episode as non-finite.
    /// Its signals and outputs are guarded already.
    void guard(const Component& writer, Rows rows, std::string_view what);

    template <class Contents>
    Scratch<Contents> scratch() {
        return {next_scratch()};
    }

    // Capabilities: typed objects that components offer to those built after them

    /// The object must live as long as the experiment.
    template <class Capability>
    void offer(Capability& capability) {
        offer(typeid(Capability), &capability);
    }

    template <class Capability>
    [[nodiscard]] std::vector<Capability*> all() const {
        std::vector<Capability*> found;
        for (void* capability : offered(typeid(Capability))) {
            found.push_back(static_cast<Capability*>(capability));
        }
        return found;
    }

    /// Refuses the config, quoting `Capability::description`, if nothing offers it.
    template <class Capability>
    [[nodiscard]] Capability& require() const {
        return *static_cast<Capability*>(required(typeid(Capability), Capability::description));
    }

    // Resources

    /// The contents of the file that a parameter names. A run keeps a copy.
    std::string input_file(const Text& parameter, std::size_t most_bytes);

    /// Tells this component's random numbers from those of all others.
    [[nodiscard]] Seed stream() const { return stream_; }

    /// Refuses the config if it cannot fit in memory. Call it before allocating anything that a config can make huge.
    void claim_memory(double bytes, std::string_view what, const Origin& origin);

    /// The same for memory that each thread needs, such as scratch.
    void claim_batch_memory(double bytes, std::string_view what, const Origin& origin);

    /// The framework's record of the experiment, which is opaque to components.
    [[nodiscard]] Blueprint& blueprint() const { return *blueprint_; }

private:
    [[nodiscard]] Setup nested(Value& table, Seed parent) const;
    [[nodiscard]] std::vector<Setup> nested_list(std::string_view key) const;
    std::unique_ptr<Component> make_component(std::string_view kind);
    void guard_new_signals(const Component& component, std::size_t first);
    Rows add_signal(const Signal& signal, std::size_t count, bool is_vector);
    std::size_t reserve_in_world(std::size_t size, std::size_t bytes_each);
    Varying add_varying(const Value& number);
    std::size_t next_scratch();
    void offer(const std::type_info& type, void* capability);
    [[nodiscard]] std::vector<void*> offered(const std::type_info& type) const;
    [[nodiscard]] void* required(const std::type_info& type, std::string_view description) const;

    Value* root_;
    Blueprint* blueprint_;
    Seed stream_;
};

}  // namespace brood
