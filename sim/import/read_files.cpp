#include <fmt/format.h>

#include <algorithm>
#include <cstring>
#include <filesystem>
#include <map>
#include <set>

#include "sim/import/formats/json_fields.h"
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

const Format& format_of(const InputFile& file, std::span<const Format> formats, const ImportOptions& options) {
  const std::string& given = options.format;
  refuse_what_is_not_text(file);
  const std::string_view head = file.head();
  if (const std::string advice = advice_on_foreign_file(head); !advice.empty()) {
    throw InputError{{file.path(), 1}, "this file is the FairScheduler's, which Fairway does not model", advice};
  }
  for (const Format& format : formats) {
    if (given.empty() ? format.recognises(head) : format.name == lower_case(given)) return format;
  }
  if (!given.empty()) {
    throw InputError{{"--format"},
                     fmt::format("{} is none of {}", quote(given), listed(formats)),
                     suggest(given, names_of(formats))};
  }
  if (!options.columns.empty()) return *std::ranges::find(formats, "jobs", &Format::name);
  const Origin origin{file.path(), 1};
  if (strip_blanks(head).starts_with('<') || head.starts_with("HTTP/")) {
    throw InputError{origin, "this is XML, HTML or an HTTP header, not a reply in JSON",
                     "Fetch it with: curl -fsSL -H 'Accept: application/json' URL"};
  }
  if (head.starts_with("cluster:") || head.find("\ncluster:") != std::string_view::npos) {
    throw InputError{origin, "this is a scenario already", "Give it to 'fairway run'."};
  }
  throw InputError{origin, "cannot tell the format of this file",
                   fmt::format("If it is one of {}, name it with --format.", listed(formats))};
}

void read_one(Importer& importer, InputFile& file, Findings& findings) {
  importer.read(file);
  for (const Diagnostic& warning : file.warnings()) findings.notes.assumed(warning.text());
}

/// A file that was unpacked beside its archive is read once.
void drop_unpacked_archives(std::vector<std::string>& files) {
  const std::set<std::string> all{files.begin(), files.end()};
  std::erase_if(files, [&](const std::string& file) {
    const std::string extension = fs::path{file}.extension();
    const bool is_archive = std::ranges::count(split_list(".gz,.zst,.zstd,.lz4,.lzf,.snappy"), extension) > 0;
    return is_archive && all.contains(file.substr(0, file.size() - extension.size()));
  });
}

class FileReader {
 public:
  FileReader(std::span<const Format> formats, Findings& findings) : formats_{formats}, findings_{findings} {}

  void take(std::unique_ptr<InputFile> file, bool can_reopen) {
    const Format* format = nullptr;
    try {
      format = &format_of(*file, formats_, findings_.options);
    } catch (const InputError& error) {
      return findings_.bad_records.skip("file", error);
    }
    findings_.files.push_back(fmt::format("{} ({})", fs::path{file->path()}.filename().string(), format->name));
    std::unique_ptr<Importer>& importer = importers_[format];
    if (!importer) importer = format->make(findings_);
    if (format->is_read_last) {
      last_.emplace_back(format, std::move(file));
    } else if (format->start_time == nullptr) {
      read(*format, *file);
    } else {
      const Millis start = format->start_time(file->head());
      // Closed until its turn, since there may be more rotated files than a process can hold open.
      auto held = std::make_shared<std::unique_ptr<InputFile>>();
      const std::string path = file->path();
      if (!can_reopen) *held = std::move(file);
      importer->read_later(start,
                           [held, path] { return *held ? std::move(*held) : std::make_unique<InputFile>(path); });
      findings_.bad_records.count_good("file");
    }
  }

  void finish() {
    for (const auto& [format, importer] : importers_) {
      if (format->start_time != nullptr) importer->finish();
    }
    for (const auto& [format, file] : last_) read(*format, *file);
    findings_.bad_records.check();
    for (const auto& [format, importer] : importers_) {
      if (format->start_time == nullptr) importer->finish();
    }
    findings_.bad_records.check();
  }

 private:
  void read(const Format& format, InputFile& file) {
    try {
      read_one(*importers_.at(&format), file, findings_);
      findings_.bad_records.count_good("file");
    } catch (const InputError& error) {
      if (!format.is_one_of_many) throw;
      findings_.bad_records.skip("file", error);
    }
  }

  std::span<const Format> formats_;
  Findings& findings_;
  std::map<const Format*, std::unique_ptr<Importer>> importers_;  ///< In the order of `formats_`.
  std::vector<std::pair<const Format*, std::unique_ptr<InputFile>>> last_;
};

}  // namespace

std::string advice_on_foreign_file(std::string_view head) {
  const bool is_fair = head.find("<allocations") != std::string_view::npos ||
                       (has_json_key(head, "schedulerInfo") && has_json_key(head, "fairScheduler"));
  return is_fair ? "Import the cluster's apps and nodes, and convert its config with Hadoop's 'yarn fs2cs'." : "";
}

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
  drop_unpacked_archives(files);
  return files;
}

void read_files(const std::vector<std::string>& paths, std::vector<FetchedFile> fetched,
                std::span<const Format> formats, Findings& findings,
                const std::function<void(std::unique_ptr<InputFile>&)>& divert) {
  FileReader reader{formats, findings};
  for (FetchedFile& reply : fetched)
    reader.take(std::make_unique<InputFile>(reply.name, std::move(reply.bytes)), false);
  for (const std::string& path : paths) {
    std::error_code error;
    const bool is_regular = fs::is_regular_file(path, error);
    std::unique_ptr<InputFile> file;
    try {
      file = std::make_unique<InputFile>(path);
    } catch (const InputError& failure) {
      if (!is_regular) throw;
      findings.bad_records.skip("file", failure);
      continue;
    }
    if (divert) divert(file);
    if (file) reader.take(std::move(file), is_regular && path != "/dev/stdin");
  }
  reader.finish();
}

}  // namespace fairway
