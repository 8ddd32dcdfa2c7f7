#pragma once

namespace fairway {

/// While one exists, the first Ctrl-C only makes `is_interrupted` true, so that long work can end with what it has.
/// A second does what it did before.
class InterruptionScope {
 public:
  InterruptionScope();
  ~InterruptionScope();
  InterruptionScope(const InterruptionScope&) = delete;
  InterruptionScope& operator=(const InterruptionScope&) = delete;
};

/// False outside an `InterruptionScope`. Any thread may ask.
bool is_interrupted();

}  // namespace fairway
