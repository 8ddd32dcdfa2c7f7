#include "sim/report/run/junit.h"

#include <algorithm>
#include <pugixml.hpp>

#include "sim/io/text/printable.h"

namespace fairway {
namespace {

struct Counts {
  std::size_t tests = 0;
  std::size_t failures = 0;
  std::size_t errors = 0;
};

/// XML cannot hold control characters or U+FFFF, even escaped.
void set_text(pugi::xml_node node, const char* attribute, const std::string& text) {
  node.append_attribute(attribute) = printable(text).c_str();
}

void set_counts(pugi::xml_node node, const Counts& counts) {
  node.append_attribute("tests") = counts.tests;
  node.append_attribute("failures") = counts.failures;
  node.append_attribute("errors") = counts.errors;
}

pugi::xml_node add_case(pugi::xml_node suite, const std::string& file, const std::string& name) {
  pugi::xml_node test = suite.append_child("testcase");
  set_text(test, "classname", file);
  set_text(test, "name", name);
  set_text(test, "file", file);
  // CI tools require it. The real time would make each file differ, and the simulated time is not what they mean.
  set_text(test, "time", "0.000");
  return test;
}

void add_problem(pugi::xml_node test, const char* kind, const std::string& message) {
  pugi::xml_node problem = test.append_child(kind);
  set_text(problem, "message", message.substr(0, message.find('\n')));
  problem.text() = printable_lines(message).c_str();
}

Counts add_suite(pugi::xml_node suites, const ScenarioOutcome& outcome) {
  const Counts counts{std::max<std::size_t>(outcome.checks.size(), 1), outcome.failures(), outcome.error ? 1U : 0U};
  pugi::xml_node suite = suites.append_child("testsuite");
  set_text(suite, "name", outcome.file);
  set_counts(suite, counts);
  if (outcome.checks.empty()) {
    const pugi::xml_node test = add_case(suite, outcome.file, "runs");
    if (outcome.error) add_problem(test, "error", *outcome.error);
  }
  for (const ScenarioOutcome::Check& check : outcome.checks) {
    pugi::xml_node test = add_case(suite, outcome.file, check.text.title + " is " + check.text.wanted);
    test.append_attribute("line") = check.line;
    if (!check.passed) add_problem(test, "failure", check.text.comparison());
  }
  return counts;
}

}  // namespace

void write_junit(std::ostream& out, const std::vector<ScenarioOutcome>& outcomes) {
  pugi::xml_document document;
  pugi::xml_node suites = document.append_child("testsuites");
  set_text(suites, "name", "fairway");
  Counts all;
  for (const ScenarioOutcome& outcome : outcomes) {
    const Counts counts = add_suite(suites, outcome);
    all = {all.tests + counts.tests, all.failures + counts.failures, all.errors + counts.errors};
  }
  set_counts(suites, all);
  document.save(out, "  ");
}

}  // namespace fairway
