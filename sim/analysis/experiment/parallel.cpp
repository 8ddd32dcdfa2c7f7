#include "sim/analysis/experiment/parallel.h"

#include <oneapi/tbb/info.h>
#include <oneapi/tbb/parallel_for.h>
#include <oneapi/tbb/task_arena.h>

#include <algorithm>
#include <mutex>

namespace fairway {

int thread_count(int jobs) {
  const int cores = tbb::info::default_concurrency();
  return jobs > 0 ? std::min(jobs, cores) : cores;
}

void for_each_in_parallel(std::size_t count, int jobs, const std::function<void(std::size_t)>& work,
                          const Progress& progress) {
  std::mutex mutex;
  std::size_t done = 0;
  const auto work_and_tell = [&](std::size_t index) {
    work(index);
    const std::lock_guard lock{mutex};
    if (progress) progress(++done, count);
  };
  tbb::task_arena arena{thread_count(jobs)};
  // One index to a task, since runs differ in length by orders of magnitude.
  arena.execute([&] { tbb::parallel_for(std::size_t{0}, count, work_and_tell, tbb::simple_partitioner{}); });
}

}  // namespace fairway
