#include "driftcheck/parallel/each_index.hpp"

#include <fmt/format.h>
#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>

#include <mutex>

#include "driftcheck/base/error.hpp"

namespace driftcheck {
namespace {

/// Runs a parallel loop on at most `threads` threads. A nested loop shares the threads of the outer one.
void loop_on_threads(int threads, const std::function<void(tbb::task_group_context&)>& loop) {
  if (threads < 0 || threads > max_threads)
    throw SettingError("threads", fmt::format("must be from 1 to {}, or 0 for all", max_threads));
  // Otherwise an exception elsewhere in an outer loop would end this one early, with no sign of it.
  tbb::task_group_context group(tbb::task_group_context::isolated);
  if (threads == 0 || threads == tbb::this_task_arena::max_concurrency()) {
    // Nor may a waiting thread take up outer work, which would find its working precision changed.
    tbb::this_task_arena::isolate([&] { loop(group); });
  } else {
    tbb::task_arena(threads).execute([&] { loop(group); });
  }
}

}  // namespace

void for_each_index(Count count, std::string_view task, const Execution& execution,
                    const std::function<void(Count)>& work) {
  std::mutex reporting;
  double done = 0;
  const auto work_and_report = [&](Count index) {
    execution.progress.throw_if_cancelled();
    work(index);
    const std::scoped_lock lock(reporting);
    execution.progress(task, ++done / static_cast<double>(count));
  };
  loop_on_threads(execution.threads, [&](tbb::task_group_context& group) {
    // Pieces of work differ widely in length, so each can be taken up on its own.
    tbb::parallel_for(Count{0}, count, work_and_report, tbb::simple_partitioner(), group);
  });
}

void on_each_thread(const Execution& execution, const std::function<void()>& work) {
  loop_on_threads(execution.threads, [&](tbb::task_group_context& group) {
    tbb::parallel_for(
        0, tbb::this_task_arena::max_concurrency(), [&](int /*thread*/) { work(); },
        tbb::simple_partitioner(), group);
  });
}

}  // namespace driftcheck
