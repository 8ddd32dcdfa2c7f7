#pragma once

// A snapshot is a process that waits while a copy of it goes on. The kernel makes the copy, so no part of a run needs
// to know how to copy itself.

#include <cstddef>
#include <functional>
#include <string_view>

namespace fairway {

/// Returns twice: true in a copy of this process, and then false in this one, once that copy has ended.
/// Only for the work of `for_each_in_processes`.
bool go_on_in_copy();

/// Takes one line, without its end.
using LineSink = std::function<void(std::string_view line)>;

/// Calls `work` with each index below `count` in a process of its own, at most `width` at a time. Each copy ends when
/// it returns from `work`, and the lines that it has sent come to `receive`, in this process. Work that throws, is
/// killed or cannot be started only sends no more, and so does all work once `should_stop` says so.
/// No other thread may be at work, since a copy would keep the locks that it holds.
void for_each_in_processes(std::size_t count, std::size_t width,
                           const std::function<void(std::size_t index, const LineSink& send)>& work,
                           const LineSink& receive, const std::function<bool()>& should_stop);

}  // namespace fairway
