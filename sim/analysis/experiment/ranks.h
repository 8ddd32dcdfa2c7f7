#pragma once

#include <memory>
#include <optional>
#include <string>

namespace fairway {

/// The processes that `mpirun` or `srun` started together. One thread at a time may call, and no call blocks.
class Ranks {
 public:
  struct Message {
    int from;
    std::string bytes;
  };

  /// Waits until all that was sent has left, and for the other ranks to end too.
  virtual ~Ranks() = default;
  [[nodiscard]] virtual int own() const = 0;
  [[nodiscard]] virtual int count() const = 0;
  /// Messages to one rank arrive in order.
  virtual void send(int to, std::string bytes) = 0;
  virtual std::optional<Message> poll() = 0;
};

/// Null unless a launcher started several processes. Only then is the MPI module loaded, so the program runs where
/// MPI is not installed. Throws `InputError` if the module is needed and missing.
std::unique_ptr<Ranks> join_ranks();

}  // namespace fairway
