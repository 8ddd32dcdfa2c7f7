until: 10m
cluster:
  nodes:
  - {name: big, count: 2, memory: 8Gi, vcores: 8}
  - {name: mid, count: 2, memory: 22528, vcores: 8}
  heartbeat: 3s
scheduler:
  calculator: memory
  queues:
    a: {capacity: 95, user-limit-factor: 10, minimum-user-limit-percent: 10}
    b: {capacity: 5, maximum-am-resource-percent: 0.2, maximum-allocation-mb: 6144, user-limit-factor: 100}
  properties: {yarn.scheduler.capacity.maximum-am-resource-percent: 0.25, yarn.scheduler.capacity.per-node-heartbeat.maximum-offswitch-assignments: 100, yarn.cluster.max-application-priority: 5, yarn.resourcemanager.scheduler.monitor.enable: true,
    yarn.resourcemanager.monitor.capacity.preemption.natural_termination_factor: 0.5, yarn.resourcemanager.monitor.capacity.preemption.max_ignored_over_capacity: 0, yarn.resourcemanager.monitor.capacity.preemption.intra-queue-preemption.enabled: true,
    yarn.resourcemanager.monitor.capacity.preemption.intra-queue-preemption.max-allowable-limit: 1, yarn.resourcemanager.monitor.capacity.preemption.intra-queue-preemption.minimum-threshold: 0.1, yarn.resourcemanager.monitor.capacity.preemption.intra-queue-preemption.conservative-drf: false}
apps:
- name: app0
  queue: root.b
  user: bob
  submit: 0
  am: {memory: 2Gi, vcores: 1}
  stages:
  - {name: s0, count: 60, memory: 4Gi, duration: 280}
  - {name: s1, count: 5, memory: 6Gi, vcores: 1, duration: 173}
  - {name: s2, count: 11, memory: 2Gi, vcores: 2, duration: 173, priority: 10}
- name: app4
  queue: root.a
  user: bob
  submit: 0
  priority: 0
  stages:
  - {name: s0, count: 12, memory: 6Gi, vcores: 1, duration: 78}
  - {name: s1, count: 21, memory: 3Gi, vcores: 3, duration: 138}
- name: app1
  queue: a
  user: ann
  submit: 56
  am: {memory: 1536, vcores: 2}
  stages:
  - {name: s0, count: 5, memory: 1Gi, vcores: 1, duration: 170, priority: 2}
- name: app3
  queue: b
  user: bob
  submit: 89
  am: {memory: 1536, vcores: 2}
  stages:
  - {name: s0, count: 10, memory: 700, vcores: 1, duration: 134, priority: 20}
  - name: s1
    count: 21
    memory: 4Gi
    vcores: 1
    duration: 147
    after: [s0]
    priority: 20
- name: app2
  queue: b
  user: bob
  submit: 90
  stages:
  - {name: s0, count: 15, memory: 1568, vcores: 1, duration: 213, priority: 20}
  - {name: s1, count: 10, memory: 700, vcores: 1, duration: 192}
