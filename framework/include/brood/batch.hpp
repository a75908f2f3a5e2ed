#pragma once

#include <brood/random.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

namespace brood {

class Archive;
struct Blueprint;

/// One number for each robot of a batch. Components get their rows from `Setup`.
struct Row {
    std::size_t index = 0;

    bool operator==(const Row&) const = default;
};

/// Consecutive rows, such as the readings of a ring of sensors.
struct Rows {
    std::size_t first = 0;
    std::size_t count = 0;

    Row operator[](std::size_t offset) const { return {first + offset}; }

    [[nodiscard]] std::vector<Row> each() const;
};

/// Rows that each robot sees as a matrix, stored line by line.
struct Matrix {
    Rows cells;
    std::size_t height = 0;
    std::size_t width = 0;

    /// One line of the matrix.
    Rows operator[](std::size_t line) const { return {cells.first + line * width, width}; }
};

/// Working memory of a batch. It may speed a step up, but results must not depend on what was left in it.
template <class Contents>
struct Scratch {
    std::size_t index = 0;
};

/// Plain values that a whole world shares, such as a lattice. They lie side by side, unlike rows, and are zero when an
/// episode starts.
template <class Element>
struct WorldArray {
    std::size_t offset = 0;  ///< In bytes.
    std::size_t size = 0;
};

/// Whole worlds stepped in lockstep: a row for each signal, gene or state variable, and a column for each robot.
/// The robots of a world are neighbouring columns. All that changes during an episode lives here, and only one
/// thread uses a batch at a time.
class Batch {
public:
    /// Rows are padded to a multiple of this, so that kernels need no loop for the tail.
    static constexpr std::size_t block = 16;

    static constexpr std::size_t padded(std::size_t columns) { return (columns + block - 1) / block * block; }

    explicit Batch(const Blueprint& blueprint);

    [[nodiscard]] std::size_t worlds() const { return trials_.size(); }
    [[nodiscard]] std::size_t robots_per_world() const { return robots_; }
    [[nodiscard]] std::size_t columns() const { return worlds() * robots_; }
    [[nodiscard]] std::size_t width() const { return padded(columns()); }

    /// The steps begun so far: 0 during `reset`.
    [[nodiscard]] std::size_t step() const { return step_; }

    /// The `width()` numbers of a row, aligned for vector loads. Nothing is read back from the padding.
    float* operator[](Row row) { return storage_.get() + row.index * stride_; }
    const float* operator[](Row row) const { return storage_.get() + row.index * stride_; }

    void copy(Rows from, Rows to) { std::copy_n((*this)[from[0]], from.count * stride_, (*this)[to[0]]); }

    /// The part of a row that belongs to one world.
    std::span<float> in_world(Row row, std::size_t world) { return {(*this)[row] + world * robots_, robots_}; }

    template <class Element>
    std::span<Element> in_world(WorldArray<Element> array, std::size_t world) {
        return {static_cast<Element*>(static_cast<void*>(arrays_.data() + world * world_bytes_ + array.offset)),
                array.size};
    }

    /// The distance from one row to the next.
    [[nodiscard]] std::size_t stride() const { return stride_; }

    template <class Contents>
    Contents& operator[](Scratch<Contents> scratch) {
        std::shared_ptr<void>& slot = scratch_[scratch.index];
        if (!slot) {
            slot = std::make_shared<Contents>();
        }
        return *static_cast<Contents*>(slot.get());
    }

    /// Throws if it has 2^31 numbers or more, which is too many for `load_from`.
    void require_short_offsets() const;

    /// Whether anything reads a signal. Its provider may skip the work otherwise.
    [[nodiscard]] bool wants(Row signal) const { return wanted_[signal.index]; }

    /// Worlds with the same trial start alike and meet the same noise. Most share the trial of the world before, and
    /// can reuse what was drawn for it.
    [[nodiscard]] bool starts_new_trial(std::size_t world) const {
        return world == 0 || trials_[world] != trials_[world - 1];
    }

    /// A component's own stream for setting one world up.
    [[nodiscard]] Random random(std::size_t world, Seed component) const {
        return Random(trials_[world].branch(component.value()));
    }

    /// For each column, a key made from its trial and its robot. `simd/noise.hpp` turns it into noise.
    [[nodiscard]] const std::uint32_t* noise_keys() const { return keys_.data(); }

    /// Where the simple form keeps the stream of the robot whose turn it is.
    [[nodiscard]] Random& current_random() { return current_random_; }

    /// Changes whenever columns come to mean other robots, which outdates what scratch knows of them.
    [[nodiscard]] std::size_t revision() const { return revision_; }

    // The framework's episode loop calls the rest.

    /// Begins a world for each trial, with every row zero.
    void start(std::span<const Seed> trials);

    /// Copies a robot into the padding, so that kernels meet only ordinary numbers there.
    void fill_padding();

    void advance() { ++step_; }

    /// Drops all but the given worlds, which must be in rising order.
    void keep(std::span<const std::size_t> worlds);

    /// Takes up the episodes of another batch of the same experiment, from where they are. Scratch stays behind.
    void restore(const Batch& saved);

    /// Saves the step and the rows, or restores them into a batch that has started the same trials.
    void checkpoint(Archive& archive);

    /// For a batch that goes on with components that were built again.
    void forget_scratch() { std::ranges::fill(scratch_, nullptr); }

    /// Has every signal computed, as a trace needs.
    void want_everything();

private:
    std::size_t rows_;
    std::size_t robots_;
    std::size_t world_bytes_;
    std::vector<std::byte> arrays_;
    std::size_t stride_ = 0;
    std::size_t step_ = 0;
    std::size_t revision_ = 0;
    std::size_t capacity_ = 0;
    std::unique_ptr<float, void (*)(void*)> storage_;
    Random current_random_{Seed()};
    std::vector<Seed> trials_;
    std::vector<std::uint32_t> keys_;
    std::vector<bool> wanted_;
    std::vector<std::shared_ptr<void>> scratch_;
};

/// One robot of a batch.
class Column {
public:
    Column(Batch& batch, std::size_t index) : batch_(&batch), index_(index) {}

    float& operator[](Row row) const { return (*batch_)[row][index_]; }

    [[nodiscard]] Batch& batch() const { return *batch_; }
    [[nodiscard]] std::size_t index() const { return index_; }

    /// Which robot of its world this is.
    [[nodiscard]] std::size_t number() const { return index_ % batch_->robots_per_world(); }

    /// Another robot of the same world.
    [[nodiscard]] Column teammate(std::size_t other) const { return {*batch_, index_ - number() + other}; }

    /// A stream that belongs to this robot, trial and step. A component passes its `stream()`, or a branch of it.
    [[nodiscard]] Seed seed(Seed component) const {
        return component.branch(batch_->step()).branch(batch_->noise_keys()[index_]);
    }

private:
    Batch* batch_;
    std::size_t index_;
};

}  // namespace brood
