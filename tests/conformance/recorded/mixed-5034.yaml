until: 10m
cluster:
  nodes:
  - {name: big, count: 1, memory: 16Gi, vcores: 12, gpus: 8}
  - {name: mid, count: 1, memory: 12Gi, vcores: 4}
  - {name: old, count: 3, memory: 8Gi, vcores: 12}
scheduler:
  calculator: dominant
  queues:
    a: {capacity: 5, user-limit-factor: 100, minimum-user-limit-percent: 10, default-application-priority: 2}
    b: {capacity: 95, user-limit-factor: 100, minimum-user-limit-percent: 50, maximum-am-resource-percent: 1, user-settings.ann.weight: 1.5}
  properties: {yarn.scheduler.capacity.maximum-am-resource-percent: 0.8, yarn.cluster.max-application-priority: 5, yarn.resourcemanager.scheduler.monitor.enable: true, yarn.resourcemanager.monitor.capacity.preemption.max_wait_before_kill: 2000,
    yarn.resourcemanager.monitor.capacity.preemption.total_preemption_per_round: 1, yarn.resourcemanager.monitor.capacity.preemption.max_ignored_over_capacity: 0.3, yarn.resourcemanager.monitor.capacity.preemption.preemption-to-balance-queue-after-satisfied.enabled: true,
    yarn.resourcemanager.monitor.capacity.preemption.preemption-to-balance-queue-after-satisfied.max-wait-before-kill: 3000, yarn.resourcemanager.monitor.capacity.preemption.conservative-drf: true, yarn.resourcemanager.monitor.capacity.preemption.intra-queue-preemption.enabled: true,
    yarn.resourcemanager.monitor.capacity.preemption.intra-queue-preemption.max-allowable-limit: 1}
apps:
- name: app0
  queue: root.b
  user: bob
  submit: 159ms
  am: {memory: 1536, vcores: 2}
  stages:
  - {name: s0, count: 60, memory: 2Gi, duration: 280}
  - {name: s1, count: 11, memory: 1Gi, vcores: 2, duration: 80, gpus: 2, priority: 10}
- name: app1
  queue: b
  user: cy
  submit: 658ms
  am: {memory: 2Gi, vcores: 1}
  stages:
  - {name: s0, count: 8, memory: 2Gi, vcores: 3, duration: 221, gpus: 2, priority: 20}
- name: app2
  queue: b
  user: bob
  submit: 66629ms
  stages:
  - {name: s0, count: 10, memory: 3Gi, vcores: 2, duration: 214}
  - name: s1
    count: 2
    memory: 2Gi
    vcores: 1
    duration: 185
    after: [s0]
- name: app3
  queue: b
  user: ann
  submit: 751ms
  priority: 0
  stages:
  - {name: s0, count: 21, memory: 6Gi, vcores: 1, duration: 156}
- name: app4
  queue: b
  user: dee
  submit: 7440ms
  priority: 0
  stages:
  - {name: s0, count: 15, memory: 1568, vcores: 3, duration: 180, gpus: 2, priority: 10}
  - {name: s1, count: 17, memory: 700, vcores: 3, duration: 59, gpus: 2}
- name: app5
  queue: b
  user: ann
  submit: 9536ms
  am: none
  stages:
  - {name: s0, count: 10, memory: 2Gi, vcores: 1, duration: 64}
  - name: s1
    count: 18
    memory: 3Gi
    vcores: 1
    duration: 209
    gpus: 1
    after: [s0]
