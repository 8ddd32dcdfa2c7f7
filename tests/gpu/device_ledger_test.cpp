// G1 to G12 are the cases of Hadoop's TestGpuResourceAllocator.

#include "scheduler/gpu/device_ledger.h"

#include <doctest/doctest.h>
#include <fmt/format.h>

#include <array>

namespace fairway {
namespace {

using Status = DeviceAnswer::Status;
using Gpus = std::vector<GpuDevice>;

struct GpuNode {
  DeviceStore store;
  DeviceLedger ledger{store};

  void add_minors(int first, int last) {
    for (int minor = first; minor <= last; ++minor) ledger.add({1, minor});
  }
  /// Retries until the ledger gives its last word, and leaves the time taken in `waited`.
  DeviceAnswer ask(DeviceHolder holder, int count, Millis limit = 100) {
    DeviceRequest request{.holder = holder, .count = count, .wait_limit = limit};
    DeviceAnswer answer;
    attempts = 0;
    do {
      answer = ledger.assign(request);
      ++attempts;
    } while (answer.status == Status::kRetry);
    waited = request.waited;
    return answer;
  }
  [[nodiscard]] std::string counts() const {
    return fmt::format("{}/{}/{}", ledger.used(), ledger.total(), ledger.free());
  }
  void check_last_write(std::size_t writes, DeviceHolder holder, const Gpus& devices) const {
    REQUIRE(store.records().size() == writes);
    CHECK(store.records().back().holder == holder);
    CHECK(store.records().back().resource == "yarn.io/gpu");
    CHECK(store.records().back().devices == devices);
  }

