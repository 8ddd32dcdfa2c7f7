# A made-up week of training jobs on 1,024 GPUs, which three teams share. docs/gpu-clusters.md walks through it.
cluster:
  nodes:
    - {name: gpu, count: 128, memory: 1Ti, vcores: 96, gpus: 8}
scheduler:
  placement: best-fit
  queues:
    llm: {capacity: 50, user-limit-factor: 2}
    vision: {capacity: 30, user-limit-factor: 4}
    research: {capacity: 20, user-limit-factor: 5}
  properties:
    yarn.resourcemanager.scheduler.monitor.enable: true
  # Read only under --policy volcano.
  volcano:
    actions: enqueue, allocate, backfill
    tiers:
      - plugins: [{name: priority}, {name: gang}, {name: conformance}]
      - plugins:
          - {name: drf}
          - {name: predicates}
          - {name: capacity}
          - {name: binpack, arguments: {binpack.resources: nvidia.com/gpu}}
apps: gpu-week.csv
expect:
  - {outcome: finished}
