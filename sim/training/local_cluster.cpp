#include "sim/training/local_cluster.h"

#include <fmt/format.h>
#include <poll.h>
#include <sys/signalfd.h>

#include <algorithm>
#include <chrono>
#include <csignal>

#include "scheduler/base/diagnostic.h"

namespace fairway {
namespace {

/// Helpers that end by themselves soon after the others get to finish their output.
constexpr Millis kHelperGrace = 2000;
constexpr Millis kLongestPoll = 60'000;
/// A progress bar may never end its line.
constexpr std::size_t kLongestLine = 1 << 16;

Millis clock_ms() {
  using namespace std::chrono;
  return duration_cast<milliseconds>(steady_clock::now().time_since_epoch()).count();
}

/// Keeps the signals that end a program pending, and shows them on a descriptor.
class HeldSignals {
 public:
  HeldSignals() {
    sigset_t held;
    sigemptyset(&held);
    sigaddset(&held, SIGINT);
    sigaddset(&held, SIGTERM);
    struct sigaction hangup {};
    sigaction(SIGHUP, nullptr, &hangup);
    if (hangup.sa_handler != SIG_IGN) sigaddset(&held, SIGHUP);  // `nohup` ignores it.
    pending_ = Descriptor{checked(signalfd(-1, &held, SFD_CLOEXEC), "cannot watch for signals")};
    sigprocmask(SIG_BLOCK, &held, &before_);
  }
  ~HeldSignals() { sigprocmask(SIG_SETMASK, &before_, nullptr); }

  [[nodiscard]] int descriptor() const { return pending_.get(); }

 private:
  sigset_t before_{};
  Descriptor pending_;
};

}  // namespace

LocalCluster::LocalCluster(const std::vector<LocalTask>& tasks) {
  if (tasks.empty() || tasks.size() > kMaxTasks) {
    throw InputError{{}, fmt::format("a local cluster has 1 to {} tasks, not {}", kMaxTasks, tasks.size())};
  }
  for (const LocalTask& task : tasks) members_.emplace_back(task);
}

LocalCluster::~LocalCluster() {
  // All at once, so that their grace periods overlap.
  for (const Member& member : members_) member.process.request_stop();
}

LocalResult LocalCluster::run(Millis timeout, const Print& print) {
  const HeldSignals signals;
  LocalResult result;
  result.exit_codes.resize(members_.size());
  result.outcome = watch(timeout, signals.descriptor(), print, result);

  for (const Member& member : members_) member.process.request_stop();
  while (!std::ranges::all_of(members_, &Member::has_ended)) pump(kLongestPoll, -1, print);
  for (Member& member : members_) member.process.wait();
  return result;
}

LocalResult::Outcome LocalCluster::watch(Millis timeout, int interruption, const Print& print, LocalResult& result) {
  using Outcome = LocalResult::Outcome;
  Millis deadline = clock_ms() + timeout;
  while (pump(deadline - clock_ms(), interruption, print)) {
    std::size_t place = 0;
    for (Member& member : members_) {
      if (member.has_ended()) result.exit_codes[place] = member.process.wait();
      if (result.exit_codes[place].value_or(0) != 0) {
        result.failed_task = place;
        return Outcome::kFailed;
      }
      ++place;
    }
    if (std::ranges::all_of(members_, &Member::has_ended)) return Outcome::kFinished;
    const bool is_done =
        std::ranges::all_of(members_, [](Member& member) { return member.is_helper || member.has_ended(); });
    if (is_done) deadline = std::min(deadline, clock_ms() + kHelperGrace);
    if (clock_ms() >= deadline) return is_done ? Outcome::kFinished : Outcome::kTimedOut;
  }
  return Outcome::kInterrupted;
}

bool LocalCluster::pump(Millis patience, int interruption, const Print& print) {
  std::vector<pollfd> watched{{interruption, POLLIN, 0}};
  for (Member& member : members_) {
    for (const Descriptor& output : member.process.outputs()) watched.push_back({output.get(), POLLIN, 0});
  }
  const int wait_ms = static_cast<int>(std::clamp<Millis>(patience, 0, kLongestPoll));
  checked(static_cast<int>(TEMP_FAILURE_RETRY(poll(watched.data(), watched.size(), wait_ms))),
          "cannot wait for the tasks");
  std::size_t next = 1;
  for (Member& member : members_) {
    for (std::size_t stream = 0; stream < 2; ++stream) {
      if (watched[next++].revents != 0) member.read_output(stream, print);
    }
  }
  return watched.front().revents == 0;
}

void LocalCluster::Member::read_output(std::size_t stream, const Print& print) {
  Descriptor& output = process.outputs()[stream];
  std::string& pending = partial_lines[stream];
  std::array<char, 1 << 14> block{};
  const ssize_t size = TEMP_FAILURE_RETRY(read(output.get(), block.data(), block.size()));
  if (size > 0) {
    pending.append(block.data(), size);
  } else {
    output = {};
  }
  std::size_t start = 0;
  for (std::size_t end = 0; (end = pending.find('\n', start)) != std::string::npos; start = end + 1) {
    print(name, stream == 1, std::string_view{pending}.substr(start, end - start));
  }
  pending.erase(0, start);
  if (pending.size() >= kLongestLine || (size <= 0 && !pending.empty()))
    print(name, stream == 1, std::exchange(pending, {}));
}

std::vector<pid_t> LocalCluster::process_ids() const {
  std::vector<pid_t> ids(members_.size());
  std::ranges::transform(members_, ids.begin(), [](const Member& member) { return member.process.keeper(); });
  return ids;
}

}  // namespace fairway
