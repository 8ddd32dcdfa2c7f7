"""How another release of Hadoop answers recorded cases."""

import re
import tempfile
from pathlib import Path

from . import cases
from .hadoop import Hadoop


def decisions(answer: dict[str, str]) -> tuple[str, str]:
    """Hadoop 3.3 may report an app's queue by its short name, which is no decision."""
    return answer["containers"], re.sub(r",root\.(\w+\.)*", ",", answer["apps"])


def verdict(recorded: dict[str, str], other: dict[str, str] | None) -> str:
    if other is None:
        return "crash"
    if not recorded or not other:
        return "same" if recorded == other else "refused by one release only"
    if decisions(recorded) != decisions(other):
        return "other decisions"
    return "same" if recorded["queues"] == other["queues"] else "same decisions, other limits in the queues table"


def compare_release(batch: list[Path], hadoop: Hadoop) -> dict[Path, str]:
    answered = [case for case in batch if cases.is_answered(case)]
    with tempfile.TemporaryDirectory() as scratch:
        originals = {
            cases.write(Path(scratch, f"{index}.yaml"), cases.read(case)): case for index, case in enumerate(answered)
        }
        answers = {originals[twin]: cases.answer(twin) for twin in hadoop.replay_all(originals)}
    return {case: verdict(cases.answer(case), answers.get(case)) for case in answered}