  Millis waited = 0;
  int attempts = 0;
};

TEST_CASE_FIXTURE(GpuNode, "G1: a new ledger is empty") {
  CHECK(counts() == "0/0/0");
  CHECK(store.records().empty());
}

TEST_CASE_FIXTURE(GpuNode, "G2: an added device is free") {
  add_minors(1, 1);
  CHECK(counts() == "0/1/1");
}

TEST_CASE_FIXTURE(GpuNode, "G3: devices are kept by index, then minor") {
  for (const int minor : {3, 1, 2}) ledger.add({1, minor});
  CHECK(counts() == "0/3/3");
  ledger.add({0, 9});
  CHECK(ledger.devices() == Gpus{{0, 9}, {1, 1}, {1, 2}, {1, 3}});
}

TEST_CASE_FIXTURE(GpuNode, "G4: adding a device again changes nothing") {
  add_minors(1, 1);
  add_minors(1, 1);
  CHECK(counts() == "0/1/1");
}

TEST_CASE_FIXTURE(GpuNode, "G5: a request for none is denied every device") {
  add_minors(1, 1);
  const DeviceAnswer answer = ask(5, 0);
  CHECK(answer.status == Status::kGranted);
  CHECK(answer.allowed.empty());
  CHECK(ledger.denied(5) == Gpus{{1, 1}});
  CHECK(store.records().empty());
}

TEST_CASE_FIXTURE(GpuNode, "G6: a grant is stored") {
  add_minors(1, 1);
  CHECK(ask(5, 1).allowed == Gpus{{1, 1}});
  CHECK(ledger.denied(5).empty());
  CHECK(counts() == "1/1/0");
  check_last_write(1, 5, {{1, 1}});
}

TEST_CASE_FIXTURE(GpuNode, "G7: a shortage is reported without a wait") {
  add_minors(1, 1);
  const DeviceAnswer answer = ask(5, 2);
  CHECK(answer.status == Status::kShortage);
  CHECK(answer.error == "container 5 needs 2 GPUs, and 1 are free");
  CHECK(waited == 0);
  CHECK(counts() == "0/1/1");
}

TEST_CASE_FIXTURE(GpuNode, "G8, G10: a request times out on a releasing holder, and succeeds after the release") {
  add_minors(1, 3);
  CHECK(ask(5, 2).allowed == Gpus{{1, 1}, {1, 2}});
  CHECK(ledger.denied(5) == Gpus{{1, 3}});
  check_last_write(1, 5, {{1, 1}, {1, 2}});
  ledger.begin_release(5);
  CHECK(ask(6, 2).status == Status::kTimeout);
  CHECK(waited == 1000);
  CHECK(counts() == "2/3/1");

  ledger.release(5);
  CHECK(ask(6, 2).allowed == Gpus{{1, 1}, {1, 2}});
  CHECK(ledger.denied(6) == Gpus{{1, 3}});
  check_last_write(1, 6, {{1, 1}, {1, 2}});
}

TEST_CASE_FIXTURE(GpuNode, "G9: running holders are not waited for") {
  add_minors(1, 6);
  CHECK(ask(5, 3).allowed == Gpus{{1, 1}, {1, 2}, {1, 3}});
  CHECK(ledger.denied(5).size() == 3);
  CHECK(counts() == "3/6/3");
  check_last_write(1, 5, {{1, 1}, {1, 2}, {1, 3}});
  CHECK(ask(6, 2).allowed == Gpus{{1, 4}, {1, 5}});
  CHECK(ledger.denied(6).size() == 4);
  CHECK(counts() == "5/6/1");
  CHECK(ask(7, 2).status == Status::kShortage);
  check_last_write(2, 6, {{1, 4}, {1, 5}});
}

TEST_CASE_FIXTURE(GpuNode, "G11: many containers share no device") {
  add_minors(0, 99);
  for (int k = 0; k < 33; ++k) {
    const Gpus expected{{1, 3 * k}, {1, 3 * k + 1}, {1, 3 * k + 2}};
    CHECK(ask(111 + k, 3).allowed == expected);
    CHECK(ledger.denied(111 + k).size() == 97);
    check_last_write(k + 1, 111 + k, expected);
  }
  CHECK(counts() == "99/100/1");
  CHECK(ask(200, 1).allowed == Gpus{{1, 99}});
}

TEST_CASE_FIXTURE(GpuNode, "G12: a failed store write is rolled back") {
  add_minors(0, 0);
  store.fail_next_writes(1000);
  const DeviceAnswer answer = ask(5, 1);
  CHECK(answer.status == Status::kStoreFailed);
  CHECK(answer.allowed.empty());
  CHECK(counts() == "0/1/1");
  CHECK(store.records().empty());
}

TEST_CASE_FIXTURE(GpuNode, "YARN's limit allows 121 attempts, and a waiter can be overtaken") {
  add_minors(1, 2);
  ask(5, 1);
  ledger.begin_release(5);
  CHECK(ask(6, 2, DeviceRequest{}.wait_limit).status == Status::kTimeout);
  CHECK(attempts == 121);

  DeviceRequest waiter{.holder = 7, .count = 2};
  CHECK(ledger.assign(waiter).status == Status::kRetry);
  CHECK(ask(8, 1).status == Status::kGranted);
  CHECK(ledger.assign(waiter).status == Status::kShortage);
}

TEST_CASE_FIXTURE(GpuNode, "recovery marks stored devices, and keeps those marked before a failure") {
  add_minors(1, 3);
  const std::array<DeviceHolder, 2> known{5, 6};
  CHECK(ledger.recover({9, "yarn.io/gpu", {{1, 1}}}, known) == "container 9 is not on the node");
  CHECK(ledger.recover({5, "yarn.io/fpga", {{1, 1}}}, known) == "yarn.io/fpga is not a GPU");
  CHECK(ledger.recover({5, "yarn.io/gpu", {{1, 7}}}, known) == "GPU 1:7 is not on the node");
  CHECK(counts() == "0/3/3");
  CHECK_FALSE(ledger.recover({5, "yarn.io/gpu", {{1, 2}}}, known));
  CHECK(ledger.recover({6, "yarn.io/gpu", {{1, 1}, {1, 2}}}, known) == "GPU 1:2 is in use");
  CHECK(ledger.allowed(6) == Gpus{{1, 1}});
  ledger.release(99);
  CHECK(counts() == "2/3/1");
}

}  // namespace
}  // namespace fairway
