#pragma once

// From what ran to what was wanted.

#include <cstdint>
#include <string>
#include <vector>

#include "sim/import/findings.h"

namespace fairway {

inline Request master_of(std::int64_t memory_mib, std::int64_t vcores = 1) {
  return {.size = size_of(memory_mib, vcores), .priority = 0};
}

/// Turns `count` containers of one `duration` into as many executors that share that work.
void make_elastic(StageSpec& stage, int min_count);

struct TimedTask {
  Millis duration = 0;
  Millis start = 0;  ///< Only its order matters.
  std::int64_t count = 1;
};

/// A stage has one duration, so tasks become a few copies of `like`, each for the tasks of similar length. The total
/// time stays. Returns the indices of the stages that it added.
std::vector<StageIndex> add_stages_by_duration(const StageSpec& like, std::vector<TimedTask> tasks,
                                               std::vector<StageSpec>& stages);

}  // namespace fairway
