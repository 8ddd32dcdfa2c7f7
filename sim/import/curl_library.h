#pragma once

#include <curl/curl.h>

namespace fairway {

/// The functions of libcurl that fetching needs. It is loaded only then, since starting it and the thirty libraries
/// beneath it takes longer than most runs do.
struct CurlLibrary {
  /// Throws `InputError` if it is not installed.
  static const CurlLibrary& load();

  decltype(&curl_easy_init) easy_init;
  decltype(&curl_easy_cleanup) easy_cleanup;
  decltype(&curl_easy_setopt) easy_setopt;
  decltype(&curl_easy_perform) easy_perform;
  decltype(&curl_easy_getinfo) easy_getinfo;
  decltype(&curl_easy_strerror) easy_strerror;
  decltype(&curl_slist_append) slist_append;
  decltype(&curl_slist_free_all) slist_free_all;
};

}  // namespace fairway
