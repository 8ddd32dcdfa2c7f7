#include "sim/training/loopback.h"

#include <netinet/in.h>
#include <sys/socket.h>

#include <array>

namespace fairway {
namespace {

constexpr timeval kPatience{.tv_sec = 20, .tv_usec = 0};
constexpr std::size_t kLongestReply = std::size_t{1} << 24;

sockaddr_in loopback_address(int port) {
  return {.sin_family = AF_INET, .sin_port = htons(port), .sin_addr = {htonl(INADDR_LOOPBACK)}};
}

Descriptor new_socket() {
  return Descriptor{checked(socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0), "cannot open a socket")};
}

}  // namespace

Listener Listener::on_free_port() {
  Descriptor listening = new_socket();
  sockaddr_in address = loopback_address(0);
  socklen_t size = sizeof address;
  auto* generic = reinterpret_cast<sockaddr*>(&address);
  checked(bind(listening.get(), generic, size), "cannot bind a port of 127.0.0.1");
  checked(listen(listening.get(), SOMAXCONN), "cannot listen on 127.0.0.1");
  checked(getsockname(listening.get(), generic, &size), "cannot tell the port");
  return {std::move(listening), ntohs(address.sin_port)};
}

std::string ask_loopback(int port, std::string_view question) {
  const Descriptor connection = new_socket();
  const sockaddr_in address = loopback_address(port);
  checked(connect(connection.get(), reinterpret_cast<const sockaddr*>(&address), sizeof address),
          "cannot reach a task on 127.0.0.1");
  send_line(connection, question);
  return receive_line(connection);
}

std::string receive_line(const Descriptor& connection) {
  checked(setsockopt(connection.get(), SOL_SOCKET, SO_RCVTIMEO, &kPatience, sizeof kPatience), "cannot set a time-out");
  std::string line;
  std::array<char, 4096> block{};
  while (!line.ends_with('\n')) {
    const int size =
        checked(static_cast<int>(recv(connection.get(), block.data(), block.size(), 0)), "a task did not answer");
    if (size == 0 || line.size() > kLongestReply) {
      throw std::system_error{std::make_error_code(std::errc::bad_message), "a task's answer was cut short"};
    }
    line.append(block.data(), size);
  }
  line.pop_back();
  return line;
}

void send_line(const Descriptor& connection, std::string_view line) {
  const std::string whole = std::string{line} + '\n';
  checked(static_cast<int>(send(connection.get(), whole.data(), whole.size(), MSG_NOSIGNAL)), "cannot write to a task");
}

}  // namespace fairway
