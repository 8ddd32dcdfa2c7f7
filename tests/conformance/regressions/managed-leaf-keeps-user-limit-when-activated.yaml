# A refresh takes the idle leaf's capacity. The monitor gives it back, but the user limit taken before still holds.
until: 40s
cluster:
  nodes: [{name: n, count: 3, memory: 16Gi, vcores: 8}]
scheduler:
  calculator: dominant
  queues:
    users:
      capacity: "[memory=4096,vcores=1]"
      maximum-capacity: "[memory=16384,vcores=16]"
      auto-create-child-queue.enabled: true
      leaf-queue-template.capacity: "[memory=4096,vcores=1]"
      leaf-queue-template.user-limit-factor: 0.5
  properties:
    yarn.scheduler.capacity.legacy-queue-mode.enabled: false
    yarn.scheduler.capacity.queue-mappings: u:%user:users.%user
    yarn.resourcemanager.scheduler.monitor.enable: true
    yarn.resourcemanager.scheduler.monitor.policies: org.apache.hadoop.yarn.server.resourcemanager.scheduler.capacity.QueueManagementDynamicEditPolicy
apps:
  - {name: first, user: ann, stages: [{duration: 1}]}
  - {name: second, user: ann, submit: 10, stages: [{count: 7, memory: 2Gi, duration: 4}]}
events:
  - {at: 5, kill-app: first}
  - {at: 8, set: {yarn.scheduler.capacity.node-locality-delay: 3}}
