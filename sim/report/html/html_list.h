#pragma once

#include <algorithm>
#include <cstddef>
#include <nlohmann/json.hpp>
#include <utility>

#include "sim/report/run/run_json.h"

namespace fairway {

/// A list that takes items until it would fill more of a page than it may. Every long list of a page is one, which is
/// what bounds the page's size.
class BoundedList {
 public:
  explicit BoundedList(std::size_t bytes) : room_{bytes} {}

  /// False if the item did not fit, after which none does.
  bool add(nlohmann::ordered_json item) {
    if (room_ == 0) return false;
    const std::string text = json_text(item);
    // A page spells each "<" with six characters.
    const std::size_t bytes = text.size() + 5 * static_cast<std::size_t>(std::count(text.begin(), text.end(), '<')) + 1;
    room_ -= std::min(bytes, room_);
    if (room_ > 0) items_.push_back(std::move(item));
    return room_ > 0;
  }
  [[nodiscard]] const nlohmann::ordered_json& items() const { return items_; }

 private:
  std::size_t room_;
  nlohmann::ordered_json items_ = nlohmann::ordered_json::array();
};

}  // namespace fairway
