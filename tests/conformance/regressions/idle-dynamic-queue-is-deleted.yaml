# The user limit of "fixed" doubles when the idle dynamic queue beside it is deleted.
until: 60s
cluster:
  nodes: [{name: n, memory: 8Gi, vcores: 8}]
scheduler:
  queues:
    fixed: {capacity: 1w}
  properties:
    yarn.scheduler.capacity.root.auto-queue-creation-v2.enabled: true
    yarn.scheduler.capacity.auto-queue-creation-v2.queue-expiration-time: 10
    yarn.resourcemanager.scheduler.monitor.enable: true
    yarn.resourcemanager.scheduler.monitor.policies: org.apache.hadoop.yarn.server.resourcemanager.scheduler.capacity.AutoCreatedQueueDeletionPolicy
apps:
  - {name: brief, queue: root.guest, stages: [{duration: 1}]}
  - {name: long, queue: fixed, submit: 1, stages: [{count: 7, duration: forever}]}
