"""Common queue mappings, auto-created queues and ACLs."""

import json

from .draft import CAPACITY, Draft, Fields


def add_mappings(draft: Draft, queues: Fields, apps: list[Fields]) -> None:
    leaves = list(draft.leaves)
    rules = [f"u:{draft.users[0]}:{draft.pick(*leaves)}", f"g:eng:{draft.pick(*leaves)}"]
    rules = draft.random.sample(rules, draft.random.randint(1, 2))
    if draft.mode in ("percent", "weight") and not draft.labels and draft.chance(0.7):
        parent = leaves.pop()
        rules = [rule for rule in rules if not rule.endswith(parent)] + [
            f"u:%user:{parent}.{draft.pick('%user', '%user', '%primary_group')}"
        ]
        settings = draft.leaves.pop(parent)
        for key in [key for key in settings if "capacity" not in key]:
            del settings[key]
        if draft.mode == "weight" or draft.chance(0.5):
            settings["auto-queue-creation-v2.enabled"] = True
            draft.maybe(settings, "auto-queue-creation-v2.leaf-template.capacity", 0.5, "2w")
            draft.maybe(settings, "auto-queue-creation-v2.template.maximum-capacity", 0.3, 60)
        else:
            settings["auto-create-child-queue.enabled"] = True
            settings["leaf-queue-template.capacity"] = draft.pick(25, 40, 50)
            draft.maybe(settings, "leaf-queue-template.user-limit-factor", 0.5, 3)
    if draft.chance(0.3):
        draft.properties[CAPACITY + "mapping-rule-format"] = "json"
        draft.properties[CAPACITY + "mapping-rule-json"] = json.dumps(
            {"rules": [json_rule(draft, rule) for rule in rules]}
        )
    else:
        draft.properties[CAPACITY + "queue-mappings"] = ",".join(rules)
    draft.maybe(draft.properties, CAPACITY + "queue-mappings-override.enable", 0.4, True)
    if draft.chance(0.3):
        draft.properties["yarn.acl.enable"] = True
        draft.properties["yarn.admin.acl"] = "yarn"
        draft.properties[CAPACITY + "root.acl_submit_applications"] = " "
        draft.properties[CAPACITY + "root.acl_administer_queue"] = " "
        for queue in queues.values():
            queue["acl_submit_applications"] = draft.pick("*", "*", draft.users[1], f"{draft.users[0]} ops")
    draft.maybe(draft.leaves[leaves[0]], "state", 0.15, "STOPPED")
    for app in apps:
        if draft.chance(0.6):
            del app["queue"]


def json_rule(draft: Draft, legacy: str) -> Fields:
    kind, who, target = legacy.split(":")
    return {
        "type": "user" if kind == "u" else "group",
        "matches": who.replace("%user", "*"),
        "policy": "custom",
        "customPlacement": target,
        "fallbackResult": draft.pick("skip", "reject", "placeDefault"),
    }
