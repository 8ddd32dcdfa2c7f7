# The masters of a queue share one budget, however idle the cluster is. Here it is half of 22 GiB: four notebooks of
# 2.5 GiB fit in it, and the fifth is never admitted although 10 GiB are free.
# Cure: --set yarn.scheduler.capacity.maximum-am-resource-percent=0.6
until: 2m
cluster:
  nodes: [{memory: 22Gi, vcores: 16}]
scheduler:
  calculator: memory
  properties:
    yarn.scheduler.minimum-allocation-mb: 512
    yarn.scheduler.capacity.maximum-am-resource-percent: 0.5
apps:
  - {name: notebook-a, am: &driver {memory: 2560Mi}, stages: &kernel [{memory: 512Mi, duration: forever}]}
  - {name: notebook-b, am: *driver, stages: *kernel}
  - {name: notebook-c, am: *driver, stages: *kernel}
  - {name: notebook-d, am: *driver, stages: *kernel}
  - {name: notebook-e, am: *driver, stages: *kernel}
expect:
  - {app: notebook-d, admission: 6s}
  - {app: notebook-e, outcome: waiting}
  - {at: 2m, usage: {memory: 12Gi}}
