#include "sim/import/formats/formats.h"
#include "sim/import/formats/json_fields.h"
#include "sim/scenario/config_files/config_files.h"
#include "sim/scenario/config_files/volcano_config.h"

namespace fairway {
namespace {

class ConfigImporter final : public Importer {
 public:
  explicit ConfigImporter(Findings& findings) : findings_{findings} {}

  void read(InputFile& file) override {
    const bool is_volcano = is_volcano_config(file.head());
    std::optional<std::string> bytes = file.all_bytes(ConfigBytes::kMaxMib << 20U);
    if (!bytes) file.fail("the config is larger than the limit of 64 MiB");
    findings_.config_paths.push_back(file.path());
    texts_.push_back({file.path(), std::move(*bytes)});
    // Merged anew each time, since the files that are read last need the limits.
    properties_ = read_config_texts(texts_, {});
    findings_.settings.override_with(properties_);
    if (is_volcano) findings_.policy = "volcano";
  }

  void finish() override { findings_.notes.read("scheduler setting", "", std::ssize(properties_.entries())); }

 private:
  Findings& findings_;
  std::vector<ConfigText> texts_;
  Properties properties_;
};

bool looks_like_config(std::string_view head) {
  if (is_config_yaml(head) || is_volcano_config(head)) return true;
  for (const std::string_view sign :
       {"<configuration", "<property", "yarn.scheduler.", "yarn.resource", "yarn.nodemanager."}) {
    if (head.find(sign) != std::string_view::npos) return head.find("\ncluster:") == std::string_view::npos;
  }
  return has_json_key(head, "property") || has_json_key(head, "properties") || has_json_key(head, "Classification");
}

}  // namespace

Format config_format() {
  return {"config", "Hadoop config files and /scheduler-conf", looks_like_config, make_importer<ConfigImporter>};
}

}  // namespace fairway
