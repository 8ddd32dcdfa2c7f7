#pragma once

#include <functional>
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
  /// For a format whose files overlap in time, in place of `read`. The file is opened when its turn comes.
  virtual void read_later(Millis /*start*/, const std::function<std::unique_ptr<InputFile>()>& /*open*/) {}
  /// After the last file of every format.
  virtual void finish() {}
};

struct Format {
  std::string_view name;  ///< For `--format`.
  std::string_view description;
  /// Whether a file that starts so is of this format.
  bool (*recognises)(std::string_view head);
  std::unique_ptr<Importer> (*make)(Findings& findings);
  /// When a file starts, for a format that needs `Importer::read_later`.
  Millis (*start_time)(std::string_view head) = nullptr;
  bool is_read_last = false;    ///< It needs what the other files say of the cluster.
  bool is_one_of_many = false;  ///< So an unreadable file may be skipped.
};

/// In the order in which they are tried.
std::span<const Format> import_formats();

template <class Concrete>
std::unique_ptr<Importer> make_importer(Findings& findings) {
  return std::make_unique<Concrete>(findings);
}

}  // namespace fairway
