#include "sim/scenario/config_files/config_files.h"
#include "tests/import/importing.h"

namespace fairway::testing {
namespace {

std::string value_in(const std::string& text, const std::string& key) {
  const Properties properties = read_config_texts({{"config", text}}, {});
  const Property* property = properties.find(key);
  return property == nullptr ? "(none)" : property->value;
}

TEST_CASE("each vendor's spelling of a property gives the property") {
  for (const std::string text :
       {R"({"config": {"softwareConfig": {"properties": {"yarn:yarn.scheduler.minimum-allocation-mb": "256"}}}})",
        "config:\n  softwareConfig:\n    properties:\n      yarn:yarn.scheduler.minimum-allocation-mb: '256'\n",
        "yarn:yarn.scheduler.minimum-allocation-mb=256\n",
        "- Classification: yarn-site\n  Properties:\n    yarn.scheduler.minimum-allocation-mb: 256\n",
        R"({"items": [{"name": "yarn_scheduler_minimum_allocation_mb", "value": "256"}]})",
        R"({"items": [{"name": "resourcemanager_config_safety_valve", "value":
           "<property><name>yarn.scheduler.minimum-allocation-mb</name><value>256</value></property>"}]})"}) {
    CAPTURE(text);
    CHECK(value_in(text, "yarn.scheduler.minimum-allocation-mb") == "256");
  }
}

TEST_CASE("an include within an include is relative to the top file") {
  Sandbox sandbox;
  const auto including = [](const std::string& href) {
    return R"(<configuration xmlns:xi="http://www.w3.org/2001/XInclude"><xi:include href=")" + href +
           R"("/></configuration>)";
  };
  sandbox.write("parts/all.xml", including("parts/one.xml"));
  sandbox.write("parts/one.xml", R"(<configuration><property name="yarn.acl.enable" value="true"/></configuration>)");
  CHECK(read_config_files({sandbox.write("top.xml", including("parts/all.xml"))}, {}).find("yarn.acl.enable"));
}

}  // namespace
}  // namespace fairway::testing
