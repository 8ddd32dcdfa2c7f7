# Preemption frees room only for demand within the user's present limit. A low minimum-user-limit-percent keeps that
# limit just above what the user holds, so the guarantee comes back a container at a time, however hard the monitor
# is told to work.
# Cure: --set yarn.scheduler.capacity.root.sales.minimum-user-limit-percent=100
until: 15m
cluster:
  nodes: [{memory: 80Gi, vcores: 80}]
scheduler:
  calculator: memory
  queues:
    sales: {capacity: 50, minimum-user-limit-percent: 25}
    research: {capacity: 50, user-limit-factor: 2}
  properties:
    yarn.resourcemanager.scheduler.monitor.enable: true
    yarn.resourcemanager.monitor.capacity.preemption.total_preemption_per_round: 1
    yarn.resourcemanager.monitor.capacity.preemption.natural_termination_factor: 1
    yarn.resourcemanager.monitor.capacity.preemption.max_ignored_over_capacity: 0
apps:
  - {name: crawl, queue: research, user: ana, stages: [{count: 78, duration: forever}]}
  - {name: forecast, queue: sales, user: ben, submit: 2m, stages: [{count: 39, duration: forever}]}
expect:
  - {queue: sales, at: 5m, usage: {memory: 18Gi}}
  - {app: forecast, pending: 564s}  # 56s with the cure
  - {queue: research, preemptions: 39}
