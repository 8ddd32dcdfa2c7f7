#include "sim/report/render/table.h"

#include <doctest/doctest.h>

#include <cmath>
#include <sstream>

namespace fairway {
namespace {

Table waits_table() {
  Table table{{{"queue", Table::kNames},
               {"p50", Table::kFigures, "wait"},
               {"max", Table::kFigures, "wait"},
               {"", Table::kWords}}};
  table.grouping_columns = 1;
  table.add_row({"größe", {"1s", 1040}, {"forever", INFINITY}, {"worse", Table::kBad}});
  table.add_row({"größe", {"-", NAN}});
  return table;
}

Table table_of_name(const std::string& name, Table::Kind kind) { return {{{"a", kind}}, {{name}}}; }

std::string rendered(const auto& write, const Table& table, const auto&... more) {
  std::ostringstream out;
  write(out, table, more...);
  return out.str();
}

TEST_CASE("a table as text aligns by characters") {
  CHECK(rendered(write_text, waits_table(), "") ==
        "       --- wait ---\n"
        "queue  p50      max\n"
        "größe   1s  forever  worse\n"
        "         -\n");
}

TEST_CASE("a table as Markdown stresses what is bad") {
  CHECK(rendered(write_markdown, waits_table()) ==
        "| queue | wait: p50 | wait: max |  |\n"
        "|---|--:|--:|---|\n"
        "| `größe` | 1s | forever | **worse** |\n"
        "|  | - |  |  |\n");
}

TEST_CASE("a table as CSV has exact figures, and a name in every row") {
  CHECK(rendered(write_csv, waits_table()) == "queue,wait: p50,wait: max,\ngröße,1040,inf,worse\ngröße,,,\n");
}

TEST_CASE("a table as HTML keeps the figures to sort by") {
  const std::string html = rendered(write_html, waits_table(), "Waits");
  CHECK(html.find("<th colspan=\"2\">wait</th>") != std::string::npos);
  CHECK(html.find(R"(<td class="figure" data-figure="1040">1s</td>)") != std::string::npos);
  CHECK(html.find(R"(<td class="words bad">worse</td>)") != std::string::npos);
}

TEST_CASE("a name stays text in every form, whichever column holds it") {
  for (const Table::Kind kind : {Table::kNames, Table::kWords, Table::kFigures}) {
    CHECK(rendered(write_text, table_of_name("\x1b[2J", kind), "").ends_with("\n?[2J\n"));
    CHECK(rendered(write_markdown, table_of_name("@a|<b>", kind)).ends_with("| `@a\\|<b>` |\n"));
    CHECK(rendered(write_csv, table_of_name("=1+1", kind)) == "a\n'=1+1\n");
    CHECK(rendered(write_html, table_of_name("<b>&", kind), "").find(">&lt;b>&amp;</td>") != std::string::npos);
  }
}

}  // namespace
}  // namespace fairway
