#include "sim/app/rendezvous.h"

namespace fairway {

void Rendezvous::expect(int change) {
  missing_ += change;
  if (change < 0 && missing_ == 0) start();
}

void Rendezvous::arrive(ContainerId container, Millis duration) {
  members_[container] = {duration, host_.now()};
  expect(-1);
}

void Rendezvous::leave(ContainerId container) {
  const Member member = members_.extract(container).mapped();
  if (missing_ > 0) {
    host_.note_waste({container, Waste::Kind::kIdle, host_.now() - member.waits_since});
  } else {
    host_.note_waste({container, Waste::Kind::kRestart, progress_.spent_restarting(host_.now())});
  }
}

void Rendezvous::lose(ContainerId container, Waste::Kind kind) {
  if (missing_++ == 0) stop(kind);
  leave(container);
}

void Rendezvous::set_slowdown(int thousandths) {
  if (missing_ > 0 || progress_.began != host_.now()) return;
  progress_.slowdown = thousandths;
  for (const auto& [container, member] : members_) host_.set_due(container, progress_.due(member.duration));
}

void Rendezvous::start() {
  progress_.began = host_.now();
  for (const auto& [container, member] : members_) {
    host_.note_waste({container, Waste::Kind::kIdle, host_.now() - member.waits_since});
    host_.set_due(container, progress_.due(member.duration));
  }
}

void Rendezvous::stop(Waste::Kind kind) {
  const TaskProgress before = progress_;
  const Millis lost_ms = progress_.roll_back(host_.now(), app_);
  for (auto& [container, member] : members_) {
    host_.note_waste({container, Waste::Kind::kRestart, before.spent_restarting(host_.now())});
    host_.note_waste({container, kind, lost_ms});
    host_.set_due(container, kForever);
    member.waits_since = host_.now();
    if (progress_.saved_ms > before.saved_ms && member.duration < kForever) host_.note_progress();
  }
}

}  // namespace fairway
