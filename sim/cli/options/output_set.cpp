#include "sim/cli/options/output_set.h"

namespace fairway {

void OutputSet::reserve_standard_output(const std::string& flag) {
  if (standard_output_use_.empty()) standard_output_use_ = flag;
  if (standard_output_use_ == flag) return;
  throw InputError{
      {}, "standard output cannot serve both " + standard_output_use_ + " and " + flag, "name another file"};
}

std::ostream& OutputSet::open(const std::string& flag, const std::string& path) {
  if (OutputFile::names_standard_output(path)) {
    reserve_standard_output(flag);
    return console_.out;
  }
  OutputFile& file = files_.emplace_back(path, flag);
  if (file.has_draft() && !held_) held_.emplace(console_.out);
  return file.stream();
}

void OutputSet::commit() {
  for (OutputFile& file : files_) file.close();
  for (OutputFile& file : files_) file.commit();
  held_.reset();
}

std::ostream& OutputSet::for_people() const { return standard_output_use_.empty() ? console_.out : console_.err; }

}  // namespace fairway
