#include "sim/training/instance_group.h"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <iterator>
#include <nlohmann/json.hpp>
#include <sstream>

#include "scheduler/base/diagnostic.h"

namespace fairway {
namespace {

using Json = nlohmann::json;

constexpr const char* kHowToSave =
    "save the output of `gcloud compute instance-groups list-instances GROUP --format=json`";

void add_if_running(const Json& item, const std::string& file, std::vector<Instance>& running) {
  if (item.value("instanceStatus", item.value("status", "RUNNING")) != "RUNNING") return;
  std::string host = item.value(Json::json_pointer{"/networkInterfaces/0/networkIP"}, "");
  if (host.empty()) {
    const std::string link = item.value("instance", item.value("name", ""));
    host = link.substr(link.rfind('/') + 1);
  }
  if (host.empty()) throw InputError{{file}, "an instance has neither an address nor a name", kHowToSave};
  running.push_back({host});
}

std::vector<Instance> read_pages(std::istream& text, const std::string& file) {
  std::vector<Instance> running;
  try {
    while (!(text >> std::ws).eof()) {
      Json page;
      text >> page;
      const char* key = page.contains("managedInstances") ? "managedInstances" : "items";
      if (page.is_object() && !page.contains(key) && !page.contains("kind")) {
        throw InputError{{file}, "this JSON holds no list of instances", kHowToSave};
      }
      for (const Json& item : page.is_array() ? page : page[key]) add_if_running(item, file, running);
    }
  } catch (const Json::exception& error) {
    throw InputError{{file}, fmt::format("not a list of instances: {}", error.what()), kHowToSave};
  }
  return running;
}

std::vector<std::string> words_of(const std::string& line) {
  std::istringstream words{line};
  return {std::istream_iterator<std::string>{words}, {}};
}

/// Cells may be blank, so they are told by their look: the name is first, and the internal address before any other.
std::vector<Instance> read_table(std::istream& text, const std::string& file) {
  const auto is_address = [](const std::string& word) {
    return std::ranges::count(word, '.') >= 3 && std::isdigit(static_cast<unsigned char>(word[0])) != 0;
  };
  std::vector<Instance> running;
  bool past_header = false;
  for (std::string line; std::getline(text, line);) {
    const std::vector<std::string> words = words_of(line);
    const auto has = [&](const char* word) { return std::ranges::find(words, word) != words.end(); };
    if (has("STATUS") && words[0].ends_with("NAME")) {
      past_header = true;
    } else if (past_header && has("RUNNING")) {
      const auto address = std::ranges::find_if(words, is_address);
      running.push_back({address == words.end() ? words[0] : address->substr(0, address->find(','))});
    }
  }
  if (!past_header) throw InputError{{file}, "neither JSON nor a table with NAME and STATUS columns", kHowToSave};
  return running;
}

}  // namespace

SavedListing::SavedListing(std::string_view text, const std::string& file) {
  std::istringstream stream{std::string{text}};
  const int first = (stream >> std::ws).peek();
  running_ = first == '[' || first == '{' ? read_pages(stream, file) : read_table(stream, file);
}

}  // namespace fairway
