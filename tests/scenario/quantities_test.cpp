#include "scheduler/base/quantities.h"

#include <doctest/doctest.h>

#include <random>

#include "sim/io/text/dates.h"

namespace fairway {
namespace {

TEST_CASE("times are read as people type them") {
  const std::pair<const char*, Millis> cases[] = {
      {"90", 90'000},       {"0.1", 100},          {"250ms", 250},           {"15min", 900'000},
      {"1h30m", 5'400'000}, {"1h 30m", 5'400'000}, {" 2 Days", 172'800'000}, {"1:30:00", 5'400'000},
      {"1.5h", 5'400'000},  {"Forever", kForever}};
  for (const auto& each : cases) CHECK_MESSAGE(parse_time(each.first) == each.second, std::string{each.first});
  for (const std::string text :
       {"", "-1", "1:30", "30m1h", "1h30", "5 parsecs", "1,5", "1.2.3", "99999999999999999999999999d"}) {
    CHECK_MESSAGE(!parse_time(text), text);
  }
}

TEST_CASE("memory units are powers of 1,024, as in YARN") {
  for (const std::string text : {"4096", "4Gi", "4g", "4GB", "4 GiB", "4096m", "4194304k", "4_096", "4.096E+03"}) {
    CHECK_MESSAGE(parse_memory_mib(text) == 4096, text);
  }
  CHECK(parse_memory_mib("0.1Gi") == 103);
  for (const std::string text : {"", "Gi", "-4g", "4x", "4,096", "9000Ti"})
    CHECK_MESSAGE(!parse_memory_mib(text), text);
}

TEST_CASE("what is spelt reads back exactly") {
  std::mt19937_64 random{1};
  for (int round = 0; round < 2000; ++round) {
    const auto number = static_cast<std::int64_t>(random() >> (20 + round % 44));
    CHECK(parse_time(spell_time(number)) == number);
    CHECK(parse_memory_mib(spell_memory(number % 2'000'000'000)) == number % 2'000'000'000);
  }
}

TEST_CASE("dates come year first, with or without a zone") {
  const auto moment = [](std::string_view text) { return parse_date(text).value_or(Date{-1}).since_1970; };
  for (const std::string text : {"2023-11-14 22:13:20", "2023/11/14 10:13:20 PM", "14.11.2023 22:13:20",
                                 "2023-11-14T23:13:20+01:00", "2023-11-14T22:13:20.000Z"}) {
    CHECK_MESSAGE(moment(text) == 1'700'000'000'000, text);
  }
  CHECK(spell_date(1'700'000'000'250) == "2023-11-14 22:13:20.250");
  for (const std::string text : {"01/02/2024", "2023-02-30", "2023-11-14 25:00", "2023-11"})
    CHECK_MESSAGE(moment(text) == -1, text);
}

}  // namespace
}  // namespace fairway
