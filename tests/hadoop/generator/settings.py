"""Properties of the whole scheduler."""

from .draft import CAPACITY, PREEMPTION, Draft


def add_scheduler_settings(draft: Draft) -> None:
    settings = draft.properties
    draft.maybe(settings, CAPACITY + "maximum-am-resource-percent", 0.7, 0.25, 0.5, 0.8)
    draft.maybe(settings, "yarn.scheduler.minimum-allocation-mb", 0.3, 256, 512, 2048)
    draft.maybe(settings, CAPACITY + "reservations-continue-look-all-nodes", 0.15, False)
    draft.maybe(settings, CAPACITY + "per-node-heartbeat.maximum-offswitch-assignments", 0.3, 2, 5, 100)
    draft.maybe(settings, CAPACITY + "per-node-heartbeat.maximum-container-assignments", 0.15, 2, 3, -1)
    draft.maybe(settings, CAPACITY + "per-node-heartbeat.multiple-assignments-enabled", 0.1, False)
    if draft.mode == "vector":
        settings[CAPACITY + "legacy-queue-mode.enabled"] = False
    if draft.has("ordering", "intra"):
        settings["yarn.cluster.max-application-priority"] = 5
    if draft.has("ordering"):
        draft.maybe(settings, CAPACITY + "root.ordering-policy", 0.5, "priority-utilization")
        draft.maybe(settings, CAPACITY + "user.max-parallel-apps", 0.15, 2, 3)
    if draft.has("locality"):
        draft.maybe(settings, CAPACITY + "node-locality-delay", 0.6, -1, 0, 3, 10)
        draft.maybe(settings, CAPACITY + "rack-locality-additional-delay", 0.4, 0, 5, 20)
        draft.maybe(settings, CAPACITY + "rack-locality-full-reset", 0.3, False)
    if draft.has("preemption", "intra"):
        settings["yarn.resourcemanager.scheduler.monitor.enable"] = True
        draft.maybe(settings, PREEMPTION + "monitoring_interval", 0.3, 1000, 5000)
        draft.maybe(settings, PREEMPTION + "max_wait_before_kill", 0.6, 0, 2000, 6000)
        draft.maybe(settings, PREEMPTION + "total_preemption_per_round", 0.6, 0.25, 0.5, 1)
        draft.maybe(settings, PREEMPTION + "natural_termination_factor", 0.6, 0.5, 1)
        draft.maybe(settings, PREEMPTION + "max_ignored_over_capacity", 0.4, 0, 0.3)
    if draft.has("preemption"):
        draft.maybe(settings, PREEMPTION + "additional_res_balance_based_on_reserved_containers", 0.1, True)
        draft.maybe(settings, PREEMPTION + "select_based_on_reserved_containers", 0.15, True)
        if draft.chance(0.2):
            settings[PREEMPTION + "preemption-to-balance-queue-after-satisfied.enabled"] = True
            settings[PREEMPTION + "preemption-to-balance-queue-after-satisfied.max-wait-before-kill"] = 3000
        if draft.chance(0.2):
            settings[CAPACITY + "root.ordering-policy"] = "priority-utilization"
            settings[CAPACITY + "ordering-policy.priority-utilization.underutilized-preemption.enabled"] = True
            settings[
                CAPACITY + "ordering-policy.priority-utilization.underutilized-preemption.reserved-container-delay-ms"
            ] = 5000
        draft.maybe(settings, PREEMPTION + "conservative-drf", 0.15, True)
        draft.maybe(settings, CAPACITY + "lazy-preemption-enabled", 0.1, True)
    if draft.has("intra"):
        settings[PREEMPTION + "intra-queue-preemption.enabled"] = True
        draft.maybe(settings, PREEMPTION + "intra-queue-preemption.preemption-order-policy", 0.4, "priority_first")
        draft.maybe(settings, PREEMPTION + "intra-queue-preemption.max-allowable-limit", 0.5, 0.5, 1)
        draft.maybe(settings, PREEMPTION + "intra-queue-preemption.minimum-threshold", 0.3, 0.1, 2)
        draft.maybe(settings, PREEMPTION + "intra-queue-preemption.conservative-drf", 0.4, False)
