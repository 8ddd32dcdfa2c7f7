"""Puts the parts together for a draft's features."""

from .apps import draw_app, make_greedy
from .draft import CAPACITY, Draft, Fields
from .events import draw_events
from .mappings import add_mappings
from .nodes import draw_node_group, draw_partition_size
from .queues import draw_queues
from .settings import add_scheduler_settings


def draw_scenario(draft: Draft) -> Fields:
    draft.node_groups = [draw_node_group(draft, name) for name in ("big", "mid", "old")[: draft.random.randint(2, 3)]]
    draft.node_groups += [draw_node_group(draft, "lab" + label[0]) | {"label": label} for label in draft.labels]
    if draft.gpus:
        draft.node_groups[0]["gpus"] = draft.pick(2, 4, 8)
    if draft.fpgas:
        draft.node_groups[1]["resources"] = {"fpga": 3}
    draft.nodes = [f"{group['name']}-{i}" for group in draft.node_groups for i in range(group["count"])]
    cluster: Fields = {"nodes": draft.node_groups}
    draft.maybe(cluster, "heartbeat", 0.2, "500ms", "3s")
    if shared := [label for label in draft.labels if draft.chance(0.5)]:
        cluster["shared-labels"] = shared
    for label in draft.labels:
        draft.properties[f"{CAPACITY}root.accessible-node-labels.{label}.capacity"] = 100
    queues = draw_queues(draft, "root", draw_partition_size(draft), draft.labels)
    add_scheduler_settings(draft)
    scenario: Fields = {"until": "10m", "cluster": cluster}
    scenario["scheduler"] = {"calculator": "dominant" if draft.dominant else "memory", "queues": queues}
    apps = [draw_app(draft, i) for i in range(draft.random.randint(4, 14))]
    if draft.has("preemption", "intra"):
        make_greedy(draft, apps[0])
    if draft.has("mapping"):
        scenario["groups"] = {user: [draft.pick("eng", "ops")] for user in draft.users}
        add_mappings(draft, queues, apps)
    scenario["scheduler"]["properties"] = draft.properties
    scenario["apps"] = sorted(apps, key=lambda app: app["submit"]) if draft.chance(0.8) else apps
    if draft.has("events"):
        scenario["events"] = sorted(draw_events(draft, queues, apps), key=lambda event: event["at"])
    draft.apps = apps
    for app in [] if draft.whole_seconds else apps:
        app["submit"] = f"{app['submit'] * 1000 + draft.random.randrange(1000)}ms"
    return scenario
