#!/usr/bin/env python3
"""Runs two commands in turn on one thread, and prints the ratio of their least processor times.

`builds OTHER` times another build against this one on the loads. `reruns` times the commands that rerun, with
`--full-reruns` and without, and exits 1 if their answers differ.
"""

import argparse
import json
import resource
import subprocess
import tempfile
from pathlib import Path

import measure
from loads import named_scenario

BUILD_LOADS = ["churn", "steady", "saturated", "many-queues", "many-users", "day"]
LONGEST_WAITS = 3
# On `steady`, from limits that are met early to limits that are hardly ever met.
LIMIT_AXES = [
    "d0t0.max-parallel-apps=2,4,6,8,12,16,24,32",
    "d3t9.user-limit-factor=1,1.5,2,3,4,6,8,10",
    "d0t0.user-limit-factor=1,1.5,2,3,4,6,8,10",
    "maximum-am-resource-percent=0.001,0.002,0.005,0.01,0.02,0.05,0.1,0.2",
]
LIMIT_CHANGES = ["d3t9.user-limit-factor=1", "d0t0.user-limit-factor=8"]


def timed(command: list[str | Path]) -> tuple[float, bytes]:
    def spent() -> float:
        usage = resource.getrusage(resource.RUSAGE_CHILDREN)
        return usage.ru_utime + usage.ru_stime

    before = spent()
    result = subprocess.run([*command, "--jobs", "1"], capture_output=True, check=False)
    if result.returncode > 1:
        raise SystemExit(result.stderr.decode(errors="replace"))
    return spent() - before, result.stdout


def compare(title: str, slow: list[str | Path], fast: list[str | Path], runs: int) -> bool:
    """Prints a row, and says whether the two printed the same."""
    pairs = [(timed(slow), timed(fast)) for _ in range(runs)]
    slow_s, fast_s = (min(pair[side][0] for pair in pairs) for side in (0, 1))
    measure.print_row(title, f"{slow_s:.3f}", f"{fast_s:.3f}", f"{slow_s / fast_s:.2f}")
    return all(first[1] == second[1] for first, second in pairs)


def compare_builds(options: argparse.Namespace, folder: Path) -> None:
    measure.print_header("Load", "Other build, s", "This build, s", "Times as fast")
    for name in options.loads:
        file = measure.write_scenario(folder / f"{name}.yaml", named_scenario(name, options.seed))
        compare(name, [options.other, "run", file], [options.fairway, "run", file], options.runs)


def compare_reruns(options: argparse.Namespace, folder: Path) -> None:
    steady = measure.write_scenario(folder / "steady.yaml", named_scenario("steady", options.seed))
    apps = json.loads(measure.run(options.fairway, steady, "--json"))["apps"]
    longest = sorted(apps, key=lambda app: -app["pending_ms"])[:LONGEST_WAITS]
    commands: dict[str, list[str | Path]] = {"why steady " + app["app"]: ["why", steady, app["app"]] for app in longest}
    commands["tune mixed-day"] = ["tune", measure.ROOT / "scenarios/mixed-day.yaml"]
    commands["tune heavy-user"] = ["tune", measure.ROOT / "tests/tune/cases/heavy-user.yaml"]
    for axis in LIMIT_AXES:
        commands["sweep steady " + axis.partition("=")[0]] = ["sweep", steady, "--vary", axis]
    for change in LIMIT_CHANGES:
        commands["diff steady " + change] = ["diff", steady, "--set", change, "--runs", "20"]
    measure.print_header("Command", "Full reruns, s", "Shortened, s", "Times as fast")
    for title, words in commands.items():
        if not compare(title, [options.fairway, *words, "--full-reruns"], [options.fairway, *words], options.runs):
            raise SystemExit(f"{title}: the answers differ")


def main() -> None:
    parser = measure.common_arguments(__doc__)
    kinds = parser.add_subparsers(required=True)
    builds = kinds.add_parser("builds")
    builds.add_argument("other", type=Path)
    builds.add_argument("--loads", nargs="+", default=BUILD_LOADS)
    builds.set_defaults(compare=compare_builds)
    kinds.add_parser("reruns").set_defaults(compare=compare_reruns)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        options.compare(options, Path(scratch))


if __name__ == "__main__":
    main()
