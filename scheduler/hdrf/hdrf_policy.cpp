#include "scheduler/hdrf/hdrf_policy.h"

#include <algorithm>
#include <cassert>
#include <set>

#include "scheduler/cluster/explainable.h"
#include "scheduler/event/event_policy.h"
#include "scheduler/event/ignored_settings.h"
#include "scheduler/hdrf/explanation.h"
#include "scheduler/hdrf/master_gate.h"
#include "scheduler/hdrf/preemption.h"
#include "scheduler/hdrf/quota_claims.h"
#include "scheduler/hdrf/settings.h"

namespace fairway {
namespace {

/// Apps that one pass may turn down for backfilling, which bounds the cost of an event.
constexpr std::size_t kBackfillDepth = 100;

class HdrfPolicy final : public EventPolicy, public Explainable {
 public:
  explicit HdrfPolicy(const PolicySetup& setup)
      : EventPolicy{setup},
        warn_{setup.warn},
        preemption_{read_preemption_settings(setup.properties)},
        claims_{allocator()},
        gate_{ledger(), claims_},
        gangs_{allocator(), claims_},
        quota_claims_{allocator(), claims_, gangs_, queues()} {
    warn_of_ignored_settings(describe_hdrf_policy(), setup.properties, {}, warn_);
  }

  std::optional<std::string> reconfigure(const Properties& properties) override {
    const Properties before = queues().properties();
    std::optional<PreemptionSettings> preemption;
    try {
      preemption = read_preemption_settings(properties);
    } catch (const InputError& error) {
      return error.diagnostic().cause;
    }
    if (auto refusal = EventPolicy::reconfigure(properties)) return refusal;
    preemption_ = preemption;
    warn_of_ignored_settings(describe_hdrf_policy(), properties, before, warn_);
    return std::nullopt;
  }

  Admission submit(AppId app) override {
    claims_.add_app(app);
    Admission admission = EventPolicy::submit(app);
    if (!admission.refusal) quota_claims_.app_submitted(app);
    return admission;
  }

  void end_attempt(AppId app, bool keep_tasks) override {
    gangs_.forget(app);
    gate_.leave(app);
    while (!claims_.open_stages(app).empty()) claims_.note_ask(app, claims_.open_stages(app).back());
    claims_.hide_wants(app);
    EventPolicy::end_attempt(app, keep_tasks);
    gangs_.master_left();
  }

  void remove_app(AppId app) override {
    quota_claims_.app_removed(app);
    EventPolicy::remove_app(app);
  }

  std::optional<Reason> asks_changed(AppId app, std::span<const StageIndex> stages) override {
    if (stages.empty()) return std::nullopt;
    if (auto refusal = EventPolicy::asks_changed(app, stages)) return refusal;
    gangs_.forget(app);
    for (const StageIndex stage : stages) claims_.note_ask(app, stage);
    const App& record = ledger().app(app);
    if (record.ask(kMasterStage).count > 0) {
      gate_.arrive(app);
      return std::nullopt;
    }
    show_wants(app);
    return !record.first_task && allocator().awaits_gang(app) ? gangs_.above_maximum(app) : std::nullopt;
  }

  void due_changed(ContainerId container) override {
    EventPolicy::due_changed(container);
    if (ledger().container(container).stage != kMasterStage) gangs_.reconsider();
  }

  [[nodiscard]] std::optional<Reason> explain(AppId app) const override {
    return gate_.holds_back(app) ? gate_.explain(app) : explain_wait(allocator(), claims_, gangs_, app);
  }

  void describe_contender(AppId app, Contender& contender) const override {
    contender.is_admitted = !gate_.holds_back(app);
    contender.may_preempt = preemption_.has_value();
    contender.order = Contender::Order::kFair;
    if (allocator().knows(app, contender.stage)) contender.partition = claims_.home_of(app, contender.stage);
  }

 private:
  void cluster_changed() override {
    claims_.set_rules(queues());
    gate_.look_again();
    gangs_.reconsider();
  }

  void container_started(ContainerId id) override {
    const Container& container = ledger().container(id);
    const App& record = ledger().app(container.app);
    const bool is_last = record.ask(container.stage).count == 0;
    if (is_last) claims_.note_ask(container.app, container.stage);
    if (is_last || record.submission->gang_size > 0) claims_.show_wants(container.app);
    claims_.charge(id, 1);
    master_started_ = container.stage == kMasterStage;
  }

  void container_ending(ContainerId id) override { claims_.charge(id, -1); }

  void show_wants(AppId app) {
    if (allocator().awaits_gang(app)) {
      gangs_.show_want(app);
    } else {
      claims_.show_wants(app);
    }
  }

