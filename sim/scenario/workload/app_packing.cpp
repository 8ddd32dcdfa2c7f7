#include "sim/scenario/workload/app_packing.h"

#include <concepts>
#include <type_traits>

namespace fairway {
namespace {

template <class Value, class Record>
concept Is = std::same_as<std::remove_const_t<Value>, Record>;

// Each record lists its fields once, for both directions.

void fields(auto& archive, Is<Request> auto& request) {
  archive(request.size, request.priority, request.label, request.racks, request.nodes, request.relax,
          request.gpu_models);
}

void fields(auto& archive, Is<Submission> auto& submission) {
  archive(submission.name, submission.queue, submission.user, submission.priority, submission.label, submission.master,
          submission.keeps_containers, submission.gang_size, submission.topology.preferred,
          submission.topology.required);
}

void fields(auto& archive, Is<ElasticSpec> auto& elastic) {
  archive(elastic.work, elastic.min_count, elastic.task, elastic.idle_timeout);
}

void fields(auto& archive, Is<StageSpec> auto& stage) {
  archive(stage.name, stage.request, stage.count, stage.duration, stage.after, stage.delay, stage.elastic, stage.reuse,
          stage.ends_with, stage.spread_gpus, stage.role, stage.ports);
}

void fields(auto& archive, Is<AppSpec> auto& app) {
  archive(app.submission, app.submit, app.stages, app.master_startup, app.master_heartbeat, app.master_linger,
          app.master_duration, app.after, app.deadline, app.running, app.rendezvous, app.checkpoint, app.restart_cost,
          app.slowdown.across_racks, app.slowdown.across_blocks, app.framework, app.port, app.recorded.start,
          app.recorded.end, app.file, app.line);
}

/// Writes numbers seven bits to a byte, low bits first.
class Packer {
 public:
  explicit Packer(std::string& bytes) : bytes_{bytes} {}
  void operator()(const auto&... values) { (put(values), ...); }

 private:
  template <class Value>
  void put(const Value& value) {
    if constexpr (std::is_integral_v<Value> || std::is_enum_v<Value>) {
      auto bits = static_cast<std::uint64_t>(value);
      for (; bits >= 0x80; bits >>= 7) bytes_.push_back(static_cast<char>(bits | 0x80));
      bytes_.push_back(static_cast<char>(bits));
    } else {
      fields(*this, value);
    }
  }
  void put(const std::string& text) {
    put(text.size());
    bytes_ += text;
  }
  void put(const Resources& size) {
    std::size_t width = kMaxResourceTypes;
    while (width > 0 && size[width - 1] == 0) --width;
    put(width);
    for (std::size_t type = 0; type < width; ++type) put(size[type]);
  }
  template <class Value>
  void put(const std::optional<Value>& value) {
    put(value.has_value());
    if (value) put(*value);
  }
  template <class Value>
  void put(const std::vector<Value>& values) {
    put(values.size());
    for (const Value& value : values) put(value);
  }

  std::string& bytes_;
};

class Unpacker {
 public:
  explicit Unpacker(const char* bytes) : next_{bytes} {}
  void operator()(auto&... values) { (get(values), ...); }

 private:
  std::uint64_t number() {
    std::uint64_t bits = 0;
    for (int shift = 0;; shift += 7) {
      const auto byte = static_cast<unsigned char>(*next_++);
      bits |= std::uint64_t{byte & 0x7FU} << shift;
      if (byte < 0x80) return bits;
    }
  }
  template <class Value>
  void get(Value& value) {
    if constexpr (std::is_integral_v<Value> || std::is_enum_v<Value>) {
      value = static_cast<Value>(number());
    } else {
      fields(*this, value);
    }
  }
  void get(std::string& text) {
    const std::size_t size = number();
    text.assign(next_, size);
    next_ += size;
  }
  void get(Resources& size) {
    const std::size_t width = number();
    for (std::size_t type = 0; type < width; ++type) get(size[type]);
  }
  template <class Value>
  void get(std::optional<Value>& value) {
    if (number() != 0) get(value.emplace());
  }
  template <class Value>
  void get(std::vector<Value>& values) {
    values.resize(number());
    for (Value& value : values) get(value);
  }

  const char* next_;
};

}  // namespace

void pack_app(const AppSpec& app, std::string& bytes) { Packer{bytes}(app); }

AppSpec unpack_app(std::string_view bytes) {
  AppSpec app;
  Unpacker{bytes.data()}(app);
  return app;
}

}  // namespace fairway
