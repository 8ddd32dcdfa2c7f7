#include <doctest/doctest.h>

#include <cstdlib>

#include "sim/scenario/config_files/config_files.h"
#include "tests/check/config_folder.h"

namespace fairway::testing {
namespace {

constexpr const char* kQueues = "yarn.scheduler.capacity.root.queues";

struct Files : ConfigFolder {
  Properties read(std::string_view bytes) const { return read_config_files({write("config", bytes)}, {}); }

  std::string queues(std::string_view bytes) const {
    const Properties properties = read(bytes);
    const Property* property = properties.find(kQueues);
    return property == nullptr ? "(unset)" : property->value;
  }

  int line_of_queues(std::string_view bytes) const { return read(bytes).entries().at(kQueues).origin.line; }

  Diagnostic refusal(std::string_view bytes) const {
    try {
      read(bytes);
    } catch (const InputError& error) {
      return error.diagnostic();
    }
    return {.cause = "(accepted)"};
  }
};

std::string with_includes(const std::string& body) {
  return R"(<configuration xmlns:xi="http://www.w3.org/2001/XInclude">)" + body + "</configuration>";
}

std::string queues_property(const std::string& rest) {
  return std::string{"<property><name>"} + kQueues + "</name>" + rest + "</property>";
}

TEST_CASE_FIXTURE(Files, "the later value wins, in one file and across files, and keeps its place") {
  const std::string first = write("first.xml", hadoop_xml({"~root.queues=a", "~node-locality-delay=1"}));
  const std::string second = write("second.xml", hadoop_xml({"~root.queues=b", "~root.queues=c"}));
  const Properties properties = read_config_files({first, second}, {});
  CHECK(properties.find(kQueues)->value == "c");
  CHECK(properties.find(kQueues)->origin.file == second);
  CHECK(properties.find(kQueues)->origin.line == 3);
  CHECK(properties.entries().size() == 2);
}

TEST_CASE_FIXTURE(Files, "a final value stays, and only the exact word true makes it final") {
  const std::string later = queues_property("<value>b</value>");
  CHECK(queues(with_includes(queues_property("<value>a</value><final>true</final>") + later)) == "a");
  CHECK(queues(with_includes(queues_property("<value>a</value><final> true</final>") + later)) == "b");
  CHECK(queues(with_includes(queues_property("<final>true</final>") + later)) == "(unset)");
}

TEST_CASE_FIXTURE(Files, "names are trimmed and values are not, and an empty value sets nothing") {
  CHECK(queues(hadoop_xml({"\n  yarn.scheduler.capacity.root.queues\n= a "})) == " a ");
  CHECK(queues(hadoop_xml({"~root.queues=a", "~root.queues="})) == "a");
  CHECK(queues(hadoop_xml({"~root.queues=a", "~root.queues= "})) == " ");
  CHECK(queues(hadoop_xml({"~root.queues=a<!-- b -->,<![CDATA[c]]>&amp;&#100;"})) == "a,c&d");
}

TEST_CASE_FIXTURE(Files, "a property may be written as attributes") {
  CHECK(queues(with_includes(R"(<property name="yarn.scheduler.capacity.root.queues" value="a" final="true"/>)" +
                             queues_property("<value>b</value>"))) == "a");
}

TEST_CASE_FIXTURE(Files, "keys that do not bear on scheduling are dropped, but serve as variables") {
  const Properties properties = read(hadoop_xml({"team=e${more}", "more=tl", "~root.queues=${team},b"}));
  CHECK(properties.entries().size() == 1);
  CHECK(properties.find(kQueues)->value == "etl,b");
}

TEST_CASE_FIXTURE(Files, "expansion stops at an unknown variable, and at one that names itself") {
  CHECK(queues(hadoop_xml({"a=1", "~root.queues=${a},${unknown},${a}"})) == "1,${unknown},${a}");
  CHECK(queues(hadoop_xml({"a=x${a}", "~root.queues=${a}"})) == "${a}");
  CHECK(queues(hadoop_xml({"a=1", "b1=c", "~root.queues=${b${a}}"})) == "c");
  CHECK(mentions(refusal(hadoop_xml({"a=${b}", "b=${a}", "~root.queues=${a}"})).cause, "19 substitutions"));
}

TEST_CASE_FIXTURE(Files, "variables may come from the environment, with a default") {
  setenv("FAIRWAY_TEST_EMPTY", "", 1);
  setenv("FAIRWAY_TEST_QUEUE", "q", 1);
  CHECK(queues(hadoop_xml({"~root.queues=${env.FAIRWAY_TEST_QUEUE:-a}${env.FAIRWAY_TEST_EMPTY:-b}"
                           "${env.FAIRWAY_TEST_EMPTY-c}${env.FAIRWAY_TEST_UNSET-d}"})) == "qbd");
}

TEST_CASE("variables that remain after the merge may name Hadoop's defaults") {
  Properties properties;
  properties.set("yarn.scheduler.minimum-allocation-mb", "${yarn.scheduler.maximum-allocation-mb}");
  expand_variables(properties);
  CHECK(properties.find("yarn.scheduler.minimum-allocation-mb")->value == "8192");
}

TEST_CASE_FIXTURE(Files, "a file of mapping rules is found beside the config") {
  Properties properties =
      read(hadoop_xml({"~mapping-rule-format=json", "~mapping-rule-json-file=/no/such/rules.json"}));
  CHECK_THROWS_AS(expand_variables(properties), InputError);
  write("rules.json", "{}");
  expand_variables(properties);
  CHECK(properties.entries().at("yarn.scheduler.capacity.mapping-rule-json").value == "{}");
}

TEST_CASE_FIXTURE(Files, "an include is read in place, and its fallback only if the file is missing") {
  const std::string included = write("part.xml", hadoop_xml({"~root.queues=included"}));
  const std::string fallback = "<xi:fallback>" + queues_property("<value>fallback</value>") + "</xi:fallback>";
  CHECK(queues(with_includes(R"(<xi:include href="part.xml">)" + fallback + "</xi:include>")) == "included");
  CHECK(queues(with_includes(R"(<xi:include href="gone.xml">)" + fallback + "</xi:include>")) == "fallback");
  CHECK(read(with_includes("<xi:include href='file://" + included + "'/>")).find(kQueues)->origin.file == included);
  CHECK(mentions(refusal(with_includes(R"(<xi:include href="gone.xml"/>)")).cause, "gone.xml"));
  CHECK(mentions(refusal(with_includes(R"(<xi:include href="hdfs:///conf/a.xml"/>)")).cause, "only local files"));
}

TEST_CASE_FIXTURE(Files, "includes are bounded in depth and in number") {
  CHECK(mentions(refusal(with_includes(R"(<xi:include href="config"/>)")).cause, "16 deep"));
  write("part.xml", "<configuration/>");
  std::string many;
  for (int count = 0; count < ConfigBytes::kMaxFiles; ++count) many += R"(<xi:include href="part.xml"/>)";
  CHECK(mentions(refusal(with_includes(many)).cause, "at most 1000 files"));
}

TEST_CASE_FIXTURE(Files, "XML is read in the encoding that it declares") {
  const std::string xml = hadoop_xml({"~root.queues=a"});
  std::string wide = "\xFF\xFE";
  for (const char letter : xml) wide.append({letter, '\0'});
  CHECK(queues(wide) == "a");
  CHECK(queues("\xEF\xBB\xBF" + xml) == "a");
  CHECK(queues(R"(<?xml version="1.0" encoding="ISO-8859-1"?>)" + hadoop_xml({"~root.queues=\xE9"})) == "é");
  CHECK(queues(R"(<?xml version="1.0" encoding="GBK"?>)" + hadoop_xml({"~root.queues=\xB6\xD3"})) == "队");
}

TEST_CASE_FIXTURE(Files, "XML that is not well-formed is refused at its line") {
  CHECK(refusal("<property/>\n<property/>").origin.line == 2);
  CHECK(refusal(hadoop_xml({"a=1", "b=x & y"})).origin.line == 3);
  CHECK(mentions(refusal("<configuration><property/>").cause, "not well-formed"));
  CHECK(mentions(refusal("<configuration><xi:include/></configuration>").cause, "prefix"));
  CHECK(mentions(refusal(R"(<!DOCTYPE c [<!ENTITY e "a">]>)" + hadoop_xml({"a=&e;"})).cause, "entity"));
}

TEST_CASE_FIXTURE(Files, "Ambari's JSON is read, and its attributes are not taken for values") {
  const char* reply = R"({"items": [{"type": "capacity-scheduler",
      "properties": {"yarn.scheduler.capacity.root.queues": "a,b"},
      "properties_attributes": {"final": {"yarn.scheduler.capacity.root.queues": "true"}}}]})";
  CHECK(queues(reply) == "a,b");
  CHECK(line_of_queues(reply) == 2);
  CHECK(queues(R"({"properties": {"capacity-scheduler": "x=1\nyarn.scheduler.capacity.root.queues=a"}})") == "a");
}

TEST_CASE_FIXTURE(Files, "EMR's JSON is read, with the file that each property belongs to") {
  const ConfigFiles config = load_config_files({write("emr.json", R"([
      {"Properties": {"yarn.scheduler.maximum-allocation-mb": 4096}, "Classification": "yarn-site"}])")},
                                               {});
  REQUIRE(config.entries.size() == 1);
  CHECK(config.entries[0].section == "yarn-site");
  CHECK(config.entries[0].value == "4096");
}

TEST_CASE_FIXTURE(Files, "a reply of /scheduler-conf is read") {
  CHECK(queues(R"({"property": [{"value": "a", "name": "yarn.scheduler.capacity.root.queues"}]})") == "a");
}

TEST_CASE_FIXTURE(Files, "bad JSON is refused at its line") {
  CHECK(refusal("{\n\"properties\": {,}}").origin.line == 2);
  CHECK(mentions(refusal(std::string(1000, '[')).cause, "nested"));
  CHECK(mentions(refusal(R"({"yarn.scheduler.capacity.root.queues": ["a"]})").cause, "list"));
}

TEST_CASE_FIXTURE(Files, "key=value text is read as people save it") {
  const char* text = "\xEF\xBB\xBFOur queues\r\n\r\n# note=1\r\nyarn.scheduler.capacity.root.queues = a,b\r\n";
  CHECK(queues(text) == "a,b");
  CHECK(line_of_queues(text) == 4);
  CHECK(queues("yarn.scheduler.capacity.root.queues= a  ") == " a");
  CHECK(refusal("a=1\nyarn.scheduler.capacity.root.queues: a").origin.line == 2);
  CHECK(mentions(refusal("just some words").cause, "not a Hadoop config"));
  CHECK(mentions(refusal(" \n").cause, "empty"));
}

TEST_CASE_FIXTURE(Files, "the environment files of Docker images are read") {
  CHECK(queues("HADOOP_HOME=/opt\nCAPACITY-SCHEDULER.XML_yarn.scheduler.capacity.root.queues=a") == "a");
  CHECK(read("export YARN_CONF_yarn_scheduler_maximum___allocation___mb=\"9\"")
            .entries()
            .at("yarn.scheduler.maximum-allocation-mb")
            .value == "9");
}

}  // namespace
}  // namespace fairway::testing
