#pragma once

// The nodeorder and binpack plugins.

#include "scheduler/volcano/config/conf.h"

namespace fairway::volcano {

/// A node's pods as the scorers of Kubernetes count them.
struct ScoredLoad {
  double cpu = 0;
  double memory = 0;
  double gpus = 0;
  // With a little for each pod that asks for none.
  double assumed_cpu = 0;
  double assumed_memory = 0;

  void add(const Amounts& request, int times);
};

/// Higher wins. Nodes tie only where Volcano's floating point has them tie.
double score_node(const Conf& conf, const Amounts& request, const Amounts& allocatable, const Amounts& idle,
                  const ScoredLoad& load);

}  // namespace fairway::volcano
