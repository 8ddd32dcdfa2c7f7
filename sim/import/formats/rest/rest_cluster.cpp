// The ResourceManager's `/info` and `/get-node-labels`, and its refusals.

#include "sim/import/findings.h"
#include "sim/import/formats/formats.h"
#include "sim/import/formats/json_fields.h"
#include "sim/io/documents/json_reader.h"

namespace fairway {
namespace {

class ClusterImporter final : public Importer {
 public:
  explicit ClusterImporter(Findings& findings) : findings_{findings} {}

  void read(InputFile& file) override {
    JsonReader{[&](const YamlNode& reply) { read_reply(reply); }}.read(file);
  }

 private:
  void read_reply(const YamlNode& reply) {
    const YamlNode& info = child_at(reply, "clusterInfo");
    findings_.version = name_at(info, "resourceManagerVersion", name_at(info, "hadoopVersion", findings_.version));
    // One label is an object, and several are a list or a repeated key.
    for (const YamlField& field : reply.fields) {
      if (field.key != "nodeLabelInfo") continue;
      for (const YamlNode* label : field.items()) {
        if (text_at(*label, "exclusivity") == "false") findings_.shared_labels.insert(name_at(*label, "name"));
        findings_.notes.read("label", "");
      }
    }
  }

  Findings& findings_;
};

}  // namespace

Format rest_cluster_format() {
  return {"rest-info", "the ResourceManager's /info and /get-node-labels",
          [](std::string_view head) {
            const std::string_view start = head.substr(0, head.find(':'));
            return has_json_key(start, "clusterInfo") || has_json_key(start, "nodeLabelInfo");
          },
          make_importer<ClusterImporter>};
}

}  // namespace fairway
