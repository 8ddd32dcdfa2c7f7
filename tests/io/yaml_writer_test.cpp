#include "sim/io/documents/yaml_writer.h"

#include <doctest/doctest.h>

#include <sstream>
#include <string>
#include <vector>

#include "sim/io/documents/yaml_reader.h"

namespace fairway::testing {
namespace {

void check_reads_back(const std::string& text, YamlWriter::Layout layout) {
  std::stringstream stream;
  YamlWriter{stream}.comment(text).open_map(layout).key(text).open_list().text(text).value(text).close().close();
  CAPTURE(stream.str());
  YamlReader reader{stream, "written.yaml"};
  const YamlNode& map = *reader.next_document();
  REQUIRE(map.fields.size() == 1);
  CHECK(map.fields[0].key == text);
  CHECK(map.fields[0].items().size() == 2);
  for (const YamlNode* item : map.fields[0].items()) CHECK((item->is_scalar() && item->text == text));
}

TEST_CASE("any text reads back as it was written, as a key and as a value") {
  const std::vector<std::string> pieces = {"",   "<<", "null", "~",    "1e3",    "No",     "010",  "-",      "? ",
                                           ": ", " #", "*a",   "\"\\", "\n",     "\t",     "\x7F", "\u0085", "\u2028",
                                           "é",  "😀",  "[{,",  "---",  "\uFEFF", "\u00A0", {'\0'}, "1h30m"};
  for (const YamlWriter::Layout layout : {YamlWriter::kLines, YamlWriter::kOneLine}) {
    for (const std::string& first : pieces) {
      for (const std::string& second : pieces) check_reads_back(first + second, layout);
    }
    check_reads_back(std::string(2000, 'q'), layout);
    check_reads_back(std::string(400, '\1'), layout);
  }
}

TEST_CASE("words and amounts stay bare, and what another reader would convert is quoted") {
  std::ostringstream out;
  YamlWriter yaml{out};
  yaml.comment("made by hand").open_map().key("names").texts({"etl", "no", "1e3", "<<"});
  yaml.key("nodes").open_list().open_map(YamlWriter::kOneLine).key("memory").value("4Gi").key("up").time(kForever);
  yaml.close().close().close();
  CHECK(out.str() ==
        "# made by hand\n\nnames: [etl, \"no\", \"1e3\", \"<<\"]\nnodes:\n  - {memory: 4Gi, up: forever}\n");
}

}  // namespace
}  // namespace fairway::testing
