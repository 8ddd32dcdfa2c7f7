#include <doctest/doctest.h>

#include <sstream>

#include "sim/io/text/figures.h"
#include "sim/report/render/csv.h"
#include "sim/report/render/progress_bar.h"

namespace fairway {
namespace {

TEST_CASE("ordinary names go into CSV as they are, and others stay text") {
  CHECK(csv_cell("root.ml-team_2") == "root.ml-team_2");
  CHECK(csv_cell("a,b") == "\"a,b\"");
  CHECK(csv_cell("say \"hi\"\n") == "\"say \"\"hi\"\"\n\"");
  CHECK(csv_cell("=1+1") == "'=1+1");
  CHECK(csv_cell(" @sum(1,2)") == "\"' @sum(1,2)\"");
}

TEST_CASE("a CSV row holds unknown values and fractions") {
  std::ostringstream out;
  CsvWriter{out, "a,b,c,d"}.text("x").number({}).amount(500, 1000).amount(2000, 1000).end_row();
  CHECK(out.str() == "a,b,c,d\nx,,0.5,2\n");
}

TEST_CASE("times are rounded to two units unless asked for exactly") {
  CHECK(describe_time(0) == "0s");
  CHECK(describe_time(250) == "250ms");
  CHECK(describe_time(4'540) == "4.5s");
  CHECK(describe_time(59'990) == "1m");
  CHECK(describe_time(760'250) == "12m 40s");
  CHECK(describe_time(11'129'000) == "3h 5m");
  CHECK(describe_time(kForever) == "forever");
  CHECK(describe_time_exactly(760'250) == "12m 40.25s");
}

TEST_CASE("a small share is not shown as none, and large counts are grouped") {
  CHECK(describe_percent(0) == "0%");
  CHECK(describe_percent(0.0001) == "<0.1%");
  CHECK(describe_percent(0.0437) == "4.4%");
  CHECK(describe_percent(0.996) == "100%");
  CHECK(count_of(1, "app") == "1 app");
  CHECK(count_of(18'800'000, "app") == "18,800,000 apps");
}

TEST_CASE("a progress bar waits before it shows, and wipes itself") {
  std::ostringstream patient;
  ProgressBar{patient, std::chrono::hours{1}}.show(0.5, "half");
  CHECK(patient.str().empty());
  std::ostringstream eager;
  ProgressBar{eager, {}}.show(0.5, "half");
  CHECK(eager.str() == "\r\x1b[K[############            ]  50%  half\r\x1b[K");
}

}  // namespace
}  // namespace fairway
