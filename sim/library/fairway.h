#pragma once

// Installed as <fairway.h>. It and what it includes are all of Fairway's public C++ interface.

#include <memory>
#include <string>

#include "scheduler/event/event_policy.h"

namespace fairway {

/// Makes a policy available to `scheduler.policy` and `--policy`. Call it before `run_program`.
/// Throws `std::invalid_argument` if the name is taken.
void add_policy(const std::string& name, PolicyFactory factory);

/// The same for a class that is constructed from a `PolicySetup`.
template <class OwnPolicy>
void add_policy(const std::string& name) {
  add_policy(name,
             [](const PolicySetup& setup) -> std::unique_ptr<Policy> { return std::make_unique<OwnPolicy>(setup); });
}

/// The whole `fairway` program. Returns its exit code.
int run_program(int argc, const char* const* argv);

}  // namespace fairway
