#include "sim/report/run/junit.h"

#include <algorithm>
#include <span>

#include "sim/io/documents/xml_writer.h"
#include "sim/io/text/printable.h"

namespace fairway {
namespace {

// XML cannot hold control characters or U+FFFF, even escaped, so users' text goes through `printable`.

void write_counts(XmlWriter& xml, std::span<const ScenarioOutcome> outcomes) {
  std::size_t tests = 0;
  std::size_t failures = 0;
  std::size_t errors = 0;
  for (const ScenarioOutcome& outcome : outcomes) {
    tests += std::max<std::size_t>(outcome.checks.size(), 1);
    failures += outcome.failures();
    errors += outcome.error ? 1 : 0;
  }
  xml.attribute("tests", std::to_string(tests)).attribute("failures", std::to_string(failures));
  xml.attribute("errors", std::to_string(errors));
}

void open_case(XmlWriter& xml, const std::string& file, const std::string& name) {
  xml.open("testcase").attribute("classname", printable(file)).attribute("name", printable(name));
  // CI tools require a time. The real one would make each file differ, and the simulated one is not what they mean.
  xml.attribute("file", printable(file)).attribute("time", "0.000");
}

void write_problem(XmlWriter& xml, const char* kind, const std::string& message) {
  xml.open(kind).attribute("message", printable(message.substr(0, message.find('\n'))));
  xml.text(printable_lines(message)).close();
}

void write_suite(XmlWriter& xml, const ScenarioOutcome& outcome) {
  xml.open("testsuite").attribute("name", printable(outcome.file));
  write_counts(xml, {&outcome, 1});
  if (outcome.checks.empty()) {
    open_case(xml, outcome.file, "runs");
    if (outcome.error) write_problem(xml, "error", *outcome.error);
    xml.close();
  }
  for (const ScenarioOutcome::Check& check : outcome.checks) {
    open_case(xml, outcome.file, check.text.title + " is " + check.text.wanted);
    xml.attribute("line", std::to_string(check.line));
    if (!check.passed) write_problem(xml, "failure", check.text.comparison());
    xml.close();
  }
  xml.close();
}

}  // namespace

void write_junit(std::ostream& out, const std::vector<ScenarioOutcome>& outcomes) {
  XmlWriter xml;
  xml.open("testsuites").attribute("name", "fairway");
  write_counts(xml, outcomes);
  for (const ScenarioOutcome& outcome : outcomes) write_suite(xml, outcome);
  out << xml.finish();
}

}  // namespace fairway
