# maximum-capacity lets a queue borrow, but not one user: by default each is held near the queue's guarantee. The
# backfill stalls one container past 12 GiB, and the last 3 GiB stay idle.
# Cure: --set yarn.scheduler.capacity.root.batch.user-limit-factor=2
until: 2m
cluster:
  nodes: [{count: 2, memory: 8Gi, vcores: 8}]
scheduler:
  calculator: memory
  queues:
    batch: {capacity: 75, maximum-capacity: 100}
    idle: {capacity: 25}
apps:
  - {name: backfill, queue: batch, user: ana, stages: [{count: 20, duration: forever}]}
expect:
  - {user: ana, usage: {memory: 13Gi}}
  - {app: backfill, pending: 2m}
