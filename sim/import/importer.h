#pragma once

#include <memory>
#include <span>
#include <string_view>

#include "sim/import/findings.h"
#include "sim/io/files/input_file.h"

namespace fairway {

/// Reads all the files of one format into the `Findings` that it was made with. Throws `InputError`.
class Importer {
 public:
  virtual ~Importer() = default;
  virtual void read(InputFile& file) = 0;
  /// After the last file of every format.
  virtual void finish() {}
};

struct Format {
  std::string_view name;  ///< For `--format`.
  std::string_view description;
  /// Whether a file that starts so is of this format.
  bool (*recognises)(std::string_view head);
  std::unique_ptr<Importer> (*make)(Findings& findings);
  /// For a format whose files continue one another: when this one starts.
  Millis (*start_time)(std::string_view head) = nullptr;
};

/// In the order in which they are tried.
std::span<const Format> import_formats();

template <class Concrete>
std::unique_ptr<Importer> make_importer(Findings& findings) {
  return std::make_unique<Concrete>(findings);
}

}  // namespace fairway
