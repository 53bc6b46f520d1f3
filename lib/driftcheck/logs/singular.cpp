#include "driftcheck/logs/singular.hpp"

#include <mutex>

#include "driftcheck/parallel/each_index.hpp"

namespace driftcheck {

void for_each_gram(Count count, std::string_view task, const Execution& execution,
                   const std::function<void(Count)>& work) {
  std::mutex mutex;
  std::atomic<Count> failed = count;
  std::exception_ptr failure;
  for_each_index(count, task, execution, [&](Count i) {
    try {
      if (i < failed) work(i);
    } catch (const SingularRows&) {
      const std::scoped_lock lock(mutex);
      if (i > failed) return;
      failed = i;
      failure = std::current_exception();
    }
  });
  if (failure) std::rethrow_exception(failure);
}

}  // namespace driftcheck
