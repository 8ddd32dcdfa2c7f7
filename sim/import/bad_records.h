#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string_view>

#include "scheduler/base/diagnostic.h"
#include "sim/import/import_notes.h"

namespace fairway {

/// One unreadable record among many costs that record: it is skipped, counted and named.
class BadRecords {
 public:
  BadRecords(bool strict, ImportNotes& notes) : strict_{strict}, notes_{notes} {}

  /// Calls `read` for one `unit`, such as an "app" or a "line". False if that threw an `InputError`.
  template <class Read>
  bool attempt(std::string_view unit, const Read& read) {
    try {
      read();
    } catch (const InputError& error) {
      skip(unit, error);
      return false;
    }
    count_good(unit);
    return true;
  }

  void count_good(std::string_view unit) { ++tallies_[unit].good; }

  /// Throws the error again under `--strict`.
  void skip(std::string_view unit, const InputError& error);
  /// Throws the first error of a kind of record of which most were unreadable: then the input is wrong as a whole.
  void check() const;

 private:
  struct Tally {
    std::int64_t good = 0;
    std::int64_t bad = 0;
    std::optional<Diagnostic> first;
  };

  bool strict_;
  ImportNotes& notes_;
  std::map<std::string_view, Tally> tallies_;
};

}  // namespace fairway
