#pragma once

#include <utility>
#include <vector>

#include "sim/engine/observer.h"

namespace fairway {

/// The observers of one run.
class Observers {
 public:
  Observers(const RunView& run, std::vector<Observer*> observers) : run_{run}, observers_{std::move(observers)} {}

  template <class... Arguments>
  void tell(void (Observer::*event)(const RunView&, Arguments...), Arguments... arguments) const {
    for (Observer* observer : observers_) (observer->*event)(run_, arguments...);
  }

 private:
  const RunView& run_;
  std::vector<Observer*> observers_;
};

}  // namespace fairway
