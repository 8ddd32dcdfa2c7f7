#include <fmt/format.h>

#include <algorithm>
#include <cstring>
#include <filesystem>
#include <map>

#include "sim/import/import.h"
#include "sim/io/documents/yaml_node.h"
#include "sim/io/text/text.h"

namespace fairway {
namespace {

namespace fs = std::filesystem;

std::vector<std::string> names_of(std::span<const Format> formats) {
  std::vector<std::string> names;
  for (const Format& format : formats) names.emplace_back(format.name);
  return names;
}

std::string listed(std::span<const Format> formats) {
  std::string list;
  for (const Format& format : formats) list.append(list.empty() ? "" : ", ").append(format.name);
  return list;
}

void refuse_what_is_not_text(const InputFile& file) {
  const std::string_view head = file.head();
  if (strip_blanks(head).empty()) file.fail(file.is_cut() ? "the compressed data is cut off" : "the file is empty");
  if (head.substr(0, 512).find('\0') != std::string_view::npos)
    file.fail("the file is not UTF-8 text", "Save it as UTF-8.");
}

const Format& format_of(const InputFile& file, std::span<const Format> formats, const std::string& given) {
  refuse_what_is_not_text(file);
  const std::string_view head = file.head();
  for (const Format& format : formats) {
    if (given.empty() ? format.recognises(head) : format.name == lower_case(given)) return format;
  }
  if (!given.empty()) {
    throw InputError{{"--format"},
                     fmt::format("{} is none of {}", quote(given), listed(formats)),
                     suggest(given, names_of(formats))};
  }
  const Origin origin{file.path(), 1};
  if (strip_blanks(head).starts_with('<') || head.starts_with("HTTP/")) {
    throw InputError{origin, "this is XML, HTML or an HTTP header, not a reply in JSON",
                     "Fetch it with: curl -fsSL -H 'Accept: application/json' URL"};
  }
  throw InputError{origin, "cannot tell the format of this file",
                   fmt::format("If it is one of {}, name it with --format.", listed(formats))};
}

void read_one(Importer& importer, InputFile& file, Findings& findings) {
  importer.read(file);
  for (const Diagnostic& warning : file.warnings()) findings.notes.assumed(warning.text());
}

}  // namespace

std::vector<std::string> files_under(const std::vector<std::string>& paths) {
  std::vector<std::string> files;
  for (const std::string& path : paths) {
    std::error_code error;
    if (!fs::is_directory(path, error)) {
      files.push_back(path == "-" ? "/dev/stdin" : path);
      continue;
    }
    const auto first = std::ssize(files);
    for (fs::recursive_directory_iterator entry{path, error}; !error && entry != end(entry); entry.increment(error)) {
      // Spark leaves checksums and empty markers beside its logs.
      const bool is_hidden = entry->path().filename().string().starts_with('.');
      if (is_hidden) entry.disable_recursion_pending();
      if (!is_hidden && entry->is_regular_file(error) && entry->file_size(error) > 0) files.push_back(entry->path());
    }
    if (error) throw InputError{{path}, "cannot read the folder: " + error.message()};
    if (std::ssize(files) == first) throw InputError{{path}, "the folder has no files"};
    std::sort(files.begin() + first, files.end(), [](const std::string& left, const std::string& right) {
      return strverscmp(left.c_str(), right.c_str()) < 0;
    });
  }
  return files;
}

void read_files(const std::vector<std::string>& paths, std::span<const Format> formats, Findings& findings,
                const std::function<void(std::unique_ptr<InputFile>&)>& divert) {
  std::map<const Format*, std::unique_ptr<Importer>> importers;  // In the order of `formats`.
  std::multimap<Millis, std::pair<Importer*, std::unique_ptr<InputFile>>> by_start;
  for (const std::string& path : paths) {
    auto file = std::make_unique<InputFile>(path);
    if (divert) divert(file);
    if (!file) continue;
    const Format& format = format_of(*file, formats, findings.options.format);
    findings.files.push_back(fmt::format("{} ({})", fs::path{path}.filename().string(), format.name));
    std::unique_ptr<Importer>& importer = importers[&format];
    if (!importer) importer = format.make(findings);
    if (format.start_time == nullptr) {
      read_one(*importer, *file, findings);
    } else {
      const Millis start = format.start_time(file->head());
      by_start.emplace(start, std::pair{importer.get(), std::move(file)});
    }
  }
  for (const auto& entry : by_start) read_one(*entry.second.first, *entry.second.second, findings);
  for (const auto& entry : importers) entry.second->finish();
}

}  // namespace fairway
