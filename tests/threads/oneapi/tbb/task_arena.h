// ThreadSanitizer cannot see the locks inside oneTBB, and takes each hand-over of work for a race. So its build finds
// these headers first: the same few calls on plain threads.

#pragma once

#include <cstddef>
#include <future>
#include <vector>

namespace tbb {

inline thread_local int arena_threads = 1;
inline thread_local int thread_index = 0;

struct simple_partitioner {};

struct global_control {
    enum Parameter { max_allowed_parallelism };
    global_control(Parameter /*parameter*/, std::size_t /*value*/) {}
};

struct task_arena {
    static constexpr int automatic = 4;

    explicit task_arena(int count) : threads(count) {}

    void execute(const auto& work) const {
        arena_threads = threads;
        work();
    }

    int threads;
};

namespace this_task_arena {
inline int current_thread_index() {
    return thread_index;
}
}  // namespace this_task_arena

void parallel_for(std::size_t first, std::size_t last, const auto& work, simple_partitioner /*partitioner*/ = {}) {
    const int threads = arena_threads;
    std::vector<std::future<void>> workers;
    for (int index = 0; index < threads; ++index) {
        workers.push_back(std::async(std::launch::async, [&, index] {
            thread_index = index;
            for (std::size_t item = first + index; item < last; item += threads) {
                work(item);
            }
        }));
    }
    for (std::future<void>& worker : workers) {
        worker.get();
    }
}

}  // namespace tbb
