"""Smaller families, each a change to a finished scenario."""

import re

from .draft import CAPACITY, PREEMPTION, Draft, Fields

UNDERUTILIZED = CAPACITY + "ordering-policy.priority-utilization.underutilized-preemption."


def add_units(draft: Draft, _: Fields) -> None:
    """Amounts written with units, bounds for each resource type, and a named type."""

    def with_unit(memory: re.Match[str]) -> str:
        mib = int(memory[1])
        return "memory=" + str(
            draft.pick(f"{mib}Mi", f"{mib // 1024}Gi", f"{mib * 1024}Ki", f"{mib // 1000}G", f"{mib}M")
        )

    for queue in [*draft.parents.values(), *draft.leaves.values()]:
        for key in ("capacity", "maximum-capacity"):
            if isinstance(queue.get(key), str) and draft.chance(0.7):
                queue[key] = re.sub(r"memory=(\d+)", with_unit, queue[key])
        gpus = ",yarn.io/gpu=2" if draft.gpus else ""
        draft.maybe(queue, "maximum-allocation", 0.15, f"memory-mb=6G,vcores=3{gpus}", f"memory=4096,vcores=2{gpus}")
        draft.maybe(queue, "maximum-allocation-vcores", 0.1, 2, 3)
    settings = draft.properties
    draft.maybe(settings, "yarn.resource-types.memory-mb.minimum-allocation", 0.2, 512, 1536)
    draft.maybe(settings, "yarn.resource-types.memory-mb.maximum-allocation", 0.15, 6144, 8192)
    draft.maybe(settings, "yarn.resource-types.vcores.maximum-allocation", 0.1, 3, 4)
    draft.maybe(settings, "yarn.scheduler.minimum-allocation-vcores", 0.15, 2)
    if draft.gpus:
        draft.maybe(settings, "yarn.resource-types.yarn.io/gpu.maximum-allocation", 0.2, 1, 2)
    if not draft.fpgas and draft.chance(0.6):
        for group in draft.node_groups:
            group["resources"] = {"disk": draft.pick(100, 400, 1000)}
        for stage in draft.stages():
            draft.maybe(stage, "resources", 0.5, {"disk": 30}, {"disk": 75}, {"disk": 100})
        draft.maybe(settings, "yarn.resource-types.disk.units", 0.3, "G", "Mi")
        draft.maybe(settings, "yarn.resource-types.disk.minimum-allocation", 0.3, 10, 50)
        draft.maybe(settings, "yarn.resource-types.disk.maximum-allocation", 0.2, 80, 100)


def add_inheritance(draft: Draft, _: Fields) -> None:
    """Settings on parents, which their descendants may or may not inherit."""
    for parent in draft.parents.values():
        draft.maybe(parent, "max-parallel-apps", 0.15, 1, 2, 3)
        draft.maybe(parent, "maximum-allocation-mb", 0.08, 6144)
        draft.maybe(parent, "maximum-application-lifetime", 0.1, 100, 200)
        draft.maybe(parent, f"user-settings.{draft.users[0]}.weight", 0.15, 0.5)
        draft.maybe(parent, "user-limit-factor", 0.1, 5)
        draft.maybe(parent, "maximum-am-resource-percent", 0.1, 0.9)
        draft.maybe(parent, "disable_preemption", 0.1, True, False)
        draft.maybe(parent, "state", 0.02, "STOPPED")
        if draft.labels:
            draft.maybe(parent, "default-node-label-expression", 0.15, *draft.labels)


def scale_up(draft: Draft, scenario: Fields) -> None:
    """Work enough for hundreds of nodes, over a time that Hadoop replays in seconds."""
    scenario["until"] = 90
    for app in draft.apps:
        app["submit"] = f"{draft.random.randrange(40_000)}ms"
    for stage in draft.stages():
        stage["count"] *= draft.pick(2, 8, 20)
        stage["duration"] = stage["duration"] // 2 + 1
        draft.maybe(stage, "memory", 0.4, "6Gi", "8Gi")


