// How the program's allocator is set up.

#include <mimalloc.h>

#include <cerrno>
#include <new>

namespace {

/// Where mimalloc is built as C, its `operator new` aborts and never calls the handler.
void call_new_handler(int error, void* /*context*/) {
  if (const std::new_handler handler = std::get_new_handler(); handler != nullptr && error == ENOMEM) handler();
}

void set_up_allocator() {
  // A large run spends a tenth of its time translating addresses, unless its heap is on huge pages.
  mi_option_set_default(mi_option_large_os_pages, 1);
  mi_register_error(call_new_handler, nullptr);
}

// The C++ library makes the first allocation before main, and that fixes the kind of page for the heap's first part.
[[gnu::section(".preinit_array"), gnu::used]] void (*const kBeforeLibrariesStart)() = set_up_allocator;

}  // namespace
