#include "driftcheck/parallel/each_index.hpp"

#include <tbb/parallel_for.h>

#include <mutex>

namespace driftcheck {

void for_each_index(Count count, std::string_view task, const Progress& progress,
                    const std::function<void(Count)>& work) {
  std::mutex reporting;
  double done = 0;
  tbb::parallel_for(Count{0}, count, [&](Count index) {
    work(index);
    if (!progress) return;
    const std::scoped_lock lock(reporting);
    progress(task, ++done / static_cast<double>(count));
  });
}

}  // namespace driftcheck
