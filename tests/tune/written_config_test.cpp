#include <doctest/doctest.h>

#include "sim/report/export/config_rewriter.h"
#include "sim/scenario/reading/scenario_reader.h"
#include "tests/support/sandbox.h"

namespace fairway::testing {
namespace {

/// "@" stands for the prefix of a queue's properties.
std::string with_prefix(std::string text) {
  for (std::size_t at = text.find('@'); at != std::string::npos; at = text.find('@')) {
    text.replace(at, 1, "yarn.scheduler.capacity.root.");
  }
  return text;
}

TunedConfig rewritten(const std::string& xml, const std::string& setting, const std::string& value) {
  Sandbox box;
  box.write("c.xml", with_prefix(xml));
  box.write("more.xml", with_prefix("<configuration><property name='@a.capacity' value='1'/></configuration>"));
  const Scenario scenario = read_scenario_file(
      box.write("s.yaml", "cluster: {nodes: [{memory: 8Gi, vcores: 8}]}\nscheduler: {config: [c.xml]}\n"));
  return ConfigRewriter{scenario}.rewrite({{with_prefix("@" + setting), value}}, [](const Diagnostic&) {});
}

TEST_CASE("only the value that takes effect changes, however it is written") {
  const std::vector<std::pair<std::string, std::string>> surroundings{
      {"\xEF\xBB\xBF<configuration>\r\n\t<property><name>@a.capacity</name><value> ",
       " </value></property>\r\n</configuration>"},
      {"<configuration><property><value><!-- 60 --><![CDATA[",
       "]]></value><name>\n@a.capacity\n</name></property></configuration>"},
      {"<configuration><property name='@a.capacity' value='", "'/></configuration>"},
      {"<configuration><property><name>@a.capacity</name><value>1</value></property><property><name>@a.capacity</"
       "name><value>",
       "</value></property><!-- <property><name>@a.capacity</name><value>2</value></property> --></configuration>"}};
  for (const auto& around : surroundings) {
    const auto holding = [&](const char* value) { return around.first + value + around.second; };
    CHECK(rewritten(holding("60"), "a.capacity", "7").text == with_prefix(holding("7")));
  }
}

TEST_CASE("a new property joins its queue's, in the file's layout, and the diff shows it") {
  const std::string head =
      "<configuration>\r\n\t<property>\r\n\t\t<name>@a.capacity</name>\r\n\t\t<value>60</value>\r\n\t</property> <!-- "
      "promised -->\r\n";
  const std::string added =
      "\t<property>\r\n\t\t<name>@a.user-limit-factor</name>\r\n\t\t<value>2</value>\r\n\t</property>\r\n";
  const std::string tail = "\t<property><name>@b.capacity</name><value>40</value></property>\r\n</configuration>\r\n";
  const TunedConfig config = rewritten(head + tail, "a.user-limit-factor", "2");
  CHECK(config.text == with_prefix(head + added + tail));
  CHECK(config.diff.find("@@ -3,5 +3,9 @@") != std::string::npos);
  CHECK(config.diff.find("\n+\t\t<value>2</value>") != std::string::npos);
}

TEST_CASE("a value from an included file is overridden after it") {
  const std::string head =
      "<configuration><property><name>@a.state</name><value>RUNNING</value></property><include href='more.xml'/>";
  CHECK(rewritten(head + "</configuration>", "a.capacity", "7").text ==
        with_prefix(head + "<property><name>@a.capacity</name><value>7</value></property></configuration>"));
}

TEST_CASE("a value that followed the changed one through a variable stays what was simulated") {
  const std::string xml =
      "<configuration><property name='@a.capacity' value='50'/><property name='@b.maximum-capacity' "
      "value='${@a.capacity}'/></configuration>";
  CHECK(rewritten(xml, "a.capacity", "7").text.find("maximum-capacity' value='50'") != std::string::npos);
}

}  // namespace
}  // namespace fairway::testing
