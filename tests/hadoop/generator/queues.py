"""The queue tree."""

from .draft import Draft, Fields


def draw_queues(draft: Draft, parent: str, size: list[int], labels: list[str]) -> Fields:
    depth = parent.count(".")
    count = draft.random.randint(2, 4 - min(depth, 1))
    shares = draft.split(100, count) if draft.chance(0.5) else [5 * part for part in draft.split(20, count)]
    if draft.mode == "percent" and count > 2 and draft.chance(0.1):
        shares = [shares[0] + shares[-1], *shares[1:-1], 0]
    label_shares = {label: [10 * part for part in draft.split(10, count)] for label in labels}
    children: Fields = {}
    for i, share in enumerate(shares):
        name = "abcd"[i] if depth == 0 else f"{parent.split('.')[-1]}{i + 1}"
        path = f"{parent}.{name}"
        part = [amount * share // 100 for amount in size]
        queue = draw_capacities(draft, share, part, size)
        for label in labels:
            queue[f"accessible-node-labels.{label}.capacity"] = label_capacity(draft, label_shares[label][i])
            draft.maybe(
                queue,
                f"accessible-node-labels.{label}.maximum-capacity",
                0.25,
                draft.random.randint(label_shares[label][i], 100),
            )
        if draft.has("ordering", "preemption"):
            draft.maybe(queue, "priority", 0.4 if draft.has("ordering") else 0.15, 1, 2)
        if draft.has("preemption"):
            draft.maybe(queue, "disable_preemption", 0.1, True)
        if draft.branches(depth, share):
            if draft.has("ordering"):
                draft.maybe(queue, "ordering-policy", 0.4, "priority-utilization")
            draft.parents[path] = queue
            queue["queues"] = draw_queues(draft, path, part, labels)
        else:
            add_leaf_settings(draft, queue, labels)
            draft.leaves[path] = queue
        children[name] = queue
    return children


def amounts(draft: Draft, size: list[int]) -> str:
    return f"[memory={size[0]},vcores={size[1]}" + (f",yarn.io/gpu={size[2]}]" if draft.gpus else "]")


def label_capacity(draft: Draft, share: int) -> str | int:
    return f"{share}w" if draft.mode == "weight" else share


def draw_capacities(draft: Draft, share: int, part: list[int], whole: list[int]) -> Fields:
    mode = draft.pick("percent", "weight", "absolute", "each") if draft.mode == "vector" else draft.mode
    queue: Fields = {"capacity": share}
    if mode == "weight":
        queue["capacity"] = f"{max(1, share // 10)}w"
    elif mode == "absolute":
        queue["capacity"] = amounts(draft, part)
        draft.maybe(
            queue, "maximum-capacity", 0.4, amounts(draft, [(a + b) // 2 for a, b in zip(part, whole, strict=True)])
        )
        return queue
    elif mode == "each":
        queue["capacity"] = f"[memory={part[0]},vcores={share}%" + (",yarn.io/gpu=2w]" if draft.gpus else "]")
    draft.maybe(queue, "maximum-capacity", 0.4, draft.random.randint(share, 100))
    return queue


def add_leaf_settings(draft: Draft, queue: Fields, labels: list[str]) -> None:
    draft.maybe(queue, "user-limit-factor", 0.95 if draft.has("preemption") else 0.7, 1.5, 2, 4, 10, 100, -1)
    draft.maybe(queue, "minimum-user-limit-percent", 0.8 if draft.has("intra") else 0.35, 10, 25, 33, 50)
    draft.maybe(queue, "maximum-am-resource-percent", 0.3, 0.2, 0.5, 1)
    draft.maybe(queue, "maximum-applications", 0.8 if queue["capacity"] == 0 else 0.05, 2, 3, 20)
    draft.maybe(queue, "maximum-allocation-mb", 0.05, 4096, 6144)
    if labels:
        draft.maybe(queue, "default-node-label-expression", 0.2, *labels)
    if draft.has("ordering", "intra"):
        draft.maybe(queue, "ordering-policy", 0.5 if draft.has("ordering") else 0.25, "fair")
    if draft.has("ordering"):
        draft.maybe(queue, "ordering-policy.fair.enable-size-based-weight", 0.2, True)
        weights = (0.5, 1.5, 2) if "minimum-user-limit-percent" in queue else (0.5,)
        draft.maybe(queue, f"user-settings.{draft.users[0]}.weight", 0.35, *weights)
        draft.maybe(queue, "default-application-priority", 0.15, 2, 4)
        draft.maybe(queue, "max-parallel-apps", 0.2, 1, 2)
    if draft.has("events"):
        draft.maybe(queue, "maximum-application-lifetime", 0.15, 60, 150)
