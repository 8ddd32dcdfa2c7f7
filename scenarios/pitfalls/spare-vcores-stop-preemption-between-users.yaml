# Preemption within a queue spares a user who is under the limit in any one resource. Vcores are plentiful here, so ana
# keeps nearly all the memory and ben never gets his half.
# Cure: --set yarn.resourcemanager.monitor.capacity.preemption.intra-queue-preemption.conservative-drf=false
until: 10m
cluster:
  nodes: [{memory: 60Gi, vcores: 600}]
scheduler:
  calculator: dominant
  queues:
    default: {capacity: 100, minimum-user-limit-percent: 50}
  properties:
    yarn.resourcemanager.scheduler.monitor.enable: true
    yarn.resourcemanager.monitor.capacity.preemption.intra-queue-preemption.enabled: true
apps:
  - {name: early, user: ana, stages: [{count: 57, duration: forever}]}
  - {name: late, user: ben, submit: 1m, stages: [{count: 41, duration: forever}]}
expect:
  - {preemptions: 0}
  - {user: ana, at: 10m, usage: {memory: 58Gi}}
  - {user: ben, usage: {memory: 2Gi}}
