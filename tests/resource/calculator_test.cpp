#include "scheduler/resource/calculator.h"

#include <doctest/doctest.h>

namespace fairway {
namespace {

Calculator with_gpus(Calculator::Kind kind) {
  ResourceTypes types;
  types.declare(ResourceTypes::kGpuName);
  return {kind, types};
}

TEST_CASE("the dominant calculator breaks a tie of largest shares by the next largest") {
  const Calculator calculator = with_gpus(Calculator::Kind::kDominant);
  const Resources total = Resources::of(1000, 100, 10);
  CHECK(calculator.compare(total, Resources::of(500, 10, 0), Resources::of(200, 50, 0)) < 0);
  CHECK(calculator.compare(total, Resources::of(500, 20, 0), Resources::of(200, 50, 0)) == 0);
  CHECK(calculator.compare_largest_share(total, Resources::of(500, 10, 0), Resources::of(200, 50, 0)) == 0);
}

TEST_CASE("the dominant calculator ignores a type that the cluster lacks") {
  const Calculator calculator = with_gpus(Calculator::Kind::kDominant);
  CHECK(calculator.compare(Resources::of(1000, 100, 0), Resources::of(1, 1, 5), Resources::of(1, 1, 0)) == 0);
}

TEST_CASE("the memory calculator grants one vcore and no GPU, whatever was asked") {
  const Calculator calculator = with_gpus(Calculator::Kind::kMemoryOnly);
  CHECK(calculator.normalize(Resources::of(1500, 4, 2), Resources::of(1024, 1), Resources::of(8192, 8, 8)) ==
        Resources::of(2048, 1, 0));
}

TEST_CASE("a float fraction just under its decimal loses a whole step when scaled down") {
  const Calculator calculator = with_gpus(Calculator::Kind::kDominant);
  CHECK(calculator.scale_down(Resources::of(10240, 10), 0.7F, Resources::of(1024, 1)) == Resources::of(6144, 6));
}

}  // namespace
}  // namespace fairway
