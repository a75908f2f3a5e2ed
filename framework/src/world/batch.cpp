#include "system/system.hpp"
#include "world/blueprint.hpp"

#include <brood/archive.hpp>
#include <brood/batch.hpp>

#include <algorithm>
#include <bit>
#include <cstdlib>
#include <limits>
#include <new>
#include <stdexcept>

namespace brood {
namespace {

/// An odd number of cache lines, so that the same column of successive rows does not land in the same cache set.
std::size_t stride_for(std::size_t width) {
    return ((width / Batch::block) | 1U) * Batch::block;
}

template <class Cell>
void move_world(Cell* row, std::size_t from, std::size_t to, std::size_t robots) {
    for (std::size_t robot = 0; robot < robots; ++robot) {
        row[to * robots + robot] = row[from * robots + robot];
    }
}

}  // namespace

std::vector<Row> Rows::each() const {
    std::vector<Row> rows(count);
    for (std::size_t offset = 0; offset < count; ++offset) {
        rows[offset] = (*this)[offset];
    }
    return rows;
}

Batch::Batch(const Blueprint& blueprint)
    : rows_(blueprint.rows),
      robots_(blueprint.robots),
      world_bytes_(blueprint.world_bytes),
      storage_(nullptr, std::free),
      wanted_(blueprint.rows),
      scratch_(blueprint.scratch_slots) {
    for (const NamedSignal& signal : blueprint.signals) {
        for (std::size_t offset = 0; offset < signal.rows.count; ++offset) {
            wanted_[signal.rows[offset].index] = signal.wanted;
        }
    }
}

void Batch::start(std::span<const Seed> trials) {
    trials_.assign(trials.begin(), trials.end());
    step_ = 0;
    ++revision_;
    stride_ = stride_for(width());
    const std::size_t size = std::max(rows_ * stride_, block);
    if (size > capacity_) {
        storage_.reset();
        storage_.reset(static_cast<float*>(allocate_rows(size * sizeof(float))));
        capacity_ = storage_ ? size : 0;
    }
    if (!storage_) {
        throw std::bad_alloc();
    }
    std::fill_n(storage_.get(), size, 0.0F);

    arrays_.assign(worlds() * world_bytes_, std::byte{});
    keys_.assign(width(), 0);
    for (std::size_t world = 0; world < worlds(); ++world) {
        const Seed noise = trials_[world].branch("noise");
        for (std::size_t robot = 0; robot < robots_; ++robot) {
            keys_[world * robots_ + robot] = static_cast<std::uint32_t>(noise.branch(robot).value());
        }
    }
}

void Batch::require_short_offsets() const {
    if (rows_ * stride_ > std::numeric_limits<std::int32_t>::max()) {
        throw std::length_error("it cannot run on a batch of 8 GB or more; use fewer robots");
    }
}

void Batch::fill_padding() {
    for (std::size_t index = 0; index < rows_; ++index) {
        float* row = (*this)[Row{index}];
        std::fill(row + columns(), row + width(), row[0]);
    }
}

void Batch::keep(std::span<const std::size_t> worlds) {
    for (std::size_t place = 0; place < worlds.size(); ++place) {
        trials_[place] = trials_[worlds[place]];
        move_world(keys_.data(), worlds[place], place, robots_);
        move_world(arrays_.data(), worlds[place], place, world_bytes_);
    }
    for (std::size_t index = 0; index < rows_; ++index) {
        for (std::size_t place = 0; place < worlds.size(); ++place) {
            move_world((*this)[Row{index}], worlds[place], place, robots_);
        }
    }
    trials_.resize(worlds.size());
    ++revision_;
}

void Batch::restore(const Batch& saved) {
    start(saved.trials_);
    step_ = saved.step_;
    std::copy_n(saved.arrays_.begin(), arrays_.size(), arrays_.begin());
    for (std::size_t index = 0; index < rows_; ++index) {
        std::copy_n(saved[Row{index}], width(), (*this)[Row{index}]);
    }
}

/// Most rows are those of windows, and nearly equal the row before. So only the cells that differ from it are saved.
void Batch::checkpoint(Archive& archive) {
    constexpr std::size_t word = std::numeric_limits<std::size_t>::digits;
    const std::size_t words = (rows_ * width() + word - 1) / word;
    std::vector<std::size_t> differs(words);
    std::vector<float> values;
    for (std::size_t index = 1; index < rows_ && !archive.restoring(); ++index) {
        const float* row = (*this)[Row{index}];
        const float* before = (*this)[Row{index - 1}];
        for (std::size_t column = 0, cell = index * width(); column < width(); ++column, ++cell) {
            if (std::bit_cast<std::uint32_t>(row[column]) != std::bit_cast<std::uint32_t>(before[column])) {
                differs[cell / word] |= std::size_t{1} << (cell % word);
                values.push_back(row[column]);
            }
        }
    }
    archive.keep("step", step_);
    archive.keep("differs", differs);
    archive.keep("values", values);
    std::string arrays(reinterpret_cast<const char*>(arrays_.data()), arrays_.size());
    archive.keep("arrays", arrays);
    if (!archive.restoring()) {
        return;
    }
    if (differs.size() != words || arrays.size() != arrays_.size()) {
        throw std::runtime_error("what was saved does not fit this experiment");
    }
    std::ranges::copy(std::as_bytes(std::span(arrays)), arrays_.begin());
    std::size_t next = 0;
    for (std::size_t index = 1; index < rows_; ++index) {
        float* row = (*this)[Row{index}];
        const float* before = (*this)[Row{index - 1}];
        for (std::size_t column = 0, cell = index * width(); column < width(); ++column, ++cell) {
            row[column] = (differs[cell / word] >> (cell % word) & 1U) != 0 ? values.at(next++) : before[column];
        }
    }
    ++revision_;
}

void Batch::want_everything() {
    wanted_.assign(rows_, true);
}

}  // namespace brood
