#!/usr/bin/env bash
# Runs a real PyTorch all-reduce and a real two-worker TensorFlow job through `fairway launch`.
# Usage: scripts/training-check.sh [FAIRWAY]
# TORCH_PYTHON and TENSORFLOW_PYTHON name Pythons that have the frameworks; both default to python3.
set -euo pipefail

root=$(cd "$(dirname "$0")/.." && pwd)
fairway=${1:-$root/build/fairway}

# Both frameworks listen on every interface, so they get a network that has nothing but loopback.
isolated() { unshare -rn sh -c 'ip link set lo up && exec "$@"' sh "$@"; }
if ! isolated true; then
  echo "this check needs a network namespace of its own: \`unshare -rn\` and \`ip\` must work" >&2
  exit 2
fi

# check APP PYTHON PROGRAM TASKS SUM: every task must report the sum.
check() {
  local output
  output=$(isolated "$fairway" launch "$root/tests/training/frameworks/jobs.yaml" "$1" --timeout 5m -- \
    "$2" "$root/tests/training/frameworks/$3")
  echo "$output"
  if [[ $(grep -c "] sum $5\$" <<<"$output") != "$4" ]]; then
    echo "$1: expected $4 tasks to report the sum $5" >&2
    exit 1
  fi
}

check pytorch "${TORCH_PYTHON:-python3}" pytorch_sum.py 3 6
check tensorflow "${TENSORFLOW_PYTHON:-python3}" tensorflow_sum.py 2 3
echo "both frameworks gave the right sum"
