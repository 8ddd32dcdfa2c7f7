#pragma once

namespace fairway {

/// What a policy offers if its own steps within time 0 would not place the apps that already run then.
class WarmStartable {
 public:
  virtual ~WarmStartable() = default;
  /// As `Policy::advance`, but it places what it can with no time passing.
  virtual bool warm_up() = 0;
};

}  // namespace fairway
