#pragma once

#include <cstddef>
#include <functional>

namespace fairway {

/// How many threads `jobs` stands for on this machine.
int thread_count(int jobs);

/// Calls `work` once with each index below `count`, on at most `jobs` threads, or on every core if `jobs` is 0.
/// An exception from `work` stops the rest and comes out of this call.
void for_each_in_parallel(std::size_t count, int jobs, const std::function<void(std::size_t)>& work);

}  // namespace fairway
