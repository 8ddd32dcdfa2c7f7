# Access to a label is not a request for it. The queue may use the big node, but nothing asks for "highmem", so the
# app crowds onto the small one and two of its three tasks wait.
# Cure: --set yarn.scheduler.capacity.root.default.default-node-label-expression=highmem
until: 1m
cluster:
  nodes:
    - {name: small, memory: 4Gi, vcores: 4}
    - {name: big, memory: 8Gi, vcores: 8, label: highmem}
scheduler:
  calculator: memory
  queues:
    default: {capacity: 100, accessible-node-labels: highmem, accessible-node-labels.highmem.capacity: 100}
  properties:
    yarn.scheduler.capacity.root.accessible-node-labels.highmem.capacity: 100
apps:
  - {name: cache, stages: [{count: 3, memory: 2Gi, duration: forever}]}
expect:
  - {at: 1m, usage: {memory: 3Gi}}
  - {app: cache, pending: 1m}
