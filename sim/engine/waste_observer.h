#pragma once

#include "sim/app/waste.h"
#include "sim/engine/observer.h"

namespace fairway {

/// An observer that also hears of container time that gave nothing.
class WasteObserver : public Observer {
 public:
  /// Told once it is known, which is no later than the end of the container or of the run.
  virtual void time_wasted(const RunView& run, Waste waste) = 0;
};

}  // namespace fairway
