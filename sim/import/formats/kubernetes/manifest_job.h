#pragma once

#include <initializer_list>
#include <string>
#include <string_view>

#include "sim/import/formats/kubernetes/manifest_pod.h"
#include "sim/import/import_notes.h"
#include "sim/io/documents/yaml_node.h"
#include "sim/scenario/workload/app_spec.h"

namespace fairway {

/// A job before its queue, priority and run time are known. Its app's queue is Volcano's name for it.
struct ManifestJob {
  AppSpec app;
  std::string priority_class;
  Origin origin;
  std::vector<NodeFilter> filters;  ///< One for each stage.
  std::string local_queue;          ///< Kueue's.
  std::optional<Millis> created;    ///< Of an object from a live cluster, which has `app.recorded` too.

  /// With the name and namespace of `document`, and no stages.
  explicit ManifestJob(const YamlNode& document);

  /// A stage of `replicas` pods, from the `template` of `owner`. None for 0 replicas.
  void add_stage(const std::string& name, int replicas, const YamlNode& owner, ImportNotes& notes);
  void add_pods(const std::string& name, int count, Pod pod);
  [[nodiscard]] int pods() const;
  /// "namespace/name"
  [[nodiscard]] std::string key() const { return app.submission.user + "/" + app.submission.name; }
  /// The first of these stages that exists ends the job, and with it the other stages.
  void end_with(std::initializer_list<std::string_view> names);
  /// A minimum of one pod is no constraint.
  void set_gang(int min_available) { app.submission.gang_size = min_available > 1 ? min_available : 0; }
  /// Collectives need every member. Workers that have parameter servers do not.
  void set_rendezvous();
};

/// These throw `InputError` for a job that the cluster would not admit.
ManifestJob read_volcano_job(const YamlNode& document, ImportNotes& notes);
ManifestJob read_kubeflow_job(const YamlNode& document, std::string_view kind, ImportNotes& notes);
bool is_kubeflow_job(std::string_view kind);

}  // namespace fairway
