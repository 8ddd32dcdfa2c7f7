#include "sim/io/files/file_claims.h"

#include <fmt/format.h>
#include <sys/stat.h>

#include <filesystem>
#include <map>
#include <mutex>
#include <optional>

#include "scheduler/base/diagnostic.h"

namespace fairway {
namespace {

struct Claims {
  std::map<std::string, std::string> purposes;  ///< By `identity_of`.
  std::optional<Diagnostic> refusal;
};

std::mutex claims_mutex;
std::optional<Claims> claims;

/// Nothing for a device such as a terminal or /dev/null, which loses nothing by being shared.
std::optional<std::string> identity_of(const std::string& path) {
  struct stat status {};
  if (stat(path.c_str(), &status) == 0) {
    if (!S_ISREG(status.st_mode) && !S_ISFIFO(status.st_mode)) return std::nullopt;
    return fmt::format("{}:{}", status.st_dev, status.st_ino);
  }
  std::error_code error;
  const std::filesystem::path real = std::filesystem::weakly_canonical(std::filesystem::absolute(path, error), error);
  return error ? path : real.string();
}

}  // namespace

FileClaims::FileClaims() {
  const std::lock_guard lock{claims_mutex};
  claims.emplace();
}

FileClaims::~FileClaims() {
  const std::lock_guard lock{claims_mutex};
  claims.reset();
}

void claim_file(const std::string& path, const std::string& purpose) {
  const std::optional<std::string> identity = identity_of(path);
  const std::lock_guard lock{claims_mutex};
  if (!claims || !identity) return;
  const std::string& first = claims->purposes.try_emplace(*identity, purpose).first->second;
  if (first == purpose) return;
  const Diagnostic refusal{
      {}, fmt::format("{} cannot serve both {} and {}", path, first, purpose), "name another file"};
  claims->refusal = refusal;
  throw InputError{refusal};
}

void check_file_claims() {
  const std::lock_guard lock{claims_mutex};
  if (claims && claims->refusal) throw InputError{*claims->refusal};
}

}  // namespace fairway
