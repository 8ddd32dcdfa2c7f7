"""Refreshes that reshape the tree or change how it is scheduled, and nodes that return."""

from collections.abc import Iterator

from .draft import CAPACITY, PREEMPTION, Draft, Fields


def add_refreshes(draft: Draft, scenario: Fields) -> None:
    queues = scenario["scheduler"]["queues"]
    events = list(draft.pick(remove_queue, remove_queue, split_leaf, swap_capacities)(draft, queues))
    events += [
        {"at": draft.random.randint(5, 200), "set": draw_change(draft)} for _ in range(draft.random.randint(1, 3))
    ]
    if draft.chance(0.4):
        group = draft.pick(*draft.node_groups)
        name, lost_at = f"{group['name']}-0", draft.random.randint(5, 100)
        node = {key: value for key, value in group.items() if key != "count"} | {"name": name}
        events += [
            {"at": lost_at, "remove-node": name},
            {"at": lost_at + draft.random.randint(1, 60), "add-node": node},
        ]
    for app in draft.apps[1:]:
        draft.maybe(app, "submit", 0.4, *range(100, 300, 7))
    scenario["events"] = sorted(events, key=lambda event: event["at"])


def remove_queue(draft: Draft, queues: Fields) -> Iterator[Fields]:
    """Hadoop removes only a queue that is stopped."""
    name, heir = draft.random.sample(list(queues), 2)
    if draft.chance(0.85):
        branch = [path for path in [*draft.parents, *draft.leaves] if path.split(".")[1] == name]
        yield {"at": draft.random.randint(1, 60), "set": {f"{CAPACITY}{path}.state": "STOPPED" for path in branch}}
    change = {f"{CAPACITY}root.queues": ",".join(other for other in queues if other != name)}
    for key in queues[name]:
        if key == "capacity" or key.endswith(".capacity"):
            change[f"{CAPACITY}root.{heir}.{key}"] = queues[heir][key] + queues[name][key]
            change[f"{CAPACITY}root.{heir}.{key.removesuffix('capacity')}maximum-capacity"] = "100"
    yield {"at": draft.random.randint(61, 250), "set": change}


def split_leaf(draft: Draft, _: Fields) -> Iterator[Fields]:
    path = draft.pick(*draft.leaves)
    if draft.chance(0.8):
        yield {"at": draft.random.randint(1, 40), "set": {f"{CAPACITY}{path}.state": "STOPPED"}}
    change: Fields = {f"{CAPACITY}{path}.queues": "left,right", f"{CAPACITY}{path}.state": "RUNNING"}
    for child, share in (("left", 30), ("right", 70)):
        for prefix in ["", *(f"accessible-node-labels.{label}." for label in draft.labels)]:
            change[f"{CAPACITY}{path}.{child}.{prefix}capacity"] = share
    yield {"at": draft.random.randint(41, 99), "set": change}
    for app in draft.apps[-2:]:
        app.update(queue=draft.pick("left", "right"), submit=draft.random.randint(100, 200))


def swap_capacities(draft: Draft, queues: Fields) -> Iterator[Fields]:
    first, second = draft.random.sample(list(queues), 2)
    change: Fields = {f"{CAPACITY}root.queues": ",".join(draft.random.sample(list(queues), len(queues)))}
    for name, other in ((first, second), (second, first)):
        change[f"{CAPACITY}root.{name}.capacity"] = queues[other]["capacity"]
        change[f"{CAPACITY}root.{name}.maximum-capacity"] = 100
    yield {"at": draft.random.randint(5, 150), "set": change}


def draw_change(draft: Draft) -> Fields:
    leaf = f"{CAPACITY}{draft.pick(*draft.leaves)}."
    key, *values = draft.pick(
        (leaf + "ordering-policy", "fair", "fifo"),
        (leaf + "minimum-user-limit-percent", 20, 50),
        (leaf + "max-parallel-apps", 1, 5),
        (leaf + "maximum-applications", 1, 100),
        (leaf + "maximum-allocation-mb", 2048, 8192),
        (leaf + "maximum-application-lifetime", 30),
        (leaf + "priority", 3),
        (leaf + "disable_preemption", True, False),
        (leaf + "state", "STOPPED", "RUNNING"),
        (f"{leaf}user-settings.{draft.users[0]}.weight", 0.5),
        (CAPACITY + "root.ordering-policy", "priority-utilization", "utilization"),
        (CAPACITY + "maximum-am-resource-percent", 0.05, 1),
        (CAPACITY + "node-locality-delay", 0, 5),
        (CAPACITY + "per-node-heartbeat.maximum-offswitch-assignments", 1, 4),
        (CAPACITY + "per-node-heartbeat.maximum-container-assignments", 1),
        (CAPACITY + "reservations-continue-look-all-nodes", False),
        (CAPACITY + "queue-mappings", f"u:{draft.users[0]}:{draft.pick(*draft.leaves)}"),
        (PREEMPTION + "monitoring_interval", 2000),
        (PREEMPTION + "total_preemption_per_round", 1),
        ("yarn.cluster.max-application-priority", 2),
    )
    return {key: draft.pick(*values)}