def add_partition_rules(draft: Draft, scenario: Fields) -> None:
    """Queues with access to some labels only, and the two app orders that know of partitions and waiting."""
    for label in draft.labels:
        prefix = f"accessible-node-labels.{label}."
        queues = scenario["scheduler"]["queues"]
        name, heir = draft.random.sample(list(queues), 2)
        barred = "accessible-node-labels"
        if "queues" not in queues[name] and barred not in queues[name] | queues[heir] and draft.chance(0.5):
            queues[heir][prefix + "capacity"] += queues[name].pop(prefix + "capacity")
            queues[heir].pop(prefix + "maximum-capacity", None)
            queues[name][barred] = ",".join(other for other in draft.labels if other != label) or " "
            queues[name].pop("default-node-label-expression", None)
        for leaf in draft.leaves.values():
            draft.maybe(leaf, prefix + "maximum-am-resource-percent", 0.2, 0.1, 0.6)
    for leaf in draft.leaves.values():
        draft.maybe(
            leaf, "ordering-policy", 0.8, "fifo-with-partitions", "fifo-with-partitions", "fifo-for-pending-apps"
        )
        draft.maybe(leaf, "ordering-policy.exclusive-enforced-partitions", 0.6, *draft.labels)
    draft.maybe(draft.properties, "yarn.node-labels.exclusive-enforced-partitions", 0.4, *draft.labels)
    for app in draft.apps:
        draft.maybe(app, "label", 0.3, *draft.labels)


def add_global_limits(draft: Draft, _: Fields) -> None:
    """Defaults for every queue, limits on each user, and ACLs on priorities."""
    settings = draft.properties
    draft.maybe(settings, CAPACITY + "user-limit-factor", 0.3, 0.5, 3)
    draft.maybe(settings, CAPACITY + "minimum-user-limit-percent", 0.3, 20, 50)
    draft.maybe(settings, CAPACITY + "maximum-applications", 0.3, 6, 12, 30)
    draft.maybe(settings, CAPACITY + "global-queue-max-application", 0.2, 2, 4)
    draft.maybe(settings, CAPACITY + "max-parallel-apps", 0.2, 2, 4)
    draft.maybe(settings, f"{CAPACITY}user.{draft.users[0]}.max-parallel-apps", 0.3, 1, 2)
    draft.maybe(settings, CAPACITY + "root.max-parallel-apps", 0.15, 3)
    draft.maybe(settings, CAPACITY + "skip-allocate-on-nodes-with-reserved-containers", 0.2, True)
    draft.maybe(settings, "yarn.resourcemanager.am.max-attempts", 0.2, 1, 3)
    for leaf in draft.leaves.values():
        draft.maybe(leaf, "default-application-lifetime", 0.15, 40, 60)
    for stage in draft.stages():
        draft.maybe(stage, "duration", 0.06, "forever", "1ms", "1500ms")
    if draft.chance(0.3):
        settings |= {"yarn.acl.enable": True, "yarn.cluster.max-application-priority": 5}
        for leaf in draft.leaves.values():
            draft.maybe(
                leaf,
                "acl_application_max_priority",
                0.7,
                f"[user={draft.users[0]} max_priority=4 default_priority=3][user=* max_priority=1 default_priority=0]",
                f"[user={draft.users[1]} max_priority=2 default_priority=1]",
            )
        for app in draft.apps:
            draft.maybe(app, "priority", 0.4, 1, 2, 4)


def add_contention(draft: Draft, _: Fields) -> None:
    """A full cluster and large late asks, so that the rarer kinds of preemption have work to do."""
    settings = draft.properties
    for leaf in draft.leaves.values():
        leaf["user-limit-factor"] = 100
        leaf.pop("maximum-capacity", None)
        draft.maybe(leaf, "priority", 0.5, 1, 2, 3)
        draft.maybe(leaf, "intra-queue-preemption.disable_preemption", 0.15, True)
    draft.apps[0]["stages"][0] |= {"count": 150, "memory": draft.pick("1Gi", "2Gi")}
    for stage in draft.stages()[1:]:
        draft.maybe(stage, "memory", 0.4, "6Gi", "7Gi", "8Gi")
    draft.maybe(settings, PREEMPTION + "observe_only", 0.04, True)
    draft.maybe(settings, CAPACITY + "root.disable_preemption", 0.04, True)
    draft.maybe(settings, PREEMPTION + "select_based_on_reserved_containers", 0.3, True)
    draft.maybe(settings, PREEMPTION + "additional_res_balance_based_on_reserved_containers", 0.3, True)
    draft.maybe(settings, PREEMPTION + "conservative-drf", 0.2, True)
    draft.maybe(settings, CAPACITY + "lazy-preemption-enabled", 0.1, True)
    if draft.chance(0.5):
        settings[CAPACITY + "root.ordering-policy"] = "priority-utilization"
        settings[UNDERUTILIZED + "enabled"] = True
        draft.maybe(settings, UNDERUTILIZED + "reserved-container-delay-ms", 0.7, 1000, 10000)
        draft.maybe(settings, UNDERUTILIZED + "allow-move-reservation", 0.5, True)
