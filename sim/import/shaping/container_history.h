#pragma once

#include <cstdint>
#include <vector>

#include "sim/scenario/workload/app_spec.h"

namespace fairway {

/// A container that did work.
struct PastContainer {
  Millis start = 0;
  Millis end = 0;
  std::uint32_t shape = 0;
  bool had_rivals = false;  ///< Other apps held containers when it started, so it may have had to wait.
  bool left_room = false;   ///< Its node had room for another like it.
};

enum class AppStyle : std::uint8_t { kBatch, kMapReduce, kExecutors };

/// The stages that would ask for these containers: what was wanted, without the waits of the old schedule.
/// The master could first ask at `ready`.
std::vector<StageSpec> infer_stages(std::vector<PastContainer> containers, const std::vector<Request>& shapes,
                                    AppStyle style, Millis ready);

}  // namespace fairway
