#include "sim/analysis/experiment/snapshots.h"

#include <doctest/doctest.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <ostream>
#include <stdexcept>
#include <string>
#include <vector>

namespace fairway::testing {
namespace {

using Lines = std::vector<std::string>;
using Work = std::function<void(std::size_t, const LineSink&)>;

Lines lines_of(std::size_t count, const Work& work, std::size_t enough = SIZE_MAX) {
  Lines lines;
  for_each_in_processes(
      count, 1, work, [&](std::string_view line) { lines.emplace_back(line); }, [&] { return lines.size() >= enough; });
  CHECK(waitpid(-1, nullptr, WNOHANG) == -1);
  return lines;
}

TEST_CASE("a copy goes on from the snapshot, which then goes on unchanged") {
  const std::string long_line(200'000, 'x');
  const Lines lines = lines_of(2, [&](std::size_t index, const LineSink& send) {
    std::string state = std::to_string(index);
    if (go_on_in_copy()) state += long_line;
    send(state);
  });
  CHECK(lines == Lines{"0" + long_line, "0", "1" + long_line, "1"});
}

TEST_CASE("work that throws or is killed ends with its snapshots, and the rest goes on") {
  const Lines lines = lines_of(3, [](std::size_t index, const LineSink& send) {
    if (go_on_in_copy()) {
      send("copy");
      if (index == 0) throw std::runtime_error{"failed"};
      if (index == 1) kill(getpid(), SIGKILL);
    } else {
      send("snapshot of " + std::to_string(index));
    }
  });
  CHECK(lines == Lines{"copy", "copy", "copy", "snapshot of 2"});
}

TEST_CASE("work that is no longer wanted is ended") {
  const auto endless = [](std::size_t, const LineSink& send) {
    if (!go_on_in_copy()) return;
    send("begun");
    pause();
  };
  CHECK(lines_of(5, endless, 1) == Lines{"begun"});
}

}  // namespace
}  // namespace fairway::testing
