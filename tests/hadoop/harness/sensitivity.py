"""Shows that the cases exercise each preemption setting: without it, Hadoop answers differently."""

import copy
import tempfile
from pathlib import Path

from generator.draft import CAPACITY, PREEMPTION
from generator.variations import UNDERUTILIZED

from . import cases
from .cases import Fields
from .hadoop import Hadoop

BALANCE = PREEMPTION + "preemption-to-balance-queue-after-satisfied."
INTRA = PREEMPTION + "intra-queue-preemption."
SETTINGS = (
    *(
        PREEMPTION + key
        for key in (
            "observe_only",
            "monitoring_interval",
            "max_wait_before_kill",
            "total_preemption_per_round",
            "natural_termination_factor",
            "max_ignored_over_capacity",
            "conservative-drf",
            "select_based_on_reserved_containers",
            "additional_res_balance_based_on_reserved_containers",
        )
    ),
    *(BALANCE + key for key in ("enabled", "max-wait-before-kill")),
    *(
        INTRA + key
        for key in (
            "enabled",
            "preemption-order-policy",
            "max-allowable-limit",
            "minimum-threshold",
            "conservative-drf",
        )
    ),
    *(UNDERUTILIZED + key for key in ("enabled", "reserved-container-delay-ms", "allow-move-reservation")),
    CAPACITY + "lazy-preemption-enabled",
    "disable_preemption",
    "intra-queue-preemption.disable_preemption",
)


def without(scenario: Fields, setting: str) -> Fields:
    def strip(queues: Fields) -> None:
        for queue in queues.values():
            queue.pop(setting, None)
            strip(queue.get("queues", {}))

    result = copy.deepcopy(scenario)
    result["scheduler"].get("properties", {}).pop(setting, None)
    strip(result["scheduler"].get("queues", {}))
    return result


def find_witnesses(batch: list[Path], hadoop: Hadoop) -> dict[str, Path]:
    """For each setting that has one, a case whose answer changes without it."""
    usable = [
        case
        for case in batch
        if cases.is_answered(case) and not cases.is_refused(case) and not cases.overfills_a_node(case)
    ]
    scenarios = {case: cases.read(case) for case in usable}
    witnesses: dict[str, Path] = {}
    with tempfile.TemporaryDirectory() as scratch:
        for case in sorted(usable, key=lambda case: (cases.resource_types(scenarios[case]), case.stat().st_size)):
            for setting in SETTINGS:
                if setting not in witnesses and (plain := without(scenarios[case], setting)) != scenarios[case]:
                    trial = cases.write(Path(scratch, "trial.yaml"), plain)
                    if list(hadoop.replay_all([trial])) and cases.answer(trial) != cases.answer(case):
                        witnesses[setting] = case
    return witnesses
