#include "sim/scenario/app_table/app_table.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <map>

#include "scheduler/base/quantities.h"
#include "sim/io/documents/csv_reader.h"
#include "sim/io/documents/json_reader.h"
#include "sim/io/text/dates.h"
#include "sim/io/text/text.h"
#include "sim/scenario/app_table/row_groups.h"
#include "sim/scenario/app_table/table_columns.h"

namespace fairway {
namespace {

constexpr std::size_t kMostTitles = 1000;

using Part = TableColumn::Part;
using Fields = std::vector<YamlField>;

class AppTable {
 public:
  AppTable(const std::string& path, const Warn& warn, const ColumnMapping& mapping)
      : file_{path}, warn_{warn}, mapping_{mapping} {}

  void read(const std::function<void(const YamlNode&)>& visit) {
    if (looks_like_json(file_.head())) {
      JsonReader{[&](const YamlNode& object) { add_object(object); }}.read(file_);
    } else {
      read_csv();
    }
    for (const auto& [ours, theirs] : mapping_) {
      const auto is_it = [title = column_name(theirs)](const auto& seen) {
        return column_name(seen.first) == title && seen.second;
      };
      if (std::ranges::any_of(by_title_, is_it)) continue;
      throw InputError{{file_.path(), 1},
                       find_table_column(ours) ? "the table has no column " + quote(theirs)
                                               : quote(ours) + " is not a column of a table of apps"};
    }
    if (mapping_.empty()) report_unknown_titles();
    groups_.for_each_group([&](const std::vector<RowGroups::Row>& rows) {
      visit(*build_app(rows));
      arena_.clear();
    });
  }

 private:
  /// With a mapping, a column that it does not name is ignored.
  [[nodiscard]] std::string our_name(const std::string& name) const {
    for (const auto& [ours, theirs] : mapping_) {
      if (column_name(theirs) == name) return ours;
    }
    return mapping_.empty() ? name : "";
  }

  /// Empty for a column that is ignored.
  std::optional<std::uint32_t> column_titled(const std::string& title, int line) {
    const auto [known, is_new] = by_title_.try_emplace(title);
    if (!is_new || title.empty()) return known->second;
    if (by_title_.size() > kMostTitles) file_.fail(fmt::format("there are more than {} columns", kMostTitles));
    const std::string name = our_name(column_name(title));
    if (auto column = find_table_column(title.starts_with("resources.") ? title : name)) {
      columns_.push_back(std::move(*column));
      return known->second = static_cast<std::uint32_t>(columns_.size() - 1);
    }
    unknown_titles_.emplace_back(title, line);
    return std::nullopt;
  }

  /// An export may have any further columns, but one that looks like a column that is missing is a typo.
  void report_unknown_titles() const {
    for (const auto& [title, line] : unknown_titles_) {
      const Origin origin{file_.path(), line};
      const auto meant = nearest_table_column(column_name(title));
      const auto is_meant = [&](const auto& seen) { return column_name(seen.first).starts_with(meant.value_or("")); };
      if (meant && std::ranges::none_of(by_title_, [&](const auto& seen) { return seen.second && is_meant(seen); })) {
        throw InputError{origin, "unknown column " + quote(title),
                         fmt::format("Did you mean '{}'? If not, remove it or rename it.", *meant)};
      }
      warn_({origin, fmt::format("the column {} is ignored", quote(title))});
    }
  }

  void read_csv() {
    const auto is_header = [&](const CsvReader::Cells& names) {
      return names.size() > 1 && std::ranges::any_of(names, [&](const std::string& name) {
               const auto column = find_table_column(our_name(name));
               return column && column->names_app();
             });
    };
    CsvReader csv{file_, is_header, "column names, such as app,queue,submit,stage,count,memory,duration"};
    std::vector<std::optional<std::uint32_t>> columns;
    for (const std::string& title : csv.columns()) columns.push_back(column_titled(title, file_.line()));
    while (csv.next()) {
      RowGroups::Row row{csv.line()};
      for (std::size_t place = 0; place < columns.size(); ++place) {
        const auto& column = columns[place];
        if (column && !csv.cell(place).empty()) row.cells.push_back({*column, csv.cell(place)});
      }
      add_row(row);
    }
  }

  void add_object(const YamlNode& object) {
    RowGroups::Row row{object.line};
    const auto add_cell = [&](const std::string& title, const YamlField& field) {
      const auto column = column_titled(title, field.line);
      if (!column) return;
      std::string text;
      for (const YamlNode* item : field.items()) {
        text.append(text.empty() ? "" : ",").append(strip_blanks(YamlField{field.key, item, field.line}.text()));
      }
      if (!text.empty()) row.cells.push_back({*column, arena_.copy(text)});
    };
    for (const YamlField& field : object.fields) {
      if (!field.value->is_map()) add_cell(std::string{field.key}, field);
      for (const YamlField& part : field.value->fields) {
        add_cell(fmt::format("{}{}{}", field.key, field.key == "resources" ? '.' : '-', part.key), part);
      }
    }
    add_row(row);
    arena_.clear();
  }

