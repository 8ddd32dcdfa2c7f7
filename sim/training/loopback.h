#pragma once

// TCP on 127.0.0.1, and nowhere else. Failures throw `std::system_error`.

#include <string>
#include <string_view>

#include "sim/io/files/descriptor.h"

namespace fairway {

inline constexpr std::string_view kLoopbackHost = "127.0.0.1";

/// Holds a port that the system found free, for as long as it lives.
struct Listener {
  Descriptor socket;
  int port = 0;

  static Listener on_free_port();
};

/// Sends one line and returns the one that answers it. Gives up after some seconds of silence.
std::string ask_loopback(int port, std::string_view question);

/// The answering side of `ask_loopback`.
std::string receive_line(const Descriptor& connection);
void send_line(const Descriptor& connection, std::string_view line);

}  // namespace fairway
