#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace fairway {

/// The scenario key that a column of an apps table stands for.
struct TableColumn {
  enum class Part : std::uint8_t { kApp, kMaster, kRecorded, kStage, kCount, kResources };
  enum class Form : std::uint8_t { kText, kList, kInstant };

  Part part = Part::kApp;
  std::string key;
  Form form = Form::kText;
  std::string unit;  ///< Of bare numbers, where the title names one.

  [[nodiscard]] bool names_app() const { return part == Part::kApp && key == "name"; }
};

/// `name` is spelt as by `column_name`.
std::optional<TableColumn> find_table_column(std::string_view name);
std::optional<std::string> nearest_table_column(std::string_view name);

}  // namespace fairway
