#include "sim/import/import_notes.h"

#include "sim/io/text/figures.h"

namespace fairway {

std::string ImportNotes::Note::sentence() const {
  if (unit.empty()) return text;
  return count_of(count, unit) + (text.empty() || text.starts_with(':') ? "" : " ") + text;
}

void ImportNotes::add(Kind kind, std::string_view unit, std::string_view text, std::int64_t count) {
  if (count == 0) return;
  for (Note& note : notes_) {
    if (note.kind != kind || note.unit != unit || note.text != text) continue;
    note.count += count;
    return;
  }
  notes_.push_back({kind, std::string{unit}, std::string{text}, count});
}

}  // namespace fairway
