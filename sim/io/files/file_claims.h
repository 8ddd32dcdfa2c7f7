#pragma once

// Keeps a command from writing over what it reads. Every file is opened by a class of this folder, and each of them
// claims its file here, so no command has to list its inputs.

#include <string>

namespace fairway {

inline constexpr const char* kAnInput = "an input";

/// While one exists, a file serves one purpose, under whatever name or link it is reached.
class FileClaims {
 public:
  FileClaims();
  ~FileClaims();
  FileClaims(const FileClaims&) = delete;
  FileClaims& operator=(const FileClaims&) = delete;
};

/// `purpose` is `kAnInput` or an output's flag. Throws `InputError` if the file has another. Any thread may call it.
void claim_file(const std::string& path, const std::string& purpose);
/// Throws the error of a refused claim again, for a command that caught it and went on.
void check_file_claims();

}  // namespace fairway