  void add_row(const RowGroups::Row& row) {
    const auto name =
        std::ranges::find_if(row.cells, [&](const auto& cell) { return columns_[cell.column].names_app(); });
    if (name == row.cells.end()) {
      throw InputError{{file_.path(), row.line}, "this row names no app", "Fill in 'app' on every row."};
    }

    groups_.add(name->text, row);
  }

  const YamlNode* build_value(const TableColumn& column, std::string_view text, int line) {
    if (column.form == TableColumn::Form::kList) {
      std::vector<const YamlNode*> items;
      for (const std::string& item : split_list(text, ",;|")) items.push_back(arena_.scalar(item, line));
      return arena_.list(items, line);
    }
    std::string value{text};
    if (text.find_first_not_of("0123456789.") == std::string_view::npos) value += column.unit;
    if (column.form == TableColumn::Form::kInstant) {
      if (const auto date = column.unit.empty() ? parse_compact_date(text) : std::nullopt)
        value = fmt::format("{}ms", *date);
      if (const auto date = parse_date(text)) value = fmt::format("{}ms", date->since_1970);
      const auto time = parse_time(value);
      const Origin origin{file_.path(), line};
      if (!time) {
        throw InputError{origin, fmt::format("{} is neither a time nor a date", quote(text)),
                         "Write 90s or 2024-03-01 10:00:00, year first. For milliseconds, end the title with _ms."};
      }
      if (is_spreadsheet_date(value)) {
        throw InputError{origin, fmt::format("{} looks like a spreadsheet's count of days, not seconds", quote(text)),
                         "Export dates as 2024-03-01 10:00:00. If these are seconds, end the title with _s."};
      }
      const bool is_date = *time >= kEarliestDate;
      if (has_dates_.value_or(is_date) != is_date) throw InputError{origin, "the table mixes dates and times from 0"};
      has_dates_ = is_date;
    }
    return arena_.scalar(value, line);
  }

  /// An app's own cells may stand on any of its rows, but must agree.
  static void add_field(Fields& fields, const YamlField& field) {
    const auto earlier = std::ranges::find(fields, field.key, &YamlField::key);
    if (earlier == fields.end()) return fields.push_back(field);
    const auto text_of = [](const YamlNode* node) { return node->text; };
    if (!std::ranges::equal(earlier->items(), field.items(), {}, text_of, text_of)) {
      field.fail(fmt::format("this app's '{}' differs from that on line {}", field.key, earlier->line),
                 "Give each app a name of its own, and its rows the same app columns.");
    }
  }

  void nest(Fields& parent, std::string_view key, Fields& fields) {
    if (fields.empty()) return;
    const int line = fields.front().line;
    add_field(parent, {key, arena_.map(fields, line), line});
    fields.clear();
  }

  const YamlNode* build_app(const std::vector<RowGroups::Row>& rows) {
    std::array<Fields, 6> parts;
    const auto part = [&](Part which) -> Fields& { return parts[static_cast<std::size_t>(which)]; };
    std::vector<const YamlNode*> stages;
    for (const RowGroups::Row& row : rows) {
      for (const RowGroups::Cell& cell : row.cells) {
        const TableColumn& column = columns_[cell.column];
        add_field(part(column.part), {column.key, build_value(column, cell.text, row.line), row.line});
      }
      nest(part(Part::kStage), "count", part(Part::kCount));
      nest(part(Part::kStage), "resources", part(Part::kResources));
      if (part(Part::kStage).empty() && part(Part::kMaster).empty()) {
        throw InputError{{file_.path(), row.line}, "this row describes no stage", "Give it a duration, or remove it."};
      }
      if (!part(Part::kStage).empty()) stages.push_back(arena_.map(part(Part::kStage), row.line));
      part(Part::kStage).clear();
    }
    const int line = rows.front().line;
    const bool has_submit = std::ranges::count(part(Part::kApp), "submit", &YamlField::key) > 0;
    if (!has_submit && undated_line_ == 0 && std::ranges::count(part(Part::kApp), "running", &YamlField::key) == 0)
      undated_line_ = line;
    if (undated_line_ != 0 && has_dates_ == true) {
      throw InputError{{file_.path(), undated_line_},
                       "this app has no submit time, though others have dates",
                       "Give it one, or remove it."};
    }
    nest(part(Part::kApp), "am", part(Part::kMaster));
    nest(part(Part::kApp), "recorded", part(Part::kRecorded));
    part(Part::kApp).push_back({"stages", arena_.list(stages, line), line});
    return arena_.map(part(Part::kApp), line);
  }

  InputFile file_;
  const Warn& warn_;
  const ColumnMapping& mapping_;
  YamlArena arena_{file_.path()};
  std::vector<TableColumn> columns_;
  std::map<std::string, std::optional<std::uint32_t>> by_title_;
  std::vector<std::pair<std::string, int>> unknown_titles_;
  RowGroups groups_;
  std::optional<bool> has_dates_;
  int undated_line_ = 0;
};

}  // namespace

void read_app_table(const std::string& path, const std::function<void(const YamlNode&)>& visit, const Warn& warn,
                    const ColumnMapping& mapping) {
  AppTable{path, warn, mapping}.read(visit);
}

}  // namespace fairway
