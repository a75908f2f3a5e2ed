#pragma once

#include <brood/batch.hpp>
#include <brood/parameter.hpp>
#include <brood/setup.hpp>
#include <brood/version.hpp>

#include <memory>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

namespace brood {

/// A job that interchangeable components do. Each interface has one, as its member `kind`.
struct Kind {
    std::string_view name;
    std::string_view summary;
    std::string_view family{};            ///< A wider name that `brood list` accepts too.
    ParameterList shared = parameters<>;  ///< Parameters that every component of the kind has.
};

class CCode;
struct Drawing;
struct Entry;
struct Figures;

/// Anything that a config names by its `type`. Its constructor takes a `Setup&`.
class Component {
public:
    Component() = default;
    Component(const Component&) = delete;
    Component(Component&&) = delete;
    Component& operator=(const Component&) = delete;
    Component& operator=(Component&&) = delete;
    virtual ~Component() = default;

    // These two are known once the constructor has returned.

    [[nodiscard]] const Entry& entry() const { return *entry_; }

    /// Tells this component's random numbers from those of all others.
    [[nodiscard]] Seed stream() const { return stream_; }

private:
    friend class Heirs;
    friend class Setup;

    const Entry* entry_ = nullptr;
    Seed stream_;
};

/// A component that runs in episodes. Threads share it, so all that changes belongs in the batch, and a robot's
/// result must not depend on the other worlds of that batch.
class Stage : public Component {
public:
    /// Called once at the start of a batch of episodes.
    virtual void reset(Batch& /*batch*/) const {}

    virtual void step(Batch& batch) const = 0;

    // For reports; see brood/drawing.hpp. A component passes these on to its children.

    /// Adds its part to the replay.
    virtual void draw(Drawing& /*drawing*/) const {}

    /// Adds charts about the first robot, as it is at the end of the replay.
    virtual void illustrate(Figures& /*figures*/, Column /*robot*/) const {}
};

/// A searcher that cannot take every genotype lists this among its parameters, to name the one that it gets by default.
struct UsualGenotype {
    std::string_view type;
};

/// All that is known about a component without building one.
struct Entry {
    const Kind* kind = nullptr;
    std::string_view name;
    std::string_view summary;
    std::unique_ptr<Component> (*make)(Setup&) = nullptr;
    std::string_view preset{};  ///< TOML that takes the place of some defaults.
    std::vector<Parameter> parameters{};
    std::vector<Signal> signals{};
    std::string_view usual_genotype{};
    std::string plugin{};           ///< The file that it was loaded from, if any,
    std::string plugin_checksum{};  ///< and that file's CRC-32.

    /// Such as "the controller 'mine' of the plugin /home/me/libmine.so".
    [[nodiscard]] std::string title() const;

    void declare(const Parameter& parameter) { parameters.push_back(parameter); }
    void declare(const Signal& signal) { signals.push_back(signal); }
    void declare(const UsualGenotype& genotype) { usual_genotype = genotype.type; }
};

/// A component failed. The message names it, and its plugin.
class ComponentError : public std::runtime_error {
public:
    ComponentError(const Entry& entry, std::string_view fault);

    /// Inside a `catch`, throws what was caught again, with the name of the component that threw it.
    [[noreturn]] static void blame(const Entry& entry);
};

/// Calls a method of a component, so that a failure in it is laid at its door.
template <class Part, class Method, class... Arguments>
decltype(auto) call(Part& part, Method method, Arguments&&... arguments) {
    try {
        return (part.*method)(std::forward<Arguments>(arguments)...);
    } catch (...) {
        ComponentError::blame(part.entry());
    }
}

template <class Type, class... Declarations>
Entry make_entry(std::string_view preset, std::string_view name, std::string_view summary,
                 const Declarations&... declarations) {
    const auto make = [](Setup& setup) -> std::unique_ptr<Component> { return std::make_unique<Type>(setup); };
    Entry entry{.kind = &Type::kind, .name = name, .summary = summary, .make = make, .preset = preset};
    (entry.declare(declarations), ...);
    return entry;
}

/// One link in the list of a module's components. The list is complete before `main` starts, and each module has
/// its own.
class [[gnu::visibility("hidden")]] Registration {
public:
    explicit Registration(Entry (*describe)()) noexcept : describe_(describe), next_(head()) { head() = this; }

    static std::vector<Entry> entries() {
        std::vector<Entry> all;
        for (const Registration* link = head(); link != nullptr; link = link->next_) {
            all.push_back(link->describe_());
        }
        return all;
    }

private:
    static const Registration*& head() {
        static const Registration* first = nullptr;
        return first;
    }

    Entry (*describe_)();
    const Registration* next_;
};

}  // namespace brood

#define BROOD_JOIN_TOKENS(first, second) first##second
#define BROOD_JOIN(first, second) BROOD_JOIN_TOKENS(first, second)
#define BROOD_QUOTE_TOKEN(token) #token
#define BROOD_QUOTE(token) BROOD_QUOTE_TOKEN(token)

#ifndef BROOD_BUILT_IN
/// A plugin's one entry point. The name of its section holds the interface version, which brood can therefore read
/// before any of the plugin's code runs.
extern "C"
    [[gnu::used, gnu::visibility("default"), gnu::section(".brood_interface_" BROOD_QUOTE(BROOD_INTERFACE_VERSION))]]
    inline void brood_components(std::vector<brood::Entry>& entries) {
    entries = brood::Registration::entries();
}
#endif

#define BROOD_REGISTER_ENTRY(Type, preset, ...)    \
    static const ::brood::Registration BROOD_JOIN( \
        brood_registration_, __COUNTER__)([] { return ::brood::make_entry<Type>(preset, __VA_ARGS__); })

/// Registers a class: `BROOD_REGISTER(Class, "name", "One line on what it is.", its parameters and signals...);`
#define BROOD_REGISTER(Type, ...) BROOD_REGISTER_ENTRY(Type, "", __VA_ARGS__)

/// Registers a class under a name that has defaults of its own, written in TOML.
#define BROOD_PRESET(Type, name, summary, toml) BROOD_REGISTER_ENTRY(Type, toml, name, summary)
