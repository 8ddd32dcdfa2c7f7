"""One warm JVM that replays case after case."""

import os
import subprocess
import tempfile
import threading
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Self

from . import cases

ORACLE = Path(__file__).parent.parent / "hadoop-oracle"
# Small scenarios end before the optimising compiler or a large heap would pay for itself.
CHEAP_JVM = "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC -Xmn64m -XX:-UsePerfData"
# A case takes about a second, and some configs make the scheduler loop for ever.
PATIENCE_SECONDS = 120


class HadoopCrashError(Exception):
    """The ResourceManager hung, or threw where a live one would exit."""


class Hadoop:
    def __init__(self, java_options: str = "", version: str | None = None) -> None:
        self._environment = os.environ | {"ORACLE_JAVA_OPTIONS": f"{CHEAP_JVM} {java_options}"}
        if version:
            self._environment["HADOOP_VERSION"] = version
        self._jvm: subprocess.Popen[str] | None = None
        self._errors = tempfile.TemporaryFile("a+")  # noqa: SIM115 - closed by __exit__
        self._build()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._stop()
        self._errors.close()

    def replay(self, case: Path) -> None:
        """Writes Hadoop's answer beside the scenario."""
        cases.forget_answer(case)
        reply = self._ask(case)
        if reply == "restart":
            self._stop()
            reply = self._ask(case)
        if not reply:
            self._stop()
            cases.forget_answer(case)
            self._errors.seek(0)
            raise HadoopCrashError("".join(self._errors.readlines()[:4]) or "no answer")

    def replay_all(self, batch: Iterable[Path]) -> Iterator[Path]:
        """Yields each case that Hadoop survives. The order spares restarts: a JVM knows one set of resource types."""
        for case in sorted(batch, key=lambda case: cases.resource_types(cases.read(case))):
            try:
                self.replay(case)
            except HadoopCrashError as crash:
                case.with_suffix(".notes.txt").write_text(f"Hadoop crashes: {crash}")
            else:
                yield case

    def _build(self) -> None:
        """Keeps an oracle that cannot start from looking like a crash in every case."""
        start = subprocess.run([ORACLE, "--serve"], input="", env=self._environment, text=True, check=False)
        if start.returncode != 0:
            raise SystemExit("The oracle does not start; it needs Java 17 and Maven.")

    def _ask(self, case: Path) -> str:
        if self._jvm is None:
            self._errors.seek(0)
            self._errors.truncate()
            self._jvm = subprocess.Popen(
                [ORACLE, "--serve"],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=self._errors,
                env=self._environment,
                text=True,
            )
        assert self._jvm.stdin and self._jvm.stdout
        print(case.resolve(), file=self._jvm.stdin, flush=True)
        watchdog = threading.Timer(PATIENCE_SECONDS, self._jvm.kill)
        watchdog.start()
        try:
            replies = (line for line in self._jvm.stdout if line == "restart\n" or line.startswith(f"{case.stem} "))
            return next(replies, "").strip()
        finally:
            watchdog.cancel()

    def _stop(self) -> None:
        if self._jvm is not None:
            self._jvm.kill()
            self._jvm.communicate()
            self._jvm = None
