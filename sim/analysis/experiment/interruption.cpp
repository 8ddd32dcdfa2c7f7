#include "sim/analysis/experiment/interruption.h"

#include <atomic>
#include <csignal>

namespace fairway {
namespace {

std::atomic<bool> was_interrupted = false;
struct sigaction earlier_action {};

void note_interruption(int signal) {
  was_interrupted = true;
  sigaction(signal, &earlier_action, nullptr);
}

}  // namespace

InterruptionScope::InterruptionScope() {
  sigaction(SIGINT, nullptr, &earlier_action);
  if (earlier_action.sa_handler == SIG_IGN) return;  // As in a shell's background job.
  struct sigaction action {};
  action.sa_handler = note_interruption;
  action.sa_flags = SA_RESTART;
  sigaction(SIGINT, &action, nullptr);
}

InterruptionScope::~InterruptionScope() {
  sigaction(SIGINT, &earlier_action, nullptr);
  was_interrupted = false;
}

bool is_interrupted() { return was_interrupted.load(std::memory_order_relaxed); }

}  // namespace fairway
