#pragma once

#include <cstddef>
#include <functional>

namespace fairway {

/// How many threads `jobs` stands for on this machine.
int thread_count(int jobs);

/// Hears of each piece of work that ends, from one thread at a time. It may be empty.
using Progress = std::function<void(std::size_t done, std::size_t all)>;

/// Calls `work` once with each index below `count`, on at most `jobs` threads, or on every core if `jobs` is 0.
/// An exception from `work` stops the rest and comes out of this call.
void for_each_in_parallel(std::size_t count, int jobs, const std::function<void(std::size_t)>& work,
                          const Progress& progress = {});

}  // namespace fairway
