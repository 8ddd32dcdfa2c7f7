#!/usr/bin/env python3
"""Runs the console blocks of the README and the manual, and compares what they print with what they show.

Each page gets a folder of its own, with a copy of scenarios/. A code block whose first line is a comment with a file's
name, such as `# targets.yaml`, is written there first. In a block's output, a line `…` stands for any lines.
"""

import argparse
import os
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
BLOCK = re.compile(r"^```(\w*)\n(.*?)^```$", re.MULTILINE | re.DOTALL)
COMMAND = re.compile(r"^\$ ((?:.*\\\n)*.*)\n((?:(?!\$ ).*\n)*)", re.MULTILINE)
NAMED_FILE = re.compile(r"# ([\w./-]+\.\w+)\n")
ANY_LINES = "…"


def matches(shown: str, printed: str) -> bool:
    lines = [r"(?:.*\n)*?" if line == ANY_LINES else re.escape(line.rstrip()) + r" *\n" for line in shown.splitlines()]
    return re.fullmatch("".join(lines), printed) is not None


class Page:
    def __init__(self, path: Path, folder: Path, fairway: Path) -> None:
        self.path = path
        self.folder = folder
        self.environment = {**os.environ, "PATH": f"{fairway.parent}{os.pathsep}{os.environ['PATH']}"}
        self.passed = 0
        self.failed = 0

    def run_command(self, command: re.Match[str]) -> str:
        """Gives the command with its true output, or as it stands if that is right."""
        line, shown = command.groups()
        printed = subprocess.run(["bash", "-c", f"{{ {line}\n}} 2>&1"], cwd=self.folder, env=self.environment,
                                 stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, text=True, check=False).stdout
        if matches(shown, printed) or matches(shown.removesuffix("\n"), printed):
            self.passed += 1
            return command.group()
        self.failed += 1
        print(f"{self.path.relative_to(ROOT)}: $ {line}\n-- shows:\n{shown}-- prints:\n{printed}")
        return command.group() if ANY_LINES in shown.splitlines() else f"$ {line}\n{printed}"

    def run_block(self, block: re.Match[str]) -> str:
        language, body = block.groups()
        if language == "console":
            return f"```console\n{COMMAND.sub(self.run_command, body)}```"
        if name := NAMED_FILE.match(body):
            file = self.folder / name.group(1)
            file.parent.mkdir(parents=True, exist_ok=True)
            if not file.exists():
                file.write_text(body)
        return block.group()


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("fairway", type=Path)
    parser.add_argument("pages", type=Path, nargs="*")
    parser.add_argument("--update", action="store_true", help="paste in the true output, where none is left out")
    options = parser.parse_args()

    passed = failed = 0
    for path in options.pages or [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]:
        with tempfile.TemporaryDirectory() as folder:
            shutil.copytree(ROOT / "scenarios", Path(folder) / "scenarios")
            for linked in ("docs", "tests"):
                (Path(folder) / linked).symlink_to(ROOT / linked)
            page = Page(path.resolve(), Path(folder), options.fairway.resolve())
            text = BLOCK.sub(page.run_block, path.read_text())
        if options.update and page.failed:
            path.write_text(text)
        passed += page.passed
        failed += page.failed
    print(f"{passed} passed, {failed} failed")
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(main())
