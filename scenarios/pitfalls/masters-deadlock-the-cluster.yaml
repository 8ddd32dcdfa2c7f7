# The opposite mistake: with no limit on masters, a burst of jobs can fill the cluster with them. Each then waits for
# a task that only the end of another could make room for.
# Cure: --set yarn.scheduler.capacity.maximum-am-resource-percent=0.5
until: 5m
cluster:
  nodes: [{memory: 8Gi, vcores: 8}]
scheduler:
  calculator: memory
  properties:
    yarn.scheduler.capacity.maximum-am-resource-percent: 1.0
    yarn.scheduler.capacity.per-node-heartbeat.maximum-offswitch-assignments: 4
apps:
  - {name: load-a, am: &master {memory: 2Gi}, stages: &work [{memory: 2Gi, duration: 1m}]}
  - {name: load-b, am: *master, stages: *work}
  - {name: load-c, am: *master, stages: *work}
  - {name: load-d, am: *master, stages: *work}
expect:
  - {admission-max: 0s, wait-p50: forever, outcome: running}
  - {at: 5m, utilisation: {memory: 100%}}
