"""Apps and their stages."""

from .draft import Draft, Fields


def draw_app(draft: Draft, index: int) -> Fields:
    leaves = list(draft.leaves)
    path = draft.pick(*(leaves[:2] if draft.has("intra") else leaves))
    app: Fields = {
        "name": f"app{index}",
        "queue": path if draft.chance(0.3) else path.split(".")[-1],
        "user": draft.pick(*draft.users),
        "submit": draft.pick(0, *draft.random.sample(range(120), 4)),
    }
    draft.maybe(app, "am", 0.5, "none", {"memory": "2Gi", "vcores": 1}, {"memory": 1536, "vcores": 2})
    if draft.has("ordering", "intra"):
        draft.maybe(app, "priority", 0.5, 0, 1, 3, 5, 9)
    if draft.labels:
        draft.maybe(app, "label", 0.2, *draft.labels)
        draft.maybe(app, "am", 0.1, {"label": draft.labels[0]})
    app["stages"] = [draw_stage(draft, i) for i in range(draft.pick(1, 1, 2, 2, 3))]
    return app


def draw_stage(draft: Draft, index: int) -> Fields:
    long = draft.has("preemption", "intra")
    stage: Fields = {
        "name": f"s{index}",
        "count": draft.random.randint(1, 24 if long else 14),
        "memory": draft.pick("1Gi", "1Gi", "2Gi", "2Gi", "3Gi", "4Gi", "6Gi", 700, 1568),
        "vcores": draft.pick(1, 1, 1, 2, 3),
        "duration": draft.random.randint(30, 240) if long else draft.random.randint(2, 60),
    }
    if draft.gpus:
        draft.maybe(stage, "gpus", 0.3, 1, 1, 2)
    if draft.fpgas:
        draft.maybe(stage, "resources", 0.25, {"fpga": 1}, {"fpga": 2})
    if index:
        draft.maybe(stage, "after", 0.6, [f"s{draft.random.randrange(index)}"])
    draft.maybe(stage, "priority", 0.3, 2, 10, 20)
    if draft.has("locality") and draft.chance(0.7):
        racks = sorted({group["rack"] for group in draft.node_groups})
        key, places = draft.pick(("racks", racks), ("nodes", draft.nodes))
        stage[key] = draft.random.sample(places, draft.random.randint(1, min(2, len(places))))
        draft.maybe(stage, "relax", 0.15, False)
    elif draft.labels:
        draft.maybe(stage, "label", 0.35, *draft.labels)
    return stage


def make_greedy(draft: Draft, app: Fields) -> None:
    """An early app that takes all it may, so that later ones have something to preempt."""
    app["submit"] = 0
    app["stages"][0] = {"name": "s0", "count": 60, "memory": draft.pick("2Gi", "3Gi", "4Gi"), "duration": 280}
    for path, queue in draft.leaves.items():
        if app["queue"] in (path, path.split(".")[-1]):
            queue["user-limit-factor"] = 100
