#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace fairway {

/// What an import read, skipped and assumed. A note that is made again is counted, not repeated.
class ImportNotes {
 public:
  enum class Kind : std::uint8_t { kRead, kSkipped, kAssumed };
  struct Note {
    Kind kind;
    std::string unit;  ///< What is counted, in the singular. Empty for a plain remark.
    std::string text;
    std::int64_t count = 0;

    /// "52 containers released without running"
    [[nodiscard]] std::string sentence() const;
  };

  void read(std::string_view unit, std::string_view text, std::int64_t count = 1) {
    add(Kind::kRead, unit, text, count);
  }
  void skipped(std::string_view unit, std::string_view why, std::int64_t count = 1) {
    add(Kind::kSkipped, unit, why, count);
  }
  void assumed(std::string_view text) { add(Kind::kAssumed, "", text, 1); }
  void assumed(std::string_view unit, std::string_view text, std::int64_t count = 1) {
    add(Kind::kAssumed, unit, text, count);
  }

  [[nodiscard]] const std::vector<Note>& all() const { return notes_; }

 private:
  void add(Kind kind, std::string_view unit, std::string_view text, std::int64_t count);

  std::vector<Note> notes_;
};

}  // namespace fairway
