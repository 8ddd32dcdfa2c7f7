"""Groups of nodes."""

from .draft import Draft, Fields


def draw_node_group(draft: Draft, name: str) -> Fields:
    group = {
        "name": name,
        "count": draft.random.randint(*draft.group_size),
        "memory": draft.pick("8Gi", "12Gi", "16Gi", "32Gi", 22528),
        "vcores": draft.pick(4, 8, 12, 16),
    }
    if draft.gpus:
        draft.maybe(group, "gpus", 0.3, 1, 2, 4)
    if draft.has("locality"):
        group["rack"] = draft.pick("r1", "r2", "r3")
    return group


def draw_partition_size(draft: Draft) -> list[int]:
    def memory(group: Fields) -> int:
        return int(group["memory"][:-2]) * 1024 if isinstance(group["memory"], str) else int(group["memory"])

    plain = [group for group in draft.node_groups if "label" not in group]
    size = [
        sum(amount(group) * group["count"] for group in plain)
        for amount in (memory, lambda group: group["vcores"], lambda group: group.get("gpus", 0))
    ]
    scale = draft.pick(1, 1, 0.8, 1.3)
    return [int(amount * scale) for amount in size]
