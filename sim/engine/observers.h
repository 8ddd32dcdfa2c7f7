#pragma once

#include <utility>
#include <vector>

#include "sim/engine/waste_observer.h"

namespace fairway {

/// The observers of one run.
class Observers {
 public:
  Observers(const RunView& run, std::vector<Observer*> observers) : run_{run}, observers_{std::move(observers)} {
    for (Observer* observer : observers_) {
      if (auto* interested = dynamic_cast<WasteObserver*>(observer)) waste_observers_.push_back(interested);
    }
  }

  template <class... Arguments>
  void tell(void (Observer::*event)(const RunView&, Arguments...), Arguments... arguments) const {
    for (Observer* observer : observers_) (observer->*event)(run_, arguments...);
  }
  void tell(const Waste& waste) const {
    for (WasteObserver* observer : waste_observers_) observer->time_wasted(run_, waste);
  }

 private:
  const RunView& run_;
  std::vector<Observer*> observers_;
  std::vector<WasteObserver*> waste_observers_;
};

}  // namespace fairway
