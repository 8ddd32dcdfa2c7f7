#include "sim/analysis/experiment/parallel.h"

#include <oneapi/tbb/info.h>
#include <oneapi/tbb/parallel_for.h>
#include <oneapi/tbb/task_arena.h>

#include <algorithm>
#include <atomic>
#include <future>
#include <mutex>
#include <vector>

namespace fairway {

namespace {

#ifdef FAIRWAY_SANITIZE_THREADS
/// The sanitiser cannot see how a system's oneTBB hands work over, and would take each hand-over for a race.
void spread_over_threads(std::size_t count, int threads, const std::function<void(std::size_t)>& work) {
  std::atomic<std::size_t> next = 0;
  const auto take_work = [&] {
    for (std::size_t index = next++; index < count; index = next++) work(index);
  };
  std::vector<std::future<void>> workers(static_cast<std::size_t>(threads));
  for (std::future<void>& worker : workers) worker = std::async(std::launch::async, take_work);
  for (std::future<void>& worker : workers) worker.get();
}
#else
void spread_over_threads(std::size_t count, int threads, const std::function<void(std::size_t)>& work) {
  tbb::task_arena arena{threads};
  // One index to a task, since runs differ in length by orders of magnitude.
  arena.execute([&] { tbb::parallel_for(std::size_t{0}, count, work, tbb::simple_partitioner{}); });
}
#endif

}  // namespace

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
  spread_over_threads(count, thread_count(jobs), work_and_tell);
}

}  // namespace fairway
