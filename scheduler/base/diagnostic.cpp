#include "scheduler/base/diagnostic.h"

namespace fairway {

std::string Diagnostic::text() const {
  std::string text = origin.file;
  if (origin.line > 0) text += ":" + std::to_string(origin.line);
  if (!text.empty()) text += ": ";
  text += cause;
  if (!fix.empty()) text += "\n  fix: " + fix;
  return text;
}

}  // namespace fairway
