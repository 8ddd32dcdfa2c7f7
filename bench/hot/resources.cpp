#include <benchmark/benchmark.h>

#include "scheduler/resource/calculator.h"

namespace fairway {
namespace {

Calculator dominant_with_gpus() {
  ResourceTypes types;
  types.declare(ResourceTypes::kGpuName);
  return {Calculator::Kind::kDominant, types};
}

void fit_an_ask(benchmark::State& state) {
  Resources ask = Resources::of(4096, 2, 1);
  Resources room = Resources::of(65536, 20, 4);
  for ([[maybe_unused]] auto pass : state) {
    benchmark::DoNotOptimize(ask);
    benchmark::DoNotOptimize(room);
    benchmark::DoNotOptimize(ask.fits_in(room));
  }
}
BENCHMARK(fit_an_ask);

void compare_dominant_shares(benchmark::State& state) {
  const Calculator calculator = dominant_with_gpus();
  const Resources total = Resources::of(1 << 28, 96'000, 3200);
  Resources used = Resources::of(1 << 22, 900, 12);
  Resources limit = Resources::of(1 << 23, 3000, 100);
  for ([[maybe_unused]] auto pass : state) {
    benchmark::DoNotOptimize(used);
    benchmark::DoNotOptimize(limit);
    benchmark::DoNotOptimize(calculator.compare(total, used, limit));
  }
}
BENCHMARK(compare_dominant_shares);

void scale_a_limit(benchmark::State& state) {
  const Calculator calculator = dominant_with_gpus();
  Resources total = Resources::of(1 << 28, 96'000, 3200);
  for ([[maybe_unused]] auto pass : state) {
    benchmark::DoNotOptimize(total);
    benchmark::DoNotOptimize(calculator.scale_down(total, 0.07F, Resources::of(1024, 1)));
  }
}
BENCHMARK(scale_a_limit);

}  // namespace
}  // namespace fairway
