#include "sim/import/fetch.h"

#include <fmt/format.h>

#include <array>
#include <memory>

#include "sim/import/curl_library.h"
#include "sim/io/text/text.h"

namespace fairway {
namespace {

constexpr std::size_t kLargestReply = std::size_t{2} << 30;

struct Endpoint {
  const char* path;
  const char* file;
  bool is_needed;
};

// /scheduler-conf is off unless the config is mutable, and a proxy may hide /conf.
constexpr Endpoint kEndpoints[] = {{"/ws/v1/cluster/info", "info.json", true},
                                   {"/ws/v1/cluster/nodes", "nodes.json", true},
                                   {"/ws/v1/cluster/get-node-labels", "node-labels.json", false},
                                   {"/conf?format=json", "conf.json", false},
                                   {"/ws/v1/cluster/scheduler", "scheduler.json", true},
                                   {"/ws/v1/cluster/scheduler-conf", "scheduler-conf.json", false},
                                   {"/ws/v1/cluster/apps", "apps.json", true}};

class Fetcher {
 public:
  Fetcher(std::string url, const std::string& certificates) : url_{std::move(url)} {
    // People paste the address of whichever page they have open.
    const std::size_t host = url_.find("://") + 3;
    const std::size_t path = std::min(url_.find('/', host), url_.size());
    for (const char* page : {"/ws/v1/", "/cluster/", "/ui2/"})
      url_.resize(std::min(url_.size(), (url_ + "/").find(page, path)));
    while (url_.ends_with('/')) url_.pop_back();
    const std::size_t secret_end = url_.rfind('@', path);
    shown_ = secret_end == std::string::npos ? url_ : url_.substr(0, host) + url_.substr(secret_end + 1);

    if (!curl_) throw InputError{{shown_}, "cannot start libcurl"};
    set(CURLOPT_HTTPHEADER, headers_.get());
    set(CURLOPT_ACCEPT_ENCODING, "");
    set(CURLOPT_FOLLOWLOCATION, 1L);  // A standby sends its callers to the active manager.
    set(CURLOPT_MAXREDIRS, 5L);
    set(CURLOPT_REDIR_PROTOCOLS_STR, url_.starts_with("https") ? "https" : "http,https");
    set(CURLOPT_COOKIEFILE, "");
    set(CURLOPT_CONNECTTIMEOUT, 20L);
    set(CURLOPT_LOW_SPEED_LIMIT, 1L);
    set(CURLOPT_LOW_SPEED_TIME, 300L);
    set(CURLOPT_ERRORBUFFER, error_.data());
    set(CURLOPT_WRITEFUNCTION, &Fetcher::append);
    if (!certificates.empty()) set(CURLOPT_CAINFO, certificates.c_str());
    if (secret_end != std::string::npos) return;
    // A Kerberos ticket is made for each host, so it may follow a redirect, as a password may not.
    set(CURLOPT_HTTPAUTH, CURLAUTH_NEGOTIATE);
    set(CURLOPT_USERPWD, ":");
    set(CURLOPT_UNRESTRICTED_AUTH, 1L);
  }

  /// Nothing if the manager does not offer it and it is not needed.
  std::optional<std::string> get(const Endpoint& endpoint) {
    std::string body;
    set(CURLOPT_URL, (url_ + endpoint.path).c_str());
    set(CURLOPT_WRITEDATA, &body);
    error_.front() = '\0';
    const Origin origin{shown_ + endpoint.path};
    if (const CURLcode code = library_.easy_perform(curl_.get()); code != CURLE_OK) {
      if (code == CURLE_WRITE_ERROR) throw InputError{origin, "the reply is larger than the limit of 2 GiB"};
      throw InputError{
          origin,
          fmt::format("cannot fetch it: {}", error_.front() == '\0' ? library_.easy_strerror(code) : error_.data()),
          code == CURLE_PEER_FAILED_VERIFICATION ? "Name the cluster's certificate authority with --cacert."
                                                 : "Give the address of the ResourceManager's web page."};
    }
    long status = 0;
    library_.easy_getinfo(curl_.get(), CURLINFO_RESPONSE_CODE, &status);
    if (status == 200 && strip_blanks(body).starts_with('{')) return body;
    if (!endpoint.is_needed) return {};
    throw InputError{
        origin,
        status == 200 ? "the reply is not JSON" : fmt::format("the server answered with HTTP status {}", status),
        status == 401 || status == 403 ? "On a cluster with Kerberos, run kinit first."
                                       : "Give the address of the ResourceManager's web page."};
  }

 private:
  template <class Value>
  void set(CURLoption option, Value value) {
    library_.easy_setopt(curl_.get(), option, value);
  }

  static std::size_t append(char* bytes, std::size_t /*one*/, std::size_t size, void* target) {
    std::string& body = *static_cast<std::string*>(target);
    if (body.size() + size > kLargestReply) return 0;
    body.append(bytes, size);
    return size;
  }

  const CurlLibrary& library_ = CurlLibrary::load();
  std::string url_;
  std::string shown_;  ///< Without a password.
  std::array<char, CURL_ERROR_SIZE> error_{};
  std::unique_ptr<curl_slist, void (*)(curl_slist*)> headers_{
      library_.slist_append(nullptr, "Accept: application/json"), library_.slist_free_all};
  std::unique_ptr<CURL, void (*)(CURL*)> curl_{library_.easy_init(), library_.easy_cleanup};
};

}  // namespace

std::vector<FetchedFile> fetch_records(const std::string& url, const std::string& certificates, ImportNotes& notes) {
  Fetcher fetcher{url, certificates};
  std::vector<FetchedFile> replies;
  for (const Endpoint& endpoint : kEndpoints) {
    std::optional<std::string> body = fetcher.get(endpoint);
    if (!body) notes.skipped("", fmt::format("{}, which this ResourceManager does not offer", endpoint.path));
    // A cluster without labels answers with an empty object.
    if (body && body->find('"') != std::string::npos) replies.push_back({endpoint.file, std::move(*body)});
  }
  return replies;
}

}  // namespace fairway
