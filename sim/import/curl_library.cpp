#include "sim/import/curl_library.h"

#include <dlfcn.h>

#include <string>

#include "scheduler/base/diagnostic.h"

namespace fairway {
namespace {

class SharedLibrary {
 public:
  explicit SharedLibrary(const char* file) : handle_{dlopen(file, RTLD_NOW)} {
    if (handle_ == nullptr) throw InputError{{}, std::string{"cannot load libcurl: "} + dlerror(), "Install libcurl4."};
  }

  template <class Function>
  void find(const char* name, Function*& function) const {
    function = reinterpret_cast<Function*>(dlsym(handle_, name));
  }

 private:
  void* handle_;
};

CurlLibrary find_curl_functions() {
  const SharedLibrary library{"libcurl.so.4"};
  CurlLibrary curl{};
  library.find("curl_easy_init", curl.easy_init);
  library.find("curl_easy_cleanup", curl.easy_cleanup);
  library.find("curl_easy_setopt", curl.easy_setopt);
  library.find("curl_easy_perform", curl.easy_perform);
  library.find("curl_easy_getinfo", curl.easy_getinfo);
  library.find("curl_easy_strerror", curl.easy_strerror);
  library.find("curl_slist_append", curl.slist_append);
  library.find("curl_slist_free_all", curl.slist_free_all);
  return curl;
}

}  // namespace

const CurlLibrary& CurlLibrary::load() {
  static const CurlLibrary curl = find_curl_functions();
  return curl;
}

}  // namespace fairway
