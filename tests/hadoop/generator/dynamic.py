"""Both kinds of auto-created queue, with their templates and the monitors that resize and delete them."""

from .draft import CAPACITY, MONITORS_ON, Draft, Fields

RESOURCE_MANAGER = "org.apache.hadoop.yarn.server.resourcemanager."
PREEMPTION_MONITOR = RESOURCE_MANAGER + "monitor.capacity.ProportionalCapacityPreemptionPolicy"
MANAGEMENT_MONITOR = RESOURCE_MANAGER + "scheduler.capacity.QueueManagementDynamicEditPolicy"
DELETION_MONITOR = RESOURCE_MANAGER + "scheduler.capacity.AutoCreatedQueueDeletionPolicy"
FLEXIBLE = "auto-queue-creation-v2."


def add_dynamic_queues(draft: Draft, scenario: Fields) -> None:
    path = max(draft.leaves, key=lambda leaf: (-leaf.count("."), draft.leaves[leaf]["capacity"] != 0))
    parent = draft.leaves.pop(path)
    for key in [key for key in parent if "capacity" not in key]:
        del parent[key]
    flexible = draft.mode in ("weight", "vector") or (draft.mode == "percent" and draft.chance(0.45))
    template = make_flexible(draft, parent) if flexible else make_managed(draft, parent)
    draft.maybe(parent, template + "user-limit-factor", 0.5, 1, 3, -1)
    draft.maybe(parent, template + "maximum-am-resource-percent", 0.4, 0.3, 1)
    draft.maybe(parent, template + "ordering-policy", 0.2, "fair")
    draft.maybe(parent, template + "maximum-applications", 0.1, 1, 2)

    targets = ("%user", "%user", "%primary_group.%user") if flexible else ("%user", "%user", "%primary_group")
    scenario["groups"] = {user: [draft.pick("eng", "ops")] for user in draft.users}
    draft.properties[CAPACITY + "queue-mappings"] = f"u:%user:{path}.{draft.pick(*targets)}"
    for app in draft.apps[1:]:
        app["submit"] = draft.random.randrange(300)
    for app in draft.apps:
        if app["queue"] in (path, path.split(".")[-1]) or draft.chance(0.6):
            app["queue"] = draft.pick("default", "default", "default", f"{path}.own")

    if draft.chance(0.85):
        monitors = [DELETION_MONITOR if flexible else MANAGEMENT_MONITOR]
        if draft.has("preemption"):
            monitors.insert(draft.random.randrange(2), PREEMPTION_MONITOR)
        draft.properties[MONITORS_ON] = True
        draft.properties["yarn.resourcemanager.scheduler.monitor.policies"] = ",".join(monitors)
    if draft.chance(0.35):
        key, value = draft.pick(
            ("user-limit-factor", 2), ("maximum-am-resource-percent", 0.6), ("maximum-capacity", 90)
        )
        scenario["events"] = [
            {"at": draft.random.randint(20, 250), "set": {f"{CAPACITY}{path}.{template}{key}": value}}
        ]


def make_flexible(draft: Draft, parent: Fields) -> str:
    """Returns the prefix of the leaves' template."""
    parent[FLEXIBLE + "enabled"] = True
    template = FLEXIBLE + str(draft.pick("template.", "leaf-template."))
    draft.maybe(parent, template + "capacity", 0.5, "2w", "0.5w")
    draft.maybe(parent, template + "maximum-capacity", 0.3, 40, 70)
    draft.maybe(parent, FLEXIBLE + "parent-template.capacity", 0.3, "3w")
    draft.maybe(parent, f"*.{FLEXIBLE}leaf-template.maximum-capacity", 0.3, 50)
    draft.maybe(parent, FLEXIBLE + "max-queues", 0.3, 1, 2)
    draft.maybe(parent, FLEXIBLE + "maximum-queue-depth", 0.1, 1, 3)
    draft.maybe(parent, template + FLEXIBLE + "queue-auto-removal.enable", 0.1, False)
    draft.maybe(draft.properties, CAPACITY + FLEXIBLE + "queue-expiration-time", 0.9, 5, 10, 30)
    for label in draft.labels:
        draft.maybe(parent, f"{template}accessible-node-labels.{label}.capacity", 0.7, "1w")
    return template


def make_managed(draft: Draft, parent: Fields) -> str:
    """Returns the prefix of the leaves' template."""
    template = "leaf-queue-template."
    parent["auto-create-child-queue.enabled"] = True
    if draft.mode == "absolute":
        parent[template + "capacity"] = draft.pick("[memory=2048,vcores=2]", "[memory=4096,vcores=2]")
    else:
        parent[template + "capacity"] = draft.pick(30, 50, 60, 100)
        draft.maybe(parent, template + "maximum-capacity", 0.3, 100)
    draft.maybe(parent, "auto-create-child-queue.fail-on-exceeding-parent-capacity", 0.15, True)
    draft.maybe(parent, "auto-create-child-queue.max-queues", 0.15, 2, 3)
    draft.maybe(
        draft.properties, "yarn.resourcemanager.monitor.capacity.queue-management.monitoring-interval", 0.4, 1000, 7000
    )
    for label in draft.labels:
        draft.maybe(parent, f"{template}accessible-node-labels.{label}.capacity", 0.7, 50)
    return template
