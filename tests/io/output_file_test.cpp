#include "sim/io/files/output_file.h"

#include <doctest/doctest.h>
#include <unistd.h>

#include <array>

#include "scheduler/base/diagnostic.h"
#include "tests/support/sandbox.h"

namespace fairway::testing {
namespace {

TEST_CASE("a file keeps its old text until the new is committed") {
  Sandbox box;
  const std::string path = box.write("table.csv", "old");
  OutputFile{path}.stream() << "abandoned" << std::flush;
  CHECK(box.read("table.csv") == "old");

  OutputFile file{path};
  file.stream() << "new";
  file.commit();
  CHECK(box.read("table.csv") == "new");
  CHECK(box.names() == std::vector<std::string>{"table.csv"});
}

TEST_CASE("a link is written through") {
  Sandbox box;
  REQUIRE(symlink(box.write("real", "old").c_str(), box.path("link").c_str()) == 0);
  OutputFile file{box.path("link")};
  file.stream() << "new";
  file.commit();
  CHECK(box.read("real") == "new");
}

TEST_CASE("a pipe is written directly") {
  std::array<int, 2> ends{};
  REQUIRE(pipe(ends.data()) == 0);
  OutputFile file{"/dev/fd/" + std::to_string(ends[1])};
  file.stream() << "row";
  file.commit();
  std::string got(3, ' ');
  CHECK(read(ends[0], got.data(), got.size()) == 3);
  CHECK(got == "row");
  for (const int end : ends) close(end);
}

TEST_CASE("a missing folder, a folder and a full disk are errors") {
  const Sandbox box;
  CHECK_THROWS_AS(OutputFile{box.path("missing/table.csv")}, InputError);
  CHECK_THROWS_AS(OutputFile{box.path()}, InputError);
  OutputFile full{"/dev/full"};
  full.stream() << "row";
  CHECK_THROWS_AS(full.commit(), InputError);
}

}  // namespace
}  // namespace fairway::testing
