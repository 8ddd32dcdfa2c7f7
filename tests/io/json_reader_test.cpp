#include "sim/io/documents/json_reader.h"

#include <doctest/doctest.h>

#include <string>

namespace fairway::testing {
namespace {

std::string ids_in(InputFile& file) {
  std::string ids;
  const JsonReader reader{.on_object = [&](const YamlNode& object) { ids += object.require("id", "it").text(); },
                          .skipped_keys = {"plan"}};
  reader.read(file);
  return ids;
}

TEST_CASE("a skipped value may be nested to any depth") {
  const std::string deep = std::string(5000, '[') + R"({"id": 9})" + std::string(5000, ']');
  InputFile file{"events", R"({"plan": )" + deep + R"(, "id": 1} {"plan": "text", "id": 2})"};
  CHECK(ids_in(file) == "12");
  InputFile kept{"events", R"({"other": )" + deep + "}"};
  CHECK_THROWS_WITH(ids_in(kept), doctest::Contains("nested past the limit"));
}

TEST_CASE("an object that is cut off, at any byte, ends a log and is an error elsewhere") {
  const std::string whole = "{\"id\": 1}\n{\"id\": 2, \"ok\": true, \"name\": \"é\\n\", \"plan\": [-1.5]}";
  for (std::size_t size = whole.find('\n') + 2; size < whole.size(); ++size) {
    CAPTURE(size);
    InputFile file{"events", whole.substr(0, size)};
    CHECK_THROWS_AS(ids_in(file), InputError);
    InputFile log{"events", whole.substr(0, size)};
    log.read_as_log();
    CHECK(ids_in(log) == "1");
    CHECK(log.is_cut());
  }
}

}  // namespace
}  // namespace fairway::testing
