#!/usr/bin/env python3
"""What only real processes can show: a killed sweep, and ranks under mpirun. Usage: processes_test.py FAIRWAY"""

import shutil
import signal
import subprocess
import sys
import tempfile
import time
import unittest
from pathlib import Path

FAIRWAY = Path(sys.argv.pop(1)).resolve()
CASE = Path(__file__).resolve().parents[1] / "tune" / "cases" / "borrowing.yaml"
SWEEP = ["sweep", CASE, "--vary", "root.etl.user-limit-factor=1..4", "--vary", "root.ml.capacity=40,50", "--seeds", "8"]
TUNE = ["tune", CASE, "--budget", "80", "--checks", "2", "--hold", "50%"]
# Shared memory and loopback only. Open MPI never frees some of its memory, which a sanitised build would report.
MPIRUN = ["mpirun", "--allow-run-as-root", "--oversubscribe", "--bind-to", "none", "-x", "ASAN_OPTIONS=detect_leaks=0"]
MPIRUN += ["--mca", "pml", "ob1", "--mca", "btl", "self,vader", "--mca", "oob_tcp_if_include", "lo", "-n", "3"]
HAS_MPI = bool(shutil.which("mpirun")) and (FAIRWAY.parent / "libfairway_mpi.so").exists()


class Processes(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))

    def fairway(self, arguments, launcher=(), code=0):
        command = [*launcher, FAIRWAY, *arguments]
        done = subprocess.run(command, cwd=self.folder, capture_output=True, text=True, timeout=300, check=False)
        self.assertEqual(done.returncode, code, done.stderr)
        return done

    def test_a_killed_sweep_resumes_and_loses_no_finished_run(self):
        whole = self.fairway([*SWEEP, "--json", "--results", "whole"]).stdout
        results = self.folder / "killed"
        command = [*SWEEP, "--json", "--jobs", "1", "--results", results]
        with subprocess.Popen([FAIRWAY, *command], stdout=subprocess.DEVNULL) as sweep:
            while sweep.poll() is None and not (results.exists() and b"\n" in results.read_bytes()):
                time.sleep(0.001)
            sweep.kill()
        finished = results.read_bytes().count(b"\n")
        if sweep.returncode != -signal.SIGKILL or finished == 64:
            self.skipTest("the sweep ended before it could be killed")
        resumed = self.fairway(command)
        self.assertIn(f"Resuming with {finished} of 64 runs", resumed.stderr)
        self.assertEqual(resumed.stdout, whole)
        self.assertEqual(results.read_bytes(), (self.folder / "whole").read_bytes())

    @unittest.skipUnless(HAS_MPI, "needs Open MPI")
    def test_threads_and_ranks_give_the_same_bytes(self):
        for arguments in ([*SWEEP, "--json", "--results", "file"], [*TUNE, "-o", "file"]):
            outputs = []
            for launcher, jobs in (((), "1"), ((), "2"), (MPIRUN, "2")):
                printed = self.fairway([*arguments, "--jobs", jobs], launcher).stdout
                outputs.append((printed, (self.folder / "file").read_bytes()))
                (self.folder / "file").unlink()
            self.assertEqual(outputs[0], outputs[1])
            self.assertEqual(outputs[0], outputs[2])

    @unittest.skipUnless(HAS_MPI, "needs Open MPI")
    def test_bad_input_ends_every_rank_with_one_message(self):
        done = self.fairway(["sweep", "absent.yaml", "--seeds", "2"], MPIRUN, code=2)
        self.assertEqual(done.stderr.count("error: absent.yaml"), 1)


if __name__ == "__main__":
    unittest.main()
