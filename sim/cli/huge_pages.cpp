// A large run spends a tenth of its time translating addresses, unless its heap is on huge pages.

#include <mimalloc.h>

namespace {

void prefer_huge_pages() { mi_option_set_default(mi_option_large_os_pages, 1); }

// The C++ library makes the first allocation before main, and that fixes the kind of page for the heap's first part.
[[gnu::section(".preinit_array"), gnu::used]] void (*const kBeforeLibrariesStart)() = prefer_huge_pages;

}  // namespace
