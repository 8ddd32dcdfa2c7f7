#include "sim/training/local_cluster.h"

#include <fmt/format.h>
#include <poll.h>
#include <sys/eventfd.h>
#include <sys/signalfd.h>

#include <algorithm>
#include <chrono>
#include <csignal>
#include <mutex>
#include <thread>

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

int poll_time(Millis patience) { return static_cast<int>(std::clamp<Millis>(patience, 0, kLongestPoll)); }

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

/// Printing blocks while nobody reads, as under a pager. This stops the tasks on time all the same.
class LocalCluster::Watchdog {
 public:
  Watchdog(std::list<Member>& members, Millis deadline, int interruption)
      : thread_{[this, &members, deadline, interruption] { guard(members, deadline, interruption); }} {}
  Watchdog(const Watchdog&) = delete;
  Watchdog& operator=(const Watchdog&) = delete;
  ~Watchdog() { eventfd_write(dismissal_.get(), 1); }

  /// Hold it to reap a task, so that no signal goes to a process id that is free again.
  std::mutex mutex;
  std::optional<LocalResult::Outcome> reason_for_stop;

 private:
  void guard(std::list<Member>& members, Millis deadline, int interruption) {
    std::array<pollfd, 2> watched{{{dismissal_.get(), POLLIN, 0}, {interruption, POLLIN, 0}}};
    while (watched[1].revents == 0 && clock_ms() < deadline) {
      poll(watched.data(), watched.size(), poll_time(deadline - clock_ms()));
      if (watched[0].revents != 0) return;
    }
    const std::scoped_lock lock{mutex};
    reason_for_stop = watched[1].revents == 0 ? LocalResult::Outcome::kTimedOut : LocalResult::Outcome::kInterrupted;
    for (const Member& member : members) member.process.request_stop();
  }

  Descriptor dismissal_{checked(eventfd(0, EFD_CLOEXEC), "cannot watch the time")};
  std::jthread thread_;
};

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
  Watchdog watchdog{members_, deadline, interruption};
  bool is_done = false;
  while (pump(deadline - clock_ms(), interruption, print)) {
    const std::scoped_lock lock{watchdog.mutex};
    if (watchdog.reason_for_stop && !is_done) return *watchdog.reason_for_stop;
    if (watchdog.reason_for_stop == Outcome::kTimedOut) return Outcome::kFinished;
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
    is_done = std::ranges::all_of(members_, [](Member& member) { return member.is_helper || member.has_ended(); });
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
  const int wait_ms = poll_time(patience);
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
