#!/usr/bin/env python3
"""Checks Fairway against real Hadoop on random scenarios. See README.md."""

import argparse
import random
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from generator import FAMILIES, generate
from harness import cases, releases, sensitivity
from harness.compare import compare
from harness.hadoop import Hadoop
from harness.hash_order import depend_on_hash_order
from harness.shrink import Shrinker


def record(options: argparse.Namespace) -> list[Path]:
    """Takes the families in turn, so that any count covers them evenly."""
    batch = []
    for index in range(options.count):
        rounds, place = divmod(index, len(options.families))
        family, seed = options.families[place], options.first_seed + rounds
        batch.append(cases.write(options.out / f"{family}-{seed}.yaml", generate(family, seed)))
    print(f"Replaying {len(batch)} scenarios from seed {options.first_seed} on Hadoop, into {options.out}", flush=True)
    with Hadoop() as hadoop:
        return sorted(hadoop.replay_all(batch))


def judge(batch: list[Path], options: argparse.Namespace) -> list[Path]:
    """Prints each disagreement and the totals, and returns the cases that are Fairway's fault."""
    answered = [case for case in batch if cases.is_answered(case)]
    judged = [case for case in answered if not cases.overfills_a_node(case)]
    if not judged:
        raise SystemExit("No scenario with an answer from Hadoop was found.")
    with ThreadPoolExecutor(options.jobs) as pool:
        differences = dict(zip(judged, pool.map(lambda case: compare(options.fairway, case), judged), strict=True))
    different = [case for case in judged if differences[case]]
    ambiguous = depend_on_hash_order(different) if options.hash_order else set()
    for case, difference in differences.items():
        if difference:
            print(f"{case}: {'Hadoop disagrees with itself' if case in ambiguous else difference.text}")
    same = len(judged) - len(different)
    print(f"{same} of {len(judged) - len(ambiguous)} scenarios identical to Hadoop on both engines")
    for count, why in (
        (len(ambiguous), "Hadoop's answer depends on hash order"),
        (len(answered) - len(judged), "Hadoop overfills a node"),
        (len(batch) - len(answered), "Hadoop crashed, hung or has not been asked"),
    ):
        if count:
            print(f"{count} more left out: {why}")
    return [case for case in different if case not in ambiguous]


def shrink(batch: list[Path], out: Path, options: argparse.Namespace) -> None:
    with Hadoop() as hadoop:
        shrinker = Shrinker(options.fairway, hadoop, options.seconds)
        for case in batch:
            difference = shrinker.shrink(case, out / case.name)
            print(f"{out / case.name}: {difference.text}" if difference else f"{case}: identical", flush=True)


def fresh_command(options: argparse.Namespace) -> bool:
    if not options.fairway.is_file():
        raise SystemExit(f"{options.fairway} is not there; build it first.")
    with tempfile.TemporaryDirectory() as scratch:
        options.out = options.out or Path(scratch)
        record(options)
        faults = judge(cases.find([options.out]), options)
        if faults:
            shrink(faults[:3], Path(tempfile.mkdtemp(prefix="fairway-shrunk-")), options)
    return not faults


def record_command(options: argparse.Namespace) -> bool:
    answered = record(options)
    print(f"Hadoop answered {len(answered)}")
    return bool(answered)


def answer_command(options: argparse.Namespace) -> bool:
    batch = cases.find(options.cases)
    with Hadoop() as hadoop:
        return len(list(hadoop.replay_all(batch))) == len(batch)


def compare_command(options: argparse.Namespace) -> bool:
    return not judge([case for case in cases.find(options.cases) if case.name.startswith(tuple(options.only))], options)


def shrink_command(options: argparse.Namespace) -> bool:
    shrink(cases.find(options.cases), options.out, options)
    return True


def settings_command(options: argparse.Namespace) -> bool:
    with Hadoop() as hadoop:
        witnesses = sensitivity.find_witnesses(cases.find(options.cases), hadoop)
    for setting in sensitivity.SETTINGS:
        print(f"{setting}: {witnesses.get(setting, 'changes no answer')}")
    return len(witnesses) == len(sensitivity.SETTINGS)


def release_command(options: argparse.Namespace) -> bool:
    with Hadoop(version=options.version) as hadoop:
        verdicts = releases.compare_release(cases.find(options.cases), hadoop)
    for verdict in sorted(set(verdicts.values())):
        names = [case.stem for case in verdicts if verdicts[case] == verdict]
        print(f"{len(names)} of {len(verdicts)} {verdict}: {' '.join(names)}")
    return bool(verdicts)


def parse_arguments() -> argparse.Namespace:
    drawing = argparse.ArgumentParser(add_help=False)
    drawing.add_argument("count", type=int, help="how many scenarios")
    drawing.add_argument("--families", nargs="+", choices=FAMILIES, default=list(FAMILIES))
    drawing.add_argument("--first-seed", type=int, default=random.randrange(10**6, 10**9), help="default: a new one")
    running = argparse.ArgumentParser(add_help=False)
    running.add_argument("--fairway", type=Path, default=Path(__file__).resolve().parents[2] / "build/fairway")
    running.add_argument("--jobs", type=int, default=2)
    running.add_argument("--seconds", type=float, default=120, help="the most spent on shrinking one case")
    recorded = argparse.ArgumentParser(add_help=False)
    recorded.add_argument("cases", type=Path, nargs="+", help="scenario files, or folders of them")

    parser = argparse.ArgumentParser(description=__doc__)
    commands = parser.add_subparsers(required=True)
    command = commands.add_parser("fresh", parents=[drawing, running], help="record, compare and shrink")
    command.add_argument("--out", type=Path, help="keep the cases here")
    command.set_defaults(run=fresh_command, hash_order=True)
    command = commands.add_parser("record", parents=[drawing], help="write random scenarios with Hadoop's answers")
    command.add_argument("out", type=Path)
    command.set_defaults(run=record_command)
    command = commands.add_parser("answer", parents=[recorded], help="write Hadoop's answers beside scenarios")
    command.set_defaults(run=answer_command)
    command = commands.add_parser("compare", parents=[recorded, running], help="run Fairway on recorded cases")
    command.add_argument("--only", nargs="+", default=[""], help="beginnings of scenario names")
    command.add_argument("--hash-order", action="store_true", help="leave out cases where Hadoop disagrees with itself")
    command.set_defaults(run=compare_command)
    command = commands.add_parser("shrink", parents=[recorded, running], help="cut disagreements down")
    command.add_argument("--out", type=Path, required=True)
    command.set_defaults(run=shrink_command)
    command = commands.add_parser(
        "settings", parents=[recorded], help="find a case that each preemption setting changes"
    )
    command.set_defaults(run=settings_command)
    command = commands.add_parser("release", parents=[recorded], help="replay recorded cases on another Hadoop")
    command.add_argument("--version", required=True)
    command.set_defaults(run=release_command)
    return parser.parse_args()


if __name__ == "__main__":
    arguments = parse_arguments()
    raise SystemExit(0 if arguments.run(arguments) else 1)
