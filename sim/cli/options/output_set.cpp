#include "sim/cli/options/output_set.h"

#include <filesystem>

namespace fairway {
namespace {

constexpr const char* kStandardOutput = "standard output";
constexpr const char* kInput = "an input";

std::string real_path(const std::string& path) {
  std::error_code error;
  const std::filesystem::path real = std::filesystem::weakly_canonical(std::filesystem::absolute(path, error), error);
  return error ? path : real.string();
}

}  // namespace

void OutputSet::protect_input(const std::string& path) { claim(real_path(path), kInput, path); }

void OutputSet::reserve_standard_output(const std::string& flag) { claim(kStandardOutput, flag, kStandardOutput); }

std::ostream& OutputSet::open(const std::string& flag, const std::string& path) {
  if (OutputFile::names_standard_output(path)) {
    reserve_standard_output(flag);
    return console_.out;
  }
  if (path != "/dev/null") claim(real_path(path), flag, path);
  return files_.emplace_back(path).stream();
}

void OutputSet::commit() {
  for (OutputFile& file : files_) file.commit();
}

std::ostream& OutputSet::for_people() const { return uses_.contains(kStandardOutput) ? console_.err : console_.out; }

void OutputSet::claim(const std::string& place, const std::string& use, const std::string& shown) {
  const std::string& first_use = uses_.try_emplace(place, use).first->second;
  if (first_use == use) return;
  throw InputError{{}, shown + " cannot serve both " + first_use + " and " + use, "name another file"};
}

}  // namespace fairway
