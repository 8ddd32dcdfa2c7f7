#include "sim/training/server_cluster.h"

#include <fmt/format.h>
#include <sys/socket.h>

#include <cassert>
#include <cstdlib>
#include <sstream>

#include "sim/training/resolver.h"

namespace fairway {
namespace {

constexpr std::string_view kOwnDevices = "devices";
constexpr std::string_view kAllDevices = "cluster";

std::vector<std::string> split(const std::string& text, char separator) {
  std::vector<std::string> parts;
  std::istringstream stream{text};
  for (std::string part; std::getline(stream, part, separator);) parts.push_back(part);
  return parts;
}

std::string variable(const char* name) {
  const char* value = std::getenv(name);
  return value == nullptr ? "" : value;
}

/// What runs in each process.
struct Server {
  int socket = -1;
  int cpus = 1;
  std::size_t place = 0;
  std::vector<int> ports;  ///< Of all the tasks.

  [[nodiscard]] std::string own_devices() const {
    std::string list;
    for (int cpu = 0; cpu < cpus; ++cpu) list += fmt::format("CPU:{} ", cpu);
    for (const std::string& gpu : split(variable("CUDA_VISIBLE_DEVICES"), ',')) list += fmt::format("GPU:{} ", gpu);
    return list;
  }

  [[nodiscard]] std::string all_devices() const {
    std::string lists;
    for (std::size_t task = 0; task < ports.size(); ++task) {
      lists += (task == place ? own_devices() : ask_loopback(ports[task], kOwnDevices)) + ';';
    }
    return lists;
  }

  /// A TensorFlow server would listen where `TF_CONFIG` says, and so not be found if that is wrong.
  [[nodiscard]] bool is_where_tf_config_says() const {
    const std::string config = variable("TF_CONFIG");
    if (config.empty()) return true;
    const std::string address = resolve_tf_config(config)->master({});
    return address.empty() || address == fmt::format("{}:{}", kLoopbackHost, ports[place]);
  }

  void operator()() const {
    if (!is_where_tf_config_says()) return;
    while (true) {
      const Descriptor connection{checked(accept(socket, nullptr, nullptr), "cannot accept a connection")};
      try {
        send_line(connection, receive_line(connection) == kAllDevices ? all_devices() : own_devices());
      } catch (const std::system_error&) {
        // The closed connection tells whoever asked.
      }
    }
  }
};

std::vector<LocalTask> server_tasks(const std::vector<ServerSpec>& servers, const std::vector<Listener>& listeners) {
  assert(servers.size() == listeners.size());
  std::vector<int> ports;
  ports.reserve(listeners.size());
  for (const Listener& listener : listeners) ports.push_back(listener.port);
  std::vector<LocalTask> tasks;
  for (std::size_t place = 0; place < servers.size(); ++place) {
    ProcessSpec& process = tasks.emplace_back(servers[place].task).process;
    process.kept_descriptor = listeners[place].socket.get();
    process.body = Server{process.kept_descriptor, servers[place].cpus, place, ports};
  }
  return tasks;
}

}  // namespace

ServerCluster::ServerCluster(const std::vector<ServerSpec>& servers, std::vector<Listener> listeners)
    : processes_{server_tasks(servers, listeners)} {
  for (Listener& listener : listeners) {
    targets_.push_back(fmt::format("{}:{}", kLoopbackHost, listener.port));
    listener.socket = {};
  }
  for (const std::string& list : split(ask_loopback(listeners.front().port, kAllDevices), ';')) {
    devices_.push_back(split(list, ' '));
  }
}

}  // namespace fairway
