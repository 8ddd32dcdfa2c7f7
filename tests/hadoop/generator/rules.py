"""Every kind of placement rule, over a tree that has queues named for users, groups and apps."""

import json

from .draft import CAPACITY, Draft, Fields

GROUPS = ("eng", "ops", "sci")
POLICIES = (
    "specified",
    "defaultQueue",
    "user",
    "primaryGroup",
    "secondaryGroup",
    "primaryGroupUser",
    "secondaryGroupUser",
    "applicationName",
    "setDefaultQueue",
    "custom",
    "reject",
)
VARIABLES = ("%user", "%primary_group", "%secondary_group", "%primary_group.%user", "%secondary_group.%user")


def add_rules(draft: Draft, scenario: Fields) -> None:
    scenario["groups"] = {user: draft.random.sample(GROUPS, draft.random.randint(1, 3)) for user in draft.users}
    scenario["scheduler"]["queues"] = draw_named_tree(draft)
    for app in draft.apps:
        app["queue"] = draft.pick(
            "default",
            "default",
            "default",
            "eng",
            "ann",
            "root.pool.ann",
            "root.pool.extra",
            "root.ops",
            "pool",
            "nowhere",
        )
    if draft.chance(0.7):
        draft.properties[CAPACITY + "mapping-rule-format"] = "json"
        drawn = [draw_json_rule(draft) for _ in range(draft.random.randint(1, 5))]
        draft.properties[CAPACITY + "mapping-rule-json"] = json.dumps({"rules": drawn})
    else:
        drawn_lines = [draw_legacy_rule(draft) for _ in range(draft.random.randint(1, 3))]
        draft.properties[CAPACITY + "queue-mappings"] = ",".join(drawn_lines)
        draft.maybe(
            draft.properties,
            "yarn.scheduler.queue-placement-rules.app-name",
            0.3,
            "app1:root.ops",
            "app2:root.pool.%application",
            "%application:root.pool.%application",
        )
    draft.maybe(draft.properties, CAPACITY + "queue-mappings-override.enable", 0.5, True)


def draw_named_tree(draft: Draft) -> Fields:
    weights = draft.chance(0.6)

    def siblings(*names: str) -> Fields:
        shares = draft.split(20, len(names))
        return {
            name: {"capacity": f"{share}w" if weights else 5 * share, "user-limit-factor": 10}
            for name, share in zip(names, shares, strict=True)
        }

    queues = siblings("eng", "ops", "pool", draft.pick("default", "default", "sci"))
    if draft.chance(0.6):
        queues["eng"]["queues"] = siblings("ann", "bob")
        draft.maybe(queues["eng"], "auto-queue-creation-v2.enabled", 0.5 if weights else 0, True)
    if weights or draft.chance(0.5):
        queues["pool"]["queues"] = siblings("ann", "ops", "app1")
        draft.maybe(queues["pool"], "auto-queue-creation-v2.enabled", 0.8 if weights else 0, True)
    else:
        queues["pool"] |= {"auto-create-child-queue.enabled": True, "leaf-queue-template.capacity": 25}
    draft.maybe(draft.properties, CAPACITY + "root.auto-queue-creation-v2.enabled", 0.3 if weights else 0, True)
    return queues


def draw_json_rule(draft: Draft) -> Fields:
    kind, matches = draft.pick(
        ("user", "*"),
        ("user", "*"),
        ("user", draft.pick(*draft.users)),
        ("group", draft.pick(*GROUPS)),
        ("application", f"app{draft.random.randrange(4)}"),
    )
    rule = {"type": kind, "matches": matches, "policy": draft.pick(*POLICIES)}
    draft.maybe(rule, "parentQueue", 0.7, "root.pool", "root.pool", "pool", "root")
    draft.maybe(rule, "fallbackResult", 0.6, "skip", "skip", "placeDefault", "reject")
    draft.maybe(rule, "create", 0.3, False, True)
    if rule["policy"] == "setDefaultQueue":
        rule["value"] = draft.pick("root.ops", "root.pool.ann", "root.pool.%user")
    if rule["policy"] == "custom":
        rule["customPlacement"] = draft.pick(
            "root.ops",
            "root.pool.%application",
            "root.pool.%specified",
            "%default",
            f"root.{draft.pick(*VARIABLES)}",
            f"root.pool.{draft.pick(*VARIABLES)}",
        )
    return rule


def draw_legacy_rule(draft: Draft) -> str:
    who = draft.pick("u:%user", "u:%user", f"u:{draft.pick(*draft.users)}", f"g:{draft.pick(*GROUPS)}")
    return f"{who}:{draft.pick('', '', 'pool.', 'root.pool.')}{draft.pick(*VARIABLES, 'ops')}"
