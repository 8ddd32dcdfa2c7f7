#include <doctest/doctest.h>

#include "tests/config/test_tree.h"

namespace fairway::testing {
namespace {

TEST_CASE("numbers are read in Java's syntax") {
  const Properties properties = parse_properties("hex=0x10\nsigned= +7\nsuffix=2.5f\nexponent=1e2\nbare=.5");
  const PropertyReader reader{properties, kCapacityPrefix};
  CHECK(reader.int32("hex", 0) == 16);
  CHECK(reader.int32("signed", 0) == 7);
  CHECK(reader.float32("suffix", 0) == 2.5F);
  CHECK(reader.float64("exponent", 0) == 100);
  CHECK(reader.float32("bare", 0) == 0.5F);
  CHECK(reader.int64("absent", 3) == 3);
}

TEST_CASE("a malformed number is refused at its line, with a fix") {
  const Properties properties = parse_properties("percent=50%\nfraction=1.5\nhuge=3000000000\nword=inf");
  const PropertyReader reader{properties, kCapacityPrefix};
  CHECK_THROWS_WITH_AS((void)reader.float32("percent", 0), doctest::Contains("leave out the %"), InputError);
  CHECK_THROWS_WITH_AS((void)reader.int32("fraction", 0), doctest::Contains("test.conf:2"), InputError);
  CHECK_THROWS_AS((void)reader.int32("huge", 0), InputError);
  CHECK(reader.int64("huge", 0) == 3'000'000'000);
  CHECK_THROWS_AS((void)reader.float32("word", 0), InputError);
}

TEST_CASE("a boolean that is neither true nor false keeps its default") {
  const Properties properties = parse_properties("upper= TRUE\nother=yes");
  const PropertyReader reader{properties, kCapacityPrefix};
  CHECK(reader.boolean("upper", false));
  CHECK_FALSE(reader.boolean("other", false));
  CHECK(reader.boolean("other", true));
}

TEST_CASE("the readers that list their few entries find what the plain one finds") {
  const std::vector<std::string> names{"a",           "ba",    "root",  "root-x", "root.a.capacity",
                                       "root.root.a", "root/", "rootx", "z"};
  for (const int more : {0, 20}) {
    for (unsigned subset = 0; subset < 1U << names.size(); ++subset) {
      std::string lines = "yarn.scheduler.capacitz=0\nyarn.a=0";
      for (std::size_t place = 0; place < names.size(); ++place) {
        if ((subset >> place & 1U) != 0) lines += "\n" + names[place] + "=" + std::to_string(place);
      }
      for (int other = 0; other < more; ++other) lines += "\nother" + std::to_string(other) + "=0";
      CAPTURE(lines);
      const Properties properties = parse_properties(lines);
      const PropertyReader plain{properties, kCapacityPrefix};
      const PropertyReader defaults = PropertyReader::for_defaults(properties, kCapacityPrefix);
      const PropertyReader of_root = PropertyReader::of_queue(properties, "root");
      for (const std::string& name : names) {
        REQUIRE(defaults.text(name) == plain.text(name));
        if (name.starts_with("root.")) REQUIRE(of_root.text(name.substr(5)) == plain.text(name));
      }
    }
  }
}

TEST_CASE("variables are expanded when a value is read") {
  const Properties properties = parse_properties("yarn.size=40\nshare=${yarn.size}\nlost=${nothing}");
  const PropertyReader reader{properties, kCapacityPrefix};
  CHECK(reader.int32("share", 0) == 40);
  CHECK(reader.text("lost") == "${nothing}");
}

}  // namespace
}  // namespace fairway::testing
