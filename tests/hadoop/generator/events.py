"""Nodes that come and go, kills and simple refreshes."""

from collections.abc import Iterator

from .draft import CAPACITY, Draft, Fields
from .nodes import draw_node_group


def draw_events(draft: Draft, queues: Fields, apps: list[Fields]) -> Iterator[Fields]:
    def at() -> int:
        return draft.random.randint(5, 200)

    for node in draft.random.sample(draft.nodes, draft.random.randint(0, min(2, len(draft.nodes) - 1))):
        yield {"at": at(), "remove-node": node}
    if draft.chance(0.5):
        yield {"at": at(), "add-node": draw_node_group(draft, "new")}
    for app in draft.random.sample(apps, draft.random.randint(0, 2)):
        yield {"at": app["submit"] + draft.random.randint(1, 60), "kill-app": app["name"]}
    for path in draft.random.sample(list(draft.leaves), min(len(draft.leaves), draft.random.randint(0, 2))):
        key, value = draft.pick(
            ("maximum-capacity", 100),
            ("user-limit-factor", 3),
            ("user-limit-factor", 0.5),
            ("state", "STOPPED"),
            ("maximum-am-resource-percent", 0.9),
            ("capacity", 1),
        )
        yield {"at": at(), "set": {f"{CAPACITY}{path}.{key}": value}}
    if draft.mode == "percent" and not draft.labels and draft.chance(0.4):
        name, donor = max(queues.items(), key=lambda item: item[1]["capacity"])
        late = "late"
        apps[-1].update(queue=late, submit=100)
        yield {
            "at": draft.random.randint(20, 99),
            "set": {
                f"{CAPACITY}root.queues": ",".join([*queues, late]),
                f"{CAPACITY}root.{name}.capacity": donor["capacity"] - 20,
                f"{CAPACITY}root.{late}.capacity": 20,
            },
        }
    if draft.chance(0.2):
        yield {
            "at": at(),
            "set": {"yarn.resourcemanager.scheduler.monitor.enable": not draft.has("preemption", "intra")},
        }
