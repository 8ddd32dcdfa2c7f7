#pragma once

#include "sim/scenario/workload/app_spec.h"

namespace fairway {

/// For a policy that knows no masters. An app that is nothing but its master keeps that as its one task.
inline void remove_master(AppSpec& app) {
  if (!app.submission.master) return;
  if (app.stages.empty()) {
    app.stages.push_back({.name = "am", .request = *app.submission.master, .duration = app.master_duration});
  }
  app.submission.master.reset();
  app.master_startup = app.master_heartbeat = app.master_linger = app.master_duration = 0;
}

}  // namespace fairway
