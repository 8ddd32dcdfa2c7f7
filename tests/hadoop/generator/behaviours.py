"""Apps that are more than a batch of tasks: elastic stages, slow masters, pipelines and a warm start."""

from .draft import Draft, Fields


def draw_time(draft: Draft, most_seconds: int) -> int | str:
    if draft.whole_seconds:
        return draft.random.randint(1, most_seconds)
    return f"{draft.random.randint(1, most_seconds * 1000)}ms"


def vary_stage(draft: Draft, stage: Fields) -> None:
    if draft.chance(0.55):
        most = stage["count"]
        stage["work"] = draw_time(draft, most * stage.pop("duration"))
        least = min(most, draft.pick(0, 1, 2, 4))
        stage["count"] = draft.pick(most, {"max": most}, *[{"min": least, "max": most}] * 3)
        draft.maybe(stage, "task", 0.7, draw_time(draft, 8), draw_time(draft, 40))
        draft.maybe(stage, "idle-timeout", 0.7, 0, draw_time(draft, 4), draw_time(draft, 20), "forever")
    draft.maybe(stage, "reuse", 0.35, True)
    draft.maybe(stage, "delay", 0.2, draw_time(draft, 20))


def vary_master(draft: Draft, app: Fields) -> None:
    if app.get("am") == "none":
        return
    master = dict(app.get("am", {}))
    draft.maybe(master, "startup", 0.4, draw_time(draft, 15))
    draft.maybe(master, "linger", 0.25, draw_time(draft, 60))
    draft.maybe(master, "duration", 0.15, draw_time(draft, 120))
    draft.maybe(master, "keep-containers", 0.3, True)
    if "duration" in master and draft.chance(0.4):
        app["stages"] = []
    if master:
        app["am"] = master


def add_behaviours(draft: Draft, scenario: Fields) -> None:
    scenario["until"] = "6m"
    draft.maybe(scenario["cluster"], "heartbeat-seed", 0.4, draft.random.randrange(10**6))
    killed = {event.get("kill-app") for event in scenario.get("events", [])}
    for index, app in enumerate(draft.apps):
        for stage in app["stages"]:
            vary_stage(draft, stage)
        vary_master(draft, app)
        if index and draft.chance(0.25):
            app["after"] = [other["name"] for other in draft.random.sample(draft.apps[:index], min(index, draft.pick(1, 2)))]
        elif draft.chance(0.15):
            app.update(submit=0, running=True)
        draft.maybe(app, "deadline", 0.1, 120)
    last = draft.apps[-1]
    if last["name"] not in killed and draft.chance(0.3):
        last.update(every=draw_time(draft, 90), times=draft.pick(2, 3))
