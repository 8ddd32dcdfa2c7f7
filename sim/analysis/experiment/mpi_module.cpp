// The only file that uses MPI. It is built as a module of its own, which `join_ranks` loads.

#include <mpi.h>

#include <list>

#include "sim/analysis/experiment/ranks.h"

namespace fairway {
namespace {

constexpr int kTag = 0;

class MpiRanks final : public Ranks {
 public:
  MpiRanks() {
    MPI_Comm_rank(MPI_COMM_WORLD, &own_);
    MPI_Comm_size(MPI_COMM_WORLD, &count_);
  }
  ~MpiRanks() override {
    for (Sending& sending : sendings_) MPI_Wait(&sending.request, MPI_STATUS_IGNORE);
    MPI_Finalize();
  }

  [[nodiscard]] int own() const override { return own_; }
  [[nodiscard]] int count() const override { return count_; }

  void send(int to, std::string bytes) override {
    Sending& sending = sendings_.emplace_back(Sending{std::move(bytes)});
    MPI_Isend(sending.bytes.data(), static_cast<int>(sending.bytes.size()), MPI_CHAR, to, kTag, MPI_COMM_WORLD,
              &sending.request);
  }

  std::optional<Message> poll() override {
    sendings_.remove_if([](Sending& sending) {
      int has_left = 0;
      MPI_Test(&sending.request, &has_left, MPI_STATUS_IGNORE);
      return has_left != 0;
    });
    int has_come = 0;
    MPI_Status status;
    MPI_Iprobe(MPI_ANY_SOURCE, kTag, MPI_COMM_WORLD, &has_come, &status);
    if (has_come == 0) return {};
    int size = 0;
    MPI_Get_count(&status, MPI_CHAR, &size);
    Message message{status.MPI_SOURCE, std::string(size, '\0')};
    MPI_Recv(message.bytes.data(), size, MPI_CHAR, message.from, kTag, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
    return message;
  }

 private:
  struct Sending {
    std::string bytes;
    MPI_Request request = MPI_REQUEST_NULL;
  };

  int own_ = 0;
  int count_ = 1;
  std::list<Sending> sendings_;  ///< A list, since MPI reads the bytes where they lie.
};

}  // namespace
}  // namespace fairway

extern "C" fairway::Ranks* fairway_join_ranks() {
  int granted = 0;
  MPI_Init_thread(nullptr, nullptr, MPI_THREAD_SERIALIZED, &granted);
  return granted >= MPI_THREAD_SERIALIZED ? new fairway::MpiRanks : nullptr;
}
