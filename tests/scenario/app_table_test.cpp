#include "sim/scenario/workload/app_packing.h"
#include "tests/scenario/reading.h"
#include "tests/support/sandbox.h"

namespace fairway::testing {
namespace {

Scenario read_table(std::string_view table) {
  Sandbox sandbox;
  sandbox.write("apps.txt", table);
  return read_scenario_file(sandbox.write("s.yaml", kCluster + "apps: apps.txt"));
}

/// Everything about the apps but their lines.
std::string essence(const Scenario& scenario) {
  std::string bytes;
  for (std::uint32_t index = 0; index < scenario.workload->size(); ++index) {
    AppSpec app = scenario.workload->app(index);
    app.line = 0;
    pack_app(app, bytes);
  }
  return bytes;
}

TEST_CASE("a table gives the apps that YAML does, however it was exported") {
  const std::string wanted = essence(read_with_cluster(R"(apps:
  - {name: a, queue: etl, stages: [{name: map, count: 2, memory: 1.5Gi, duration: 90}, {name: sum, duration: 5, after: map}]}
  - {name: "b, the second", submit: 1m, stages: [{duration: 1}]}
)"));
  for (const std::string table :
       {"app,queue,submit,stage,count,memory,duration,after\n"
        "a,etl,0,map,2,1536,90,\na,etl,0,sum,,,5,map\n\"b, the second\",,1m,,,,1,\n",

        "\xEF\xBB\xBFJobs of March\r\n\r\nApp;Queue;Submit Time;Stage;Count;Memory (GB);duration_ms;After;Cost "
        "centre\r\n"
        "a;etl;2024-03-01 10:00:00;map;2;1,5;90000;NULL;x\r\n;;;;;;;;\r\n"
        "b, the second;;2024-03-01T10:01:00Z;;;;1000;;y\r\na;;;sum;;;5000;map;x\r\n",

        R"({"app": "a", "queue": "etl", "stage": "map", "count": 2, "memory": "1.5Gi", "duration": 90}
              {"app": "a", "stage": "sum", "duration": 5, "after": ["map"], "memory": null}

              {"app": "b, the second", "submit_ms": 6e4, "duration": 1})"}) {
    CHECK_MESSAGE(essence(read_table(table)) == wanted, table);
  }
}

TEST_CASE("a bad table is refused with its own name and line") {
  const auto check = [](std::string_view table, const std::vector<std::string>& parts) {
    check_mentions(refusal_of([&] { read_table(table); }), parts);
  };
  check("app,duration\na,1\nb,soon\n", {"apps.txt:3", "'soon'"});
  check("app,memroy,duration\na,1,1\n", {"apps.txt:1", "'memory'"});
  check("app,duration\na,1,5\n", {"apps.txt:2", "3 cells"});
  check("app,count,duration\na,1,1\nb,1", {"apps.txt:3", "cut off"});
  check("app,duration\n\"a,1\n", {"apps.txt:2", "never closed"});
  check("app,submit,duration\na,01/02/2024,1\n", {"apps.txt:2", "year first"});
  check("app,queue,stage,duration\na,x,one,1\na,y,two,1\n", {"apps.txt:3", "'queue'", "line 2"});
  check("app;memory;duration\na;4.096;1\n", {"apps.txt:2", "decimals or thousands"});
  check("app,submit,duration\na,45352.08333,1\n", {"apps.txt:2", "count of days"});
  check("app,duration\ra,1\rTotal,1\r", {"apps.txt:3", "sum up"});
  check("a,1\nb,2\n", {"no header"});
  check("{\"app\": \"a\", \"duration\": 1}\n{\"app\": \"b\", \"dur", {"apps.txt:2", "cut off"});
}

}  // namespace
}  // namespace fairway::testing
