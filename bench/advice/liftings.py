"""Each cause of waiting, taken away for one app. They are written from the causes' definitions, apart from `why`."""

from collections.abc import Callable
from typing import Any

from small_clusters import NODE_GIB, NODE_VCORES, PREFIX, Scenario

App = dict[str, Any]


def queue_of(scenario: Scenario, app: App) -> dict[str, Any]:
    queue: dict[str, Any] = scenario["scheduler"]["queues"][app["queue"]]
    return queue


def pool_the_nodes(scenario: Scenario, _: App) -> None:
    count = scenario["cluster"]["nodes"][0]["count"]
    pool = {"name": "pool", "memory": f"{count * NODE_GIB}Gi", "vcores": count * NODE_VCORES}
    scenario["cluster"] = {"heartbeat": f"{1000 // count}ms", "nodes": [pool]}


def put_the_app_first(scenario: Scenario, app: App) -> None:
    app["priority"] = 1
    queue_of(scenario, app).update({"ordering-policy": "fifo", "priority": 1})
    scenario["scheduler"]["properties"].update(
        {"yarn.cluster.max-application-priority": 1, f"{PREFIX}root.ordering-policy": "priority-utilization"}
    )


def hold_the_others_to_their_guarantees(scenario: Scenario, app: App) -> None:
    for name, queue in scenario["scheduler"]["queues"].items():
        if name != app["queue"]:
            queue["maximum-capacity"] = queue["capacity"]


def heartbeat_more_often(scenario: Scenario, _: App) -> None:
    scenario["cluster"]["heartbeat"] = "100ms"


def setting(values: dict[str, float]) -> Callable[[Scenario, App], None]:
    return lambda scenario, app: queue_of(scenario, app).update(values)


LIFTINGS = {
    "am-limit": setting({"maximum-am-resource-percent": 1}),
    "max-parallel-apps": setting({"max-parallel-apps": 10_000}),
    "user-limit": setting({"user-limit-factor": 100, "minimum-user-limit-percent": 100}),
    "queue-maximum": setting({"maximum-capacity": 100}),
    "borrowed": hold_the_others_to_their_guarantees,
    "order": put_the_app_first,
    "fragmentation": pool_the_nodes,
    "heartbeat": heartbeat_more_often,
}
LIMITS = ("am-limit", "max-parallel-apps", "user-limit", "queue-maximum")
# Causes that have no lifting of their own, and those that take them away.
LIFTED_BY = {"user-am-limit": ("am-limit", "user-limit"), "reservation": ("fragmentation", "order")}
