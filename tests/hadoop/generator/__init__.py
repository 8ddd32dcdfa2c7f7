"""Random scenarios that lean on one part of the CapacityScheduler at a time."""

import random
from collections.abc import Callable
from dataclasses import dataclass

from . import behaviours, dynamic, refresh, rules, variations
from .draft import FEATURES, Draft, Fields
from .scenario import draw_scenario


@dataclass(frozen=True)
class Family:
    features: tuple[str, ...] = ()
    extras: tuple[str, ...] = ()  # Features of which some are drawn.
    extra_count: int = 1
    vary: Callable[[Draft, Fields], None] | None = None


FAMILIES = {
    "basic": Family(),
    **{feature: Family((feature,)) for feature in FEATURES},
    "mixed": Family(extras=FEATURES, extra_count=3),
    "rules": Family(extras=("basic", "ordering"), vary=rules.add_rules),
    "dynamic": Family(extras=("basic", "basic", "modes", "labels", "preemption"), vary=dynamic.add_dynamic_queues),
    "refresh": Family(extras=("basic", "ordering", "locality", "labels", "preemption"), vary=refresh.add_refreshes),
    "units": Family(extras=("basic", "modes", "modes", "preemption"), vary=variations.add_units),
    "deep": Family(("deep",), ("basic", "ordering", "labels", "modes", "preemption"), vary=variations.add_inheritance),
    "large": Family(("large",), ("basic", "locality", "locality", "labels", "preemption"), vary=variations.scale_up),
    "partitions": Family(
        ("labels",), ("basic", "ordering", "preemption", "intra"), vary=variations.add_partition_rules
    ),
    "limits": Family(extras=("basic", "ordering", "events", "modes"), vary=variations.add_global_limits),
    "reclaim": Family(("preemption",), ("basic", "intra", "ordering", "events"), vary=variations.add_contention),
    "behaviours": Family(
        extras=("basic", "events", "preemption", "ordering", "locality", "labels", "intra"),
        extra_count=2,
        vary=behaviours.add_behaviours,
    ),
}


def generate(family_name: str, seed: int) -> Fields:
    """The same family and seed give the same scenario."""
    family = FAMILIES[family_name]
    source = random.Random(f"{family_name}-{seed}")
    extras = source.sample(family.extras, family.extra_count) if family.extras else []
    draft = Draft(source, {*family.features, *extras})
    scenario = draw_scenario(draft)
    if family.vary:
        family.vary(draft, scenario)
    if not draft.properties:
        del scenario["scheduler"]["properties"]
    return scenario
