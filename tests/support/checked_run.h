#pragma once

#include <doctest/doctest.h>

#include <ostream>
#include <string_view>
#include <vector>

#include "tests/support/run.h"

namespace fairway::testing {

/// Runs the scenario on both engines, and fails the current test unless their tables and warnings are the same and
/// every invariant holds. Returns the fast engine's run.
Run run_checked(std::string_view yaml);

}  // namespace fairway::testing

/// So that a failed check shows its `Times` or `Names`.
template <class Item>
struct doctest::StringMaker<std::vector<Item>> {
  static String convert(const std::vector<Item>& items) {
    String text;
    for (const Item& item : items) text += (text.size() == 0 ? "" : ", ") + toString(item);
    return "{" + text + "}";
  }
};
