# Eight 10-minute trials on four GPUs would take 20 minutes. Slow clean-ups and a dead GPU make that over 30.
# `fairway run scenarios/gpu-faults.yaml --devices -` shows who had which GPU.
cluster:
  gpu-release: 30s
  nodes:
    - {name: gpu, memory: 256Gi, vcores: 32, gpus: 4}
apps:
  - {name: search, stages: [{name: trial, count: 8, memory: 16Gi, gpus: 1, duration: 10m}]}
events:
  - {at: 5m, fail-gpu: {node: gpu, device: 2}}
  - {at: 15m, restart-node: gpu}
expect:
  - {app: search, outcome: finished, end: {min: 31m, max: 32m}}