  void schedule() override {
    while (const auto app = gate_.let_one_through()) claims_.show_wants(*app);
    gangs_.review_kept_room();
    master_started_ = false;
    for (PoolId pool = 0; pool < claims_.pool_count(); ++pool) {
      // A new master asks before any more is handed out, as it holds least.
      while (!master_started_) {
        const std::optional<AppId> app = next_app(pool);
        if (!app) break;
        serve(pool, *app);
      }
    }
    if (master_started_) return wake_at(ledger().now());
    if (gangs_.kept_room()) backfill();
    if (preemption_) consider_preemption(*preemption_);
  }

  std::optional<AppId> next_app(PoolId pool) {
    if (!claims_.tree(pool).anyone_waits()) return std::nullopt;
    return claims_.tree(pool).next([this](const Want& want) {
      return WaitingGangs::is_gang(want) ? gangs_.can_act(want)
                                         : allocator().placer().fits_somewhere(static_cast<ShapeId>(want.id));
    });
  }

  void serve(PoolId pool, AppId app) {
    if (allocator().awaits_gang(app)) return gangs_.take_turn(app);
    [[maybe_unused]] const bool started = start_task(pool, app, [](StageIndex) { return true; });
    assert(started);
  }

  /// Starts the most urgent of the app's asks that is eligible and has room.
  template <class Eligible>
  bool start_task(PoolId pool, AppId app, Eligible is_eligible) {
    const App& record = ledger().app(app);
    for (const StageIndex stage : claims_.open_stages(app)) {
      if (!is_eligible(stage) || !claims_.tree(pool).allows(record.queue, record.ask(stage).request->size)) continue;
      for (const ShapeId shape : allocator().shapes(app, stage)) {
        if (claims_.pool_of(app, stage, shape) != pool) continue;
        const std::optional<Spot> spot = allocator().choose(app, stage, shape);
        if (!spot) continue;
        allocator().start(app, stage, shape, *spot);
        return true;
      }
    }
    return false;
  }

  /// Hands out the room kept for a gang, in fair order, to work that will be over in time.
  void backfill() {
    gangs_.set_holding(false);
    std::vector<AppId> turned_down;
    for (PoolId pool = 0; pool < claims_.pool_count(); ++pool) {
      while (turned_down.size() < kBackfillDepth) {
        const std::optional<AppId> app = next_app(pool);
        if (!app) break;
        const auto is_short = [&](StageIndex stage) { return gangs_.lets_backfill(*app, stage); };
        const bool started = allocator().awaits_gang(*app)
                                 ? std::ranges::all_of(allocator().gang_of(*app).parts, is_short, &GangPart::stage) &&
                                       gangs_.try_to_start(*app)
                                 : start_task(pool, *app, is_short);
        if (started) continue;
        claims_.hide_wants(*app);
        turned_down.push_back(*app);
      }
    }
    for (const AppId app : turned_down) show_wants(app);
    gangs_.set_holding(true);
  }

  void consider_preemption(const PreemptionSettings& settings) {
    const PreemptionTiming& timing = settings.timing;
    const Millis now = ledger().now();
    if (now < next_round_) return wake_at(next_round_);
    std::vector<AppId> claimants;
    Millis next_claim = kForever;
    for (const AppId app : claims_.front_of_lines()) {
      const Millis due = claims_.waiting_since(app) + timing.wait;
      if (due <= now) claimants.push_back(app);
      next_claim = due <= now ? next_claim : std::min(next_claim, due);
    }
    wake_at(next_claim);
    if (claimants.empty()) {
      next_round_ = std::min(next_claim, now + timing.wait);
      return;
    }
    // The next gang has its turn in the same millisecond, once this one's victims have answered.
    if (quota_claims_.start_one_gang(claimants)) return wake_at(now);
    next_round_ = now + timing.interval;
    std::set<AppId> forming;
    for (const AppId app : claimants) {
      if (allocator().awaits_gang(app)) forming.insert(app);
    }
    quota_claims_.start_tasks(claimants, timing.wait);
    // A gang that was stopped for those tasks has yet to ask for its members again.
    std::erase_if(claimants, [&](AppId app) {
      return ledger().app(app).unmet == 0 || (allocator().awaits_gang(app) && !forming.contains(app));
    });
    preempt_for({allocator(), claims_, gangs_, queues(), settings}, claimants);
  }

  Warn warn_;
  std::optional<PreemptionSettings> preemption_;
  Claims claims_;
  MasterGate gate_;
  WaitingGangs gangs_;
  QuotaClaims quota_claims_;
  Millis next_round_ = 0;
  bool master_started_ = false;
};

}  // namespace

std::unique_ptr<Policy> make_hdrf_policy(const PolicySetup& setup) { return std::make_unique<HdrfPolicy>(setup); }

}  // namespace fairway
